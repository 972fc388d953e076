/* After each function of a kernel on AVX2 or AVX-512, the upper halves of the registers must be
 * clean, and registers 16 to 31 zero. The kernels are called directly, since the C library's own
 * vzeroupper would hide a fault. It prints a line for each function. An argument names a control.
 */
#include <lwc/dispatch.h>

#include "backend.h"
#include "board.h"

void lwc_declassify(const void *bytes, size_t len) {
    (void)bytes, (void)len;
}

#ifdef LWC_CPU_X86
#include "x86/features.h"

#define FIRST_REGISTERS ".irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15\n"
#define LAST_REGISTERS ".irp n, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31\n"

/* The bits of XGETBV 1 for the upper parts of the first 16 registers. */
enum { UPPER_STATE = 1 << 2 | 1 << 6, HAS_XGETBV_1 = 1 << 2 };

static uintptr_t lowest;
static const lwc_mark mark = {&lowest};
static bool has_zmm;
static bool reports_state;
static uint8_t registers[32][64];
static unsigned state;

/* This file has no AVX of its own, so the compiler keeps nothing where these write. */
LWC_ALWAYS_INLINE void clear_registers(void) {
    if (has_zmm) {
        __asm__ volatile(LAST_REGISTERS "vpxord %%zmm\\n, %%zmm\\n, %%zmm\\n\n.endr" ::: "memory");
    }
    __asm__ volatile("vzeroupper" ::: "memory");
}

LWC_ALWAYS_INLINE void save_registers(void) {
    if (reports_state) {
        __asm__ volatile("xgetbv" : "=a"(state) : "c"(1) : "edx", "memory");
    }
    if (has_zmm) {
        __asm__ volatile(FIRST_REGISTERS "vmovdqu64 %%zmm\\n, 64 * \\n(%0)\n.endr\n" LAST_REGISTERS
                                         "vmovdqu64 %%zmm\\n, 64 * \\n(%0)\n.endr"
                         :
                         : "r"(registers)
                         : "memory");
    } else {
        __asm__ volatile(FIRST_REGISTERS "vmovdqu %%ymm\\n, 64 * \\n(%0)\n.endr"
                         :
                         : "r"(registers)
                         : "memory");
    }
}

/* An AVX2 kernel cannot name the last registers. Unoptimised, it calls a memcpy that may. */
static size_t register_count = 32;

static void report(const char *backend, const char *name) {
    bool is_dirty = state & UPPER_STATE;
    for (size_t i = 0; i < register_count; i++) {
        for (size_t at = i < 16 ? 16 : 0; at < 64; at++) {
            is_dirty |= registers[i][at] != 0;
        }
    }
    board_print(is_dirty ? "DIRTY " : "clean ");
    board_print(backend);
    board_print(" ");
    board_print(name);
    board_print("\n");
}

#define CHECK(name, call) (clear_registers(), (call), save_registers(), report(backend, name))

/* Room for two blocks in each lane. */
static _Alignas(LWC_PLANE_ALIGNMENT) uint8_t buffers[3][64 * LWC_MAX_WIDTH];

static void check_kernel(const char *backend, const lwc_kernel *kernel) {
    uint8_t *const a = buffers[0], *const b = buffers[1], *const c = buffers[2];
    register_count = kernel->id & (LWC_KERNEL_AVX2_X32 | LWC_KERNEL_AVX2_X256) ? 16 : 32;
    CHECK("permute", kernel->permute(a, mark));
    if (kernel->planes) {
        CHECK("pack", kernel->planes->pack(b, a, 32, 27, mark));
        CHECK("unpack", kernel->planes->unpack(a, 32, b, 27, mark));
        CHECK("keystream", kernel->planes->keystream(a, b, c, 1, mark));
        CHECK("absorb", kernel->planes->absorb(a, b, NULL, c, 1, mark));
    }
    if (kernel->scans) {
        CHECK("scan-keystream", kernel->scans->keystream(a, a, 1, b, c, mark));
        CHECK("scan-absorb", kernel->scans->absorb(a, b, kernel->width - 1, c, mark));
    }
}

static void check_backend(const char *backend) {
    const lwc_ladder *const ladders[] = {LWC_KECCAK200_LADDERS, LWC_SPONGENT160_LADDERS,
                                         LWC_SPONGENT176_LADDERS, LWC_SPONGENT192_LADDERS};
    for (size_t i = 0; i < sizeof ladders / sizeof *ladders; i++) {
        const lwc_rung *rung = lwc_choose_ladder(ladders[i])->rungs;
        for (; rung->kernel->width > 1; rung++) {
            check_kernel(backend, rung->kernel);
        }
    }
}

static void leave_ones(void) {
    __asm__ volatile("vpcmpeqb %%ymm9, %%ymm9, %%ymm9" ::: "xmm9");
}

static void leave_last_register(void) {
    __asm__ volatile("vpternlogd $0xFF, %zmm31, %zmm31, %zmm31");
}

int main(int argc, char **argv) {
    if (!has_avx2()) {
        board_fail("This needs AVX2.");
    }
    has_zmm = has_avx512();
    /* A processor may call clean registers used. Then only their values count. */
    unsigned features[4] = {0};
    (void)__get_cpuid_count(0xD, 1, &features[0], &features[1], &features[2], &features[3]);
    reports_state = has_all(features[0], HAS_XGETBV_1);
    clear_registers();
    save_registers();
    reports_state &= (state & UPPER_STATE) == 0;
    state = 0;

    const char *backend = "control";
    if (argc > 1) {
        CHECK(argv[1], strcmp(argv[1], "upper") == 0 ? leave_ones() : leave_last_register());
        return 0;
    }
    for (size_t i = 0; i < sizeof buffers; i++) {
        ((uint8_t *)buffers)[i] = (uint8_t)(i * i / 7);
    }
    for (size_t rank = 0; (backend = lwc_backend_name(rank)) != NULL; rank++) {
        if (strncmp(backend, "avx", 3) == 0 && lwc_backend_select(backend) == LWC_OK) {
            check_backend(backend);
        }
    }
    return 0;
}
#else
int main(void) {
    board_fail("This needs x86-64.");
}
#endif
