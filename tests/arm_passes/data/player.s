	.syntax unified
	.arm

	.section .arena, "awx", %nobits
	.space 66 << 20

	.text
	.global system_call
	.type system_call, %function
system_call:
	push {r7, lr}
	mov r7, r3
	svc #0
	pop {r7, pc}

@ enter(state, address): loads the state, runs the code and stores the state back.
	.global enter
	.type enter, %function
enter:
	push {r0, r4-r11, lr}
	adr r2, returned
	push {r1, r2}
	ldr r1, [r0, #56]
	msr APSR_nzcvq, r1
	ldm r0, {r0-r12, lr}
	pop {pc}
returned:
	push {r0}
	ldr r0, [sp, #4]
	stmib r0, {r1-r12, lr}
	mrs r1, APSR
	str r1, [r0, #56]
	pop {r1}
	str r1, [r0]
	pop {r0, r4-r11, pc}
