/* See tests/stub/data/watch.h. The registers are s0 to s7, gp and fp, then the float registers that are preserved.
 */
#if _MIPS_SIM == _ABIO32
#define STORE sw
#define LOAD lw
#define SIZE 4
#else
#define STORE sd
#define LOAD ld
#define SIZE 8
#endif
#if _MIPS_SIM == _ABI64
#define ADDRESS dla
#define PUT sd
#define GET ld
#define FLOATS 24, 25, 26, 27, 28, 29, 30, 31
#else
#define ADDRESS la
#define PUT sw
#define GET lw
#define FLOATS 20, 22, 24, 26, 28, 30
#endif
#if _MIPS_SIM == _ABIO32
#define MPROTECT 4125
#elif _MIPS_SIM == _ABIN32
#define MPROTECT 6010
#else
#define MPROTECT 5010
#endif
	.text
	.globl watch, land, trash, protect

	.macro	registers op, float_op, area
	ADDRESS	$12, \area
	.set	at_offset, 0
	.irp	n, 16, 17, 18, 19, 20, 21, 22, 23, 28, 30
	\op	$\n, at_offset($12)
	.set	at_offset, at_offset + SIZE
	.endr
#if defined __mips_hard_float && !defined __mips_single_float
	.irp	n, FLOATS
	\float_op $f\n, at_offset($12)
	.set	at_offset, at_offset + 8
	.endr
#endif
	.endm

	.macro	word op, reg, name
	ADDRESS	$12, \name
	\op	\reg, 0($12)
	.endm

watch:
	registers STORE, s.d, registers_own
	word	PUT, $31, return_address
	word	PUT, $29, stack_before
	registers LOAD, l.d, registers_before
	word	GET, $13, watched
	word	GET, $25, callee_address_given
	jalr	$13
	registers STORE, s.d, registers_after
	word	PUT, $29, stack_after
	registers LOAD, l.d, registers_own
	word	GET, $31, return_address
	jr	$31

land:
	word	PUT, $29, stack_landed
	word	PUT, $25, callee_address_landed
#if _MIPS_SIM == _ABIO32
	/* A callee owns the home area. */
	.irp	n, 0, 4, 8, 12
	sw	$12, \n($29)
	.endr
#endif
	word	GET, $25, landing
	jr	$25

trash:
	.irp	n, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 24, 25
	li	$\n, -1
	.endr
	jr	$31

protect:
	li	$2, MPROTECT
	syscall
	jr	$31
