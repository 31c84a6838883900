// The parts of run_cases that C cannot say.
    .arch armv8-a+sve
    .equ FLAGS, 144
    .equ PREDICATES, 160
    .equ VECTORS, 672

    .macro function name
    .global \name
\name:
    .endm

// Loads or stores the struct machine at `base`, with x21 as scratch. LD1B and ST1B keep lane order
// in either byte order.
    .macro vector instruction, predicate, n
    \instruction {z\n\().b}, \predicate, [x21]
    addvl x21, x21, #1
    .endm

    .macro vectors instruction, predicate, base
    add x21, \base, #VECTORS
    ptrue p0.b
    .irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
    vector \instruction, \predicate, \n
    .endr
    .endm

    .macro others instruction, base
    add x21, \base, #PREDICATES
    .irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15
    \instruction p\n, [x21, #\n, mul vl]
    .endr
    .irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17
    \instruction x\n, [\base, #8 * \n]
    .endr
    .endm

    .text
function _start
    bl main
    mov x8, #93 // exit
    svc #0

function write_output
    mov x2, x1
    mov x1, x0
    mov x0, #1
    mov x8, #64 // write
    svc #0
    ret

function vector_length
    rdvl x0, #1
    ret

function has_sve2p1
    mrs x0, id_aa64zfr0_el1
    and x0, x0, #15
    cmp x0, #2
    cset w0, hs
    ret

// The C code is built with -mgeneral-regs-only, so it keeps nothing in d8 to d15.
function execute
    stp x19, x20, [sp, #-32]!
    stp x21, x30, [sp, #16]
    mov x19, x0
    mov x20, x1
    mov x30, x2
    ldr x21, [x19, #FLAGS]
    msr nzcv, x21
    vectors ld1b, p0/z, x19
    others ldr, x19
    blr x30
    others str, x20
    vectors st1b, p0, x20
    mrs x21, nzcv
    str x21, [x20, #FLAGS]
    ldp x21, x30, [sp, #16]
    ldp x19, x20, [sp], #32
    ret

    .balign 16
function case_code
    .incbin "code.bin"

    .section .rodata
function case_list
    .incbin "cases.bin"
function case_list_end
