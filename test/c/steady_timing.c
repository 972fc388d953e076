/* Prints AArch64's DIT bit before a call, in a function that the call calls back, and after it:
 * once as a process starts, and once with the bit set by the caller. With an argument it never
 * touches the bit itself, for a processor that has none.
 */
#include "algorithms.h"
#include "board.h"

static bool has_bit;

/* QEMU 7 has the bit, but does not say so as Linux would. */
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names. */
unsigned long __real_getauxval(unsigned long type);

unsigned long __wrap_getauxval(unsigned long type) {
    enum { CAPABILITIES = 16, DIT_CAPABILITY = 1 << 24 };
    return __real_getauxval(type) | (has_bit && type == CAPABILITIES ? DIT_CAPABILITY : 0);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static void print_bit(void) {
    uint64_t value = 0;
#ifdef __aarch64__
    if (has_bit) {
        __asm__ volatile("mrs %0, s3_3_c4_c2_5" : "=r"(value));
    }
#endif
    board_print(has_bit ? value ? "1" : "0" : "-");
}

static bool take_header(void *context, const uint8_t *bytes, size_t len) {
    (void)context, (void)bytes, (void)len;
    print_bit();
    return true;
}

static void print_around_call(void) {
    static uint8_t buffer[LWC_STREAM_BUFFER_BYTES(256)];
    lwc_delirium_key key;
    lwc_stream stream;
    lwc_delirium_key_init(&key, counting);
    const lwc_stream_setup setup = {.algorithm = &lwc_stream_delirium,
                                    .key = &key,
                                    .buffer = buffer,
                                    .buffer_len = sizeof buffer,
                                    .sink = take_header};
    print_bit();
    if (lwc_stream_encrypt_start(&stream, &setup, counting, 256) != LWC_OK) {
        board_fail("The stream was refused.");
    }
    print_bit();
    board_print("\n");
}

int main(int argc, char **argv) {
    (void)argv;
    has_bit = argc == 1;
    print_around_call();
#ifdef __aarch64__
    if (has_bit) {
        __asm__ volatile("msr s3_3_c4_c2_5, %0" : : "r"(UINT64_C(1) << 24));
    }
#endif
    print_around_call();
    return 0;
}
