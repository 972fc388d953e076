/* Added to the linker's own script. avr_simulator.c fills an ATmega2560's 64 KiB of addresses with
 * RAM, where the part has 8 KiB. The linker's RAM begins at 0x800000.
 */
__stack = 0xFFFF;
heap_start = __heap_start;
heap_end = 0x810000 - 12K;
ASSERT(heap_start <= heap_end, "The variables reach into the stack.")
