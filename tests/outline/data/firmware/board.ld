/* QEMU loads the data in place. The MPS2 AN505 moves both origins with --defsym. */
ENTRY(reset)
SECTIONS
{
    . = DEFINED(flash) ? flash : 0;
    .text : { KEEP(*(.vectors)) *(.text .text.*) }
    .rodata : { *(.rodata .rodata.*) }
    .ARM.extab : { *(.ARM.extab*) }
    .ARM.exidx : { __exidx_start = .; *(.ARM.exidx*) __exidx_end = .; }
    .init_array : { __init_array_start = .; KEEP(*(.init_array*)) __init_array_end = .; }
    __preinit_array_start = 0;
    __preinit_array_end = 0;

    . = DEFINED(ram) ? ram : 0x20000000;
    .data : { *(.data .data.* .got .got.*) }
    .bss : { bss_start = .; *(.bss .bss.* COMMON) bss_end = .; }
    end = ALIGN(8);
    stack_top = ADDR(.data) + 1M;
}
