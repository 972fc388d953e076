/* Runs one window of a firmware many times under Unicorn, on a fixed key or a random one by the
 * toss of a coin, and tests every write to a register.
 *
 *     tracer arm|riscv IMAGE PREPARE WINDOW INPUTS TRACED_START TRACES SEED KEY RANDOMNESS >
 * results
 *
 * The four addresses are in hex. KEY is a seed for the fixed key, or 0 for a key of zeros.
 * RANDOMNESS is `fresh`; `unseeded`, for seeds of zero; or `stuck`, for a second share of zero too.
 * For each write, the results have its instruction's address and two floats: t for the Hamming
 * weight of the new value, and for its Hamming distance from the old one.
 */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unicorn/unicorn.h>

#include "inputs.h"
#include "moments.h"

/* As firmware.ld has them. A window returns to STOP_AT. */
enum { STOP_AT = 0x800, IMAGE_AT = 0x1000, RAM_AT = 0x40000, STACK_TOP = 0x44000 };
enum { MAX_WRITES = MAX_SAMPLES, MAX_REGISTERS = 31 };

/* The first traces read every register after every instruction, to find which ones it writes. A
 * write that never changes its register is missed, but shows nothing that an earlier one did not.
 */
enum { SURVEY_TRACES = 16 };

static uc_engine *engine;
static bool is_arm;
static int registers[MAX_REGISTERS];
static size_t register_count;
static uint32_t held[MAX_REGISTERS];

/* By an instruction's address, in halfwords. */
static uint32_t written[RAM_AT / 2];
static uint32_t last_address;
static bool is_surveying;

/* The present trace: for each write, its instruction, and its value under both models. */
static uint32_t addresses[MAX_WRITES];
static uint8_t leakage[2][MAX_WRITES];
static size_t write_count;
/* A digest of the control flow, which must be the same in every trace. */
static uint64_t path;
static bool is_fixed;

static void require(bool condition, const char *complaint) {
    if (!condition) {
        (void)fprintf(stderr, "%s\n", complaint);
        exit(2);
    }
}

static void check(uc_err error) {
    require(error == UC_ERR_OK, uc_strerror(error));
}

static uint32_t read_register(int name) {
    uint64_t value = 0;
    uc_reg_read(engine, name, &value);
    return (uint32_t)value;
}

static void write_register(int name, uint64_t value) {
    check(uc_reg_write(engine, name, &value));
}

/* One call reads them all, into these. A call for each takes most of a short run. */
static uint32_t surveyed[MAX_REGISTERS];
static void *surveyed_places[MAX_REGISTERS];

static void survey(void) {
    check(uc_reg_read_batch(engine, registers, surveyed_places, (int)register_count));
    uint32_t changed = 0;
    for (size_t i = 0; i < register_count; i++) {
        changed |= (uint32_t)(surveyed[i] != held[i]) << i;
        held[i] = surveyed[i];
    }
    written[last_address / 2] |= changed;
}

static void record(void) {
    for (uint32_t left = written[last_address / 2]; left != 0; left &= left - 1) {
        const int i = __builtin_ctz(left);
        const uint32_t value = read_register(registers[i]);
        const size_t at = write_count++ % MAX_WRITES;
        addresses[at] = last_address;
        leakage[0][at] = (uint8_t)__builtin_popcount(value);
        leakage[1][at] = (uint8_t)__builtin_popcount(value ^ held[i]);
        held[i] = value;
    }
}

/* Before each instruction, and so after the one before. */
static void on_step(uc_engine *unused, uint64_t address, uint32_t size, void *data) {
    (void)unused, (void)size, (void)data;
    if (is_surveying) {
        survey();
    } else {
        record();
    }
    last_address = (uint32_t)address;
    path = path * 33 + address;
}

/* SplitMix64, by Steele, Lea and Flood. */
static uint64_t generator;

static void randomise(uint8_t *bytes, size_t len) {
    for (size_t i = 0; i < len; i++) {
        uint64_t z = generator += 0x9E3779B97F4A7C15U;
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9U;
        z = (z ^ z >> 27) * 0x94D049BB133111EBU;
        bytes[i] = (uint8_t)((z ^ z >> 31) >> 56);
    }
}

static uint8_t fixed_key[16];
static const char *randomness;

static trace_inputs draw_inputs(bool needs_fixed) {
    trace_inputs inputs;
    uint8_t coin = 0;
    randomise(&coin, 1);
    is_fixed = needs_fixed || (coin & 1);
    randomise((uint8_t *)&inputs, sizeof inputs);
    if (strcmp(randomness, "stuck") == 0) {
        memset(inputs.shares[1], 0, sizeof inputs.shares[1]);
    }
    if (strcmp(randomness, "fresh") != 0) {
        memset(inputs.seeds, 0, sizeof inputs.seeds);
    }
    for (size_t i = 0; is_fixed && i < sizeof fixed_key; i++) {
        inputs.shares[0][i] = fixed_key[i] ^ inputs.shares[1][i];
    }
    return inputs;
}

