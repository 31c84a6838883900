/* See tests/stub/data/watch.h. The registers are rbx, rbp and r12 to r15, then rsi, rdi and xmm6 to
 * xmm15, which carry arguments under System V and are left alone there. This is assembled for Linux
 * whatever the ABI, so `protect` and `trash` read the default convention from a variable. */
#define MS_ABI 6 /* CCS_CONV_X86_64_MS */
	.text
	.globl watch, land, trash, protect

	.macro	one is_store, op, reg, at
	.if	\is_store
	\op	%\reg, \at(%r10)
	.else
	\op	\at(%r10), %\reg
	.endif
	.endm

	.macro	registers is_store, area
	leaq	\area(%rip), %r10
	.set	at, 0
	.irp	reg, rbx, rbp, r12, r13, r14, r15
	one	\is_store, movq, \reg, at
	.set	at, at + 8
	.endr
	cmpl	$MS_ABI, watched_convention(%rip)
	jne	1f
	one	\is_store, movq, rsi, 48
	one	\is_store, movq, rdi, 56
	.irp	n, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
	one	\is_store, movups, xmm\n, 16*\n-32
	.endr
1:
	.endm

watch:
	registers 1, registers_own
	popq	return_address(%rip)
	movq	%rsp, stack_before(%rip)
	registers 0, registers_before
	callq	*watched(%rip)
	registers 1, registers_after
	movq	%rsp, stack_after(%rip)
	registers 0, registers_own
	jmpq	*return_address(%rip)

/* A callee owns its home area under ms_abi, and xmm8 to xmm15 under sysv_abi. */
land:
	leaq	8(%rsp), %r10
	movq	%r10, stack_landed(%rip)
	cmpl	$MS_ABI, landing_convention(%rip)
	jne	1f
	.irp	n, 0, 8, 16, 24
	movq	%r10, \n(%r10)
	.endr
	jmpq	*landing(%rip)
1:
	.irp	n, 8, 9, 10, 11, 12, 13, 14, 15
	pcmpeqd	%xmm\n, %xmm\n
	.endr
	jmpq	*landing(%rip)

trash:
	.irp	reg, rax, rcx, rdx, r8, r9, r10, r11
	movq	$-1, %\reg
	.endr
	.irp	n, 0, 1, 2, 3, 4, 5
	pcmpeqd	%xmm\n, %xmm\n
	.endr
	cmpl	$MS_ABI, own_convention(%rip)
	je	1f
	movq	%rax, %rsi
	movq	%rax, %rdi
	.irp	n, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
	pcmpeqd	%xmm\n, %xmm\n
	.endr
1:	retq

protect:
	pushq	%rsi
	pushq	%rdi
	cmpl	$MS_ABI, own_convention(%rip)
	jne	1f
	movq	%rcx, %rdi
	movq	%rdx, %rsi
	movq	%r8, %rdx
1:	movl	$10, %eax
	syscall
	popq	%rdi
	popq	%rsi
	retq
