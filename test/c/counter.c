/* Prints what an emulated board counts for 100,000 more passes of a two-instruction loop. An AVR
 * counts cycles, of which its loop takes six.
 */
#include "board.h"

__attribute__((noinline)) static uint32_t count_loop(volatile unsigned long passes) {
    unsigned long left = passes;
    const uint32_t before = board_count();
#if defined(__riscv)
    __asm__ volatile("1: addi %0, %0, -1\n bnez %0, 1b" : "+r"(left));
#elif defined(__arm__)
    __asm__ volatile(".syntax unified\n 1: subs %0, #1\n bne 1b" : "+l"(left) : : "cc");
#elif defined(__aarch64__)
    __asm__ volatile("1: subs %0, %0, #1\n bne 1b" : "+r"(left) : : "cc");
#elif defined(__AVR__)
    __asm__ volatile("1: subi %A0, 1\n sbci %B0, 0\n sbci %C0, 0\n sbci %D0, 0\n brne 1b"
                     : "+d"(left));
#else
    (void)left;
#endif
    return board_count() - before;
}

int main(int argc, char **argv) {
    (void)argc, (void)argv;
    board_start_counter(true);
    board_print_number(count_loop(101000) - count_loop(1000));
    return 0;
}
