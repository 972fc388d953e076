/* SiFive's HiFive1, after its boot loader. */
MEMORY {
    FLASH (rx) : ORIGIN = 0x20400000, LENGTH = 12M
    RAM (rw) : ORIGIN = 0x80000000, LENGTH = 16K
}
STACK_BYTES = 7K - 128;
INCLUDE sections.ld
