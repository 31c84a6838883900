/* Puts the bodies that have sections of their own out of the reach of bl, so that veneers run. */
SECTIONS { .far 0x8000000 : { *(.text.OUTLINED_FUNCTION_*) } } INSERT AFTER .bss;
