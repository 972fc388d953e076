/* Runs a program of avr.c on simavr's ATmega2560, with this process's streams and exit status.
 *
 *     avr_simulator run|trace PROGRAM [ARGUMENT ...]
 *
 * `trace` ends by printing a digest of every instruction's address, and of every address that a
 * register gave to a load or a store. The rest are fixed by the instructions.
 */
#include "avr_simulator.h"

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <simavr/sim_avr.h>
#include <simavr/sim_core.h>
#include <simavr/sim_elf.h>
#include <simavr/sim_io.h>

#include "semihosting.h"

/* Where pairs of registers lie in memory. */
enum { ARGUMENTS = 22, OPERATION = 24, X = 26, Y = 28, Z = 30, STACK_POINTER = R_SPL };

/* Between two looks at the stack pointer. */
enum { BURST_CYCLES = 128 };

static char **words;
static unsigned stack_limit;
static bool traces;
static uint64_t digest, events;

static _Noreturn void fail(const char *message) {
    (void)fprintf(stderr, "%s\n", message);
    exit(1);
}

/* simavr reports its progress too, and on standard output. */
static void log_errors(avr_t *avr, const int level, const char *format, va_list values) {
    (void)avr;
    if (level == LOG_ERROR) {
        (void)vfprintf(stderr, format, values);
    }
}

static uint8_t *memory(const avr_t *avr, size_t at, size_t len) {
    if (at + len > (size_t)avr->ramend + 1) {
        fail("A buffer lies outside the RAM.");
    }
    return avr->data + at;
}

static unsigned load(const avr_t *avr, unsigned at) {
    const uint8_t *const bytes = memory(avr, at, 2);
    return bytes[0] | (unsigned)bytes[1] << 8;
}

static void store(avr_t *avr, unsigned at, uint64_t value, size_t len) {
    for (size_t i = 0; i < len; i++) {
        memory(avr, at, len)[i] = (uint8_t)(value >> 8 * i);
    }
}

static void write_command_line(char *line, size_t room) {
    for (char **word = words; *word; word++) {
        const size_t len = (size_t)snprintf(line, room, "%s ", word == words ? "program" : *word);
        if (len >= room) {
            fail("The arguments are too long.");
        }
        line += len;
        room -= len;
    }
}

/* A handle is the mode in which it was opened. Returns how many bytes were not moved. */
static size_t transfer(const avr_t *avr, unsigned arguments) {
    const unsigned handle = load(avr, arguments);
    const size_t len = load(avr, arguments + 4);
    uint8_t *const bytes = memory(avr, load(avr, arguments + 2), len);
    return len - (handle == CONSOLE_INPUT
                      ? fread(bytes, 1, len, stdin)
                      : fwrite(bytes, 1, len, handle == CONSOLE_OUTPUT ? stdout : stderr));
}

static _Noreturn void leave(unsigned status) {
    if (traces) {
        (void)fprintf(stderr, "%" PRIu64 " events, digest %016" PRIx64 "\n", events, digest);
    }
    exit((int)status);
}

static void semihost(avr_t *avr, avr_io_addr_t port, uint8_t value, void *context) {
    (void)port, (void)value, (void)context;
    const unsigned at = load(avr, ARGUMENTS);
    size_t result = 0;
    switch (load(avr, OPERATION)) {
    case SYS_OPEN: result = load(avr, at + 2); break;
    case SYS_READ:
    case SYS_WRITE: result = transfer(avr, at); break;
    case SYS_GET_CMDLINE:
        write_command_line((char *)memory(avr, load(avr, at), load(avr, at + 2)),
                           load(avr, at + 2));
        break;
    case SYS_ELAPSED: store(avr, at, avr->cycle, sizeof(uint32_t)); break;
    case SYS_LIMIT_STACK: stack_limit = at; break;
    case SYS_EXIT: leave(load(avr, at + 2));
    default: fail("There is no such operation.");
    }
    store(avr, OPERATION, result, 2);
}

/* The register from which an instruction takes an address, or 0. */
static unsigned pointer_of(unsigned opcode) {
    /* The forms of LD, ST, LPM and ELPM, by their last four bits. The gaps are LDS, STS, POP and
     * PUSH.
     */
    static const uint8_t pointers[16] = {0, Z, Z, 0, Z, Z, Z, Z, 0, Y, Y, 0, X, X, X, 0};
    const bool has_displacement = (opcode & 0xD000) == 0x8000;
    const bool is_plain_lpm = (opcode & 0xFFEF) == 0x95C8;
    if (has_displacement) {
        return opcode & 8 ? Y : Z;
    }
    return (opcode & 0xFC00) == 0x9000 ? pointers[opcode & 15] : is_plain_lpm ? Z : 0;
}

/* Each step is one to one, so traces that differ in one event differ in their digests. */
static void record_next_instruction(const avr_t *avr) {
    const unsigned pointer =
        pointer_of(avr->flash[avr->pc] | (unsigned)avr->flash[avr->pc + 1] << 8);
    const uint64_t event = (uint64_t)avr->pc << 16 | (pointer ? load(avr, pointer) : 0);
    digest = ((digest << 7 | digest >> 57) ^ event) * UINT64_C(0x9E3779B97F4A7C15);
    events++;
}

int main(int argc, char **argv) {
    static elf_firmware_t firmware;
    avr_global_logger_set(log_errors);
    if (argc < 3 || elf_read_firmware(argv[2], &firmware) != 0) {
        fail("Usage: avr_simulator run|trace PROGRAM [ARGUMENT ...]");
    }
    traces = strcmp(argv[1], "trace") == 0;
    words = argv + 2;

    avr_t *const avr = avr_make_mcu_by_name("atmega2560");
    avr->ramend = UINT16_MAX;
    avr_init(avr);
    avr_load_firmware(avr, &firmware);
    avr_register_io_write(avr, AVR_IO_TO_DATA(SEMIHOSTING_PORT), semihost, NULL);

    /* The programs use no timer and no interrupt, for which avr_run would look at every step. */
    while (avr->state == cpu_Running) {
        if (traces) {
            record_next_instruction(avr);
        }
        avr->run_cycle_count = traces ? 0 : BURST_CYCLES;
        avr->pc = avr_run_one(avr);
        if (load(avr, STACK_POINTER) < stack_limit) {
            fail("The stack overflowed.");
        }
    }
    fail("The processor stopped.");
}
