/* The tracer calls a window itself, so there is no start-up code. The generator of randomness
 * comes first, below `traced_start`: it never sees the key, and would take most of the time.
 */
SECTIONS {
    . = 0x1000;
    .text : {
        *(.text.lwc_draw)
        *liblwc.a:xoodoo_x1*(.text .text.*)
        traced_start = ALIGN(4);
        . = traced_start;
        KEEP(*(.text.windows))
        *(.text .text.* .rodata .rodata.* .srodata .srodata.*)
    }
    . = 0x40000;
    .data : { *(.data .data.* .sdata .sdata.* .bss .bss.* .sbss .sbss.*) }
    /DISCARD/ : { *(.ARM.exidx* .eh_frame) }
}
