/* QEMU's micro:bit, with the memory that native/tools/targets.ts gives it. A real one has 256 KiB
 * of flash and 16 of RAM.
 */
MEMORY {
    FLASH (rx) : ORIGIN = 0, LENGTH = 1M
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = 16M
}
STACK_BYTES = 16K;
INCLUDE sections.ld
