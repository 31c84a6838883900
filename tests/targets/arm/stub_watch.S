/* See tests/stub/data/watch.h. The registers are r4 to r11, then d8 to d15. This code is in the same state as the
 * program's C, so that it is a real caller and callee for a stub in the other state. */
	.syntax unified
	.arch armv7-a
	.fpu vfpv3
#ifdef __thumb__
	.thumb
#endif
	.text
	.globl watch, land, trash, protect
	.type watch, %function
	.type land, %function
	.type trash, %function
	.type protect, %function

	.macro	address reg, name
	movw	\reg, #:lower16:\name
	movt	\reg, #:upper16:\name
	.endm

	.macro	registers op, area
	address	ip, \area
	\op	ip!, {r4-r11}
	v\op	ip, {d8-d15}
	.endm

watch:
	registers stmia, registers_own
	address	ip, return_address
	str	lr, [ip]
	address	ip, stack_before
	str	sp, [ip]
	registers ldmia, registers_before
	address	ip, watched
	ldr	ip, [ip]
	blx	ip
	registers stmia, registers_after
	address	ip, stack_after
	str	sp, [ip]
	registers ldmia, registers_own
	address	ip, return_address
	ldr	pc, [ip]

land:
	address	ip, stack_landed
	str	sp, [ip]
	address	ip, landing
	ldr	pc, [ip]

trash:
	.irp	reg, r0, r1, r2, r3, ip
	mvn	\reg, #0
	.endr
	.irp	n, 0, 1, 2, 3, 4, 5, 6, 7
	vmov	d\n, r0, r1
	.endr
	bx	lr

protect:
	push	{r7, lr}
	mov	r7, #125
	svc	#0
	pop	{r7, pc}
