	.data
	.globl stub_code, stub_code_end, value_bytes
	.p2align 12
stub_code:
	.incbin "stubs.bin"
	.p2align 12
stub_code_end:
value_bytes:
	.incbin "values.bin"
