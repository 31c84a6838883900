/* See tests/stub/data/watch.h. The registers are x18 to x29, then q8 to q23. */
	.text
	.globl watch, land, trash, protect

	.macro	registers op, area
	adrp	x16, \area
	add	x16, x16, :lo12:\area
	\op	x18, x19, [x16]
	\op	x20, x21, [x16, #16]
	\op	x22, x23, [x16, #32]
	\op	x24, x25, [x16, #48]
	\op	x26, x27, [x16, #64]
	\op	x28, x29, [x16, #80]
	\op	q8, q9, [x16, #96]
	\op	q10, q11, [x16, #128]
	\op	q12, q13, [x16, #160]
	\op	q14, q15, [x16, #192]
	\op	q16, q17, [x16, #224]
	\op	q18, q19, [x16, #256]
	\op	q20, q21, [x16, #288]
	\op	q22, q23, [x16, #320]
	.endm

	.macro	word op, reg, name
	adrp	x16, \name
	\op	\reg, [x16, :lo12:\name]
	.endm

watch:
	registers stp, registers_own
	word	str, x30, return_address
	mov	x17, sp
	word	str, x17, stack_before
	registers ldp, registers_before
	word	ldr, x17, watched
	blr	x17
	registers stp, registers_after
	mov	x17, sp
	word	str, x17, stack_after
	registers ldp, registers_own
	word	ldr, x30, return_address
	ret

land:
	mov	x17, sp
	word	str, x17, stack_landed
	word	ldr, x17, landing
	br	x17

trash:
	.irp	n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17
	mov	x\n, #-1
	.endr
	.irp	n, 0, 1, 2, 3, 4, 5, 6, 7, 16, 17, 18, 19, 20, 21, 22, 23
	dup	v\n\().2d, x0
	.endr
	.irp	n, 8, 9, 10, 11, 12, 13, 14, 15
	mov	v\n\().d[1], x0
	.endr
	ret

protect:
	mov	x8, #226
	svc	#0
	ret
