/* See tests/stub/data/watch.h. The registers are gp, tp and s0 to s11, then fs0 to fs11. */
#if __riscv_xlen == 32
#define STORE sw
#define LOAD lw
#else
#define STORE sd
#define LOAD ld
#endif
#if defined __riscv_float_abi_double
#define FLOAT_STORE fsd
#define FLOAT_LOAD fld
#define FLOAT_SIZE 8
#elif defined __riscv_float_abi_single
#define FLOAT_STORE fsw
#define FLOAT_LOAD flw
#define FLOAT_SIZE 4
#endif
	.text
	.option	norelax
	.globl watch, land, trash, protect

	.macro	registers op, float_op, area
	lla	t0, \area
	.set	at_offset, 0
	.irp	n, 3, 4, 8, 9, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27
	\op	x\n, at_offset(t0)
	.set	at_offset, at_offset + __riscv_xlen / 8
	.endr
#ifdef FLOAT_SIZE
	.irp	n, 8, 9, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27
	\float_op f\n, at_offset(t0)
	.set	at_offset, at_offset + FLOAT_SIZE
	.endr
#endif
	.endm

	.macro	word op, reg, name
	lla	t0, \name
	\op	\reg, 0(t0)
	.endm

watch:
	registers STORE, FLOAT_STORE, registers_own
	word	STORE, ra, return_address
	word	STORE, sp, stack_before
	registers LOAD, FLOAT_LOAD, registers_before
	word	LOAD, t1, watched
	jalr	t1
	registers STORE, FLOAT_STORE, registers_after
	word	STORE, sp, stack_after
	registers LOAD, FLOAT_LOAD, registers_own
	word	LOAD, ra, return_address
	ret

land:
	word	STORE, sp, stack_landed
	word	LOAD, t1, landing
	jr	t1

trash:
	.irp	n, 5, 6, 7, 10, 11, 12, 13, 14, 15, 16, 17, 28, 29, 30, 31
	li	x\n, -1
	.endr
#ifdef FLOAT_SIZE
	.irp	n, 0, 1, 2, 3, 4, 5, 6, 7, 10, 11, 12, 13, 14, 15, 16, 17, 28, 29, 30, 31
	fmv.w.x	f\n, t0
	.endr
#endif
	ret

protect:
	li	a7, 226
	ecall
	ret