static void trace(uint64_t window, uint64_t inputs_at, bool needs_fixed) {
    const trace_inputs inputs = draw_inputs(needs_fixed);
    check(uc_mem_write(engine, inputs_at, &inputs, sizeof inputs));
    for (size_t i = 0; i < register_count; i++) {
        write_register(registers[i], 0);
        held[i] = 0;
    }
    write_register(is_arm ? (int)UC_ARM_REG_SP : (int)UC_RISCV_REG_SP, STACK_TOP);
    write_register(is_arm ? (int)UC_ARM_REG_LR : (int)UC_RISCV_REG_RA, STOP_AT | is_arm);
    const uint64_t path_before = path;
    last_address = 0;
    write_count = 0;
    path = 0;
    check(uc_emu_start(engine, window | is_arm, STOP_AT, 0, 0));
    require(read_register(is_arm ? (int)UC_ARM_REG_R0 : (int)UC_RISCV_REG_A0) == 1,
            "A call had the wrong status.");
    require(path_before == 0 || path == path_before, "Control flow differs between traces.");
    require(write_count <= MAX_WRITES, "The window is too long.");
}

static void start_engine(const char *image_path, uint64_t traced_start) {
    /* NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): the modes are flags. */
    check(is_arm ? uc_open(UC_ARCH_ARM, UC_MODE_THUMB | UC_MODE_MCLASS, &engine)
                 : uc_open(UC_ARCH_RISCV, UC_MODE_RISCV32, &engine));
    for (int i = 0; i < (is_arm ? 13 : 31); i++) {
        registers[register_count++] = (is_arm ? (int)UC_ARM_REG_R0 : (int)UC_RISCV_REG_X1) + i;
    }
    if (is_arm) {
        registers[register_count++] = UC_ARM_REG_LR;
    }
    for (size_t i = 0; i < register_count; i++) {
        surveyed_places[i] = &surveyed[i];
    }
    static uint8_t image[STACK_TOP - IMAGE_AT];
    FILE *const file = fopen(image_path, "rb");
    require(file && fread(image, 1, sizeof image, file) > 0 && fclose(file) == 0,
            "There is no image.");
    check(uc_mem_map(engine, 0, RAM_AT, UC_PROT_READ | UC_PROT_EXEC));
    check(uc_mem_map(engine, RAM_AT, STACK_TOP - RAM_AT, UC_PROT_READ | UC_PROT_WRITE));
    check(uc_mem_write(engine, IMAGE_AT, image, sizeof image));
    uc_hook hook = 0;
    check(uc_hook_add(engine, &hook, UC_HOOK_CODE, on_step, NULL, traced_start, RAM_AT - 1));
}

/* By model, and then by class. */
static moments totals[2][2];

static void write_results(void) {
    for (size_t i = 0; i < write_count; i++) {
        const struct {
            uint32_t address;
            float weight, distance;
        } row = {addresses[i], t_of(totals[0], i), t_of(totals[1], i)};
        require(fwrite(&row, sizeof row, 1, stdout) == 1, "The results were not written.");
    }
}

int main(int argc, char **argv) {
    require(argc == 11, "The opening comment of tracer.c has the arguments.");
    const uint64_t window = strtoull(argv[4], NULL, 16);
    const uint64_t inputs_at = strtoull(argv[5], NULL, 16);
    const unsigned long traces = strtoul(argv[7], NULL, 10);
    require(traces >= 100 && traces <= MAX_TRACES, "Give from 100 to 4,000,000 traces.");
    is_arm = strcmp(argv[1], "arm") == 0;
    randomness = argv[10];
    generator = strtoull(argv[9], NULL, 10);
    randomise(fixed_key, generator > 0 ? sizeof fixed_key : 0);
    start_engine(argv[2], strtoull(argv[6], NULL, 16));
    trace(strtoull(argv[3], NULL, 16), inputs_at, true);
    path = 0;

    /* From the same seed in every set, so that all sets have the same samples. */
    is_surveying = true;
    for (size_t i = 0; i < SURVEY_TRACES; i++) {
        trace(window, inputs_at, false);
    }
    is_surveying = false;
    /* Far apart, so that no two sets share a stretch of the sequence. */
    generator = strtoull(argv[8], NULL, 10) * 0x9E3779B97F4A7C15U << 40;
    for (unsigned long i = 0; i < traces; i++) {
        trace(window, inputs_at, false);
        add_trace(&totals[0][is_fixed], leakage[0], write_count);
        add_trace(&totals[1][is_fixed], leakage[1], write_count);
    }
    write_results();
    return 0;
}
