/* The x86-64 instructions that stubs use, each encoded as GNU as and LLVM do, with AT&T text. */
#ifndef CCS_X86_64_STUB_ENCODE_H
#define CCS_X86_64_STUB_ENCODE_H

#include "code/stub/machine.h"

enum x86_register {
    X86_RAX,
    X86_RCX,
    X86_RDX,
    X86_RSP = 4,
    X86_RBP,
    X86_RSI,
    X86_RDI,
    X86_R8,
    X86_R9,
    X86_R10,
    X86_R11
};

/* Of the low `size` bytes of a general register, with its `%`. */
const char *ccs__x86_name(unsigned reg, unsigned size);

/* An instruction with no operand to encode: up to eight bytes, the first in the low bits. */
void ccs__x86_fixed(struct stub *stub, uint64_t bytes, unsigned size);
#define X86_EMIT(stub, bytes, size, ...)                                                           \
    (ccs__x86_fixed(stub, bytes, size), STUB_LINE(stub, __VA_ARGS__))

#define X86_VZEROUPPER(stub) X86_EMIT(stub, 0x77f8c5, 3, "vzeroupper")

/* As try_access. The offset is signed. */
bool ccs__x86_access(struct stub *stub, const struct stub_access *access);

/* As `add`. */
void ccs__x86_add(struct stub *stub, unsigned to, unsigned from, int32_t amount);

enum x86_operation { X86_ADD, X86_CMP, X86_MOV, X86_CMOVE };
void ccs__x86_with_registers(struct stub *stub, enum x86_operation operation, unsigned to,
                             unsigned from);

void ccs__x86_and(struct stub *stub, unsigned reg, int32_t mask);

/* Each goes to the address that is stored at `offset` from `base`. */
void ccs__x86_call(struct stub *stub, unsigned base, int32_t offset);
void ccs__x86_jump(struct stub *stub, unsigned base, int32_t offset);

/* `lea` of a position in the machine code. The caller prints the text. */
enum { X86_RELATIVE_LEA_SIZE = 7 };
void ccs__x86_put_relative_lea(struct stub *stub, unsigned to, size_t position);

#endif
