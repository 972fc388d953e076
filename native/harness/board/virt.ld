/* QEMU's generic RISC-V machine, for tests whose data outgrows a HiFive1. */
MEMORY {
    FLASH (rx) : ORIGIN = 0x80000000, LENGTH = 4M
    RAM (rw) : ORIGIN = 0x80400000, LENGTH = 16M
}
STACK_BYTES = 16K;
INCLUDE sections.ld
