/* Arm's MPS2 with the AN385 or AN386 image. */
MEMORY {
    FLASH (rx) : ORIGIN = 0, LENGTH = 4M
    RAM (rw) : ORIGIN = 0x21000000, LENGTH = 16M
}
STACK_BYTES = 16K;
INCLUDE sections.ld
