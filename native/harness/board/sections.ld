/* The stack comes first in RAM, so that an overflow traps. A board's script sets the rest. */
SECTIONS {
    .text : {
        KEEP(*(.reset))
        *(.text .text.* .rodata .rodata.* .srodata .srodata.*)
    } > FLASH
    .stack (NOLOAD) : {
        . += STACK_BYTES;
        stack_top = .;
    } > RAM
    .data : ALIGN(4) {
        data_start = .;
        *(.data .data.* .sdata .sdata.*)
        data_end = .;
    } > RAM AT > FLASH
    data_image = LOADADDR(.data);
    .bss (NOLOAD) : {
        *(.bss .bss.* .sbss .sbss.*)
        heap_start = ALIGN(8);
    } > RAM
    heap_end = ORIGIN(RAM) + LENGTH(RAM);
    /DISCARD/ : { *(.ARM.exidx* .eh_frame) }
}
