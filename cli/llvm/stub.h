/* A call stub in LLVM IR. */
#ifndef CLI_LLVM_STUB_H
#define CLI_LLVM_STUB_H

#include <ccstate/llvm.h>

/* Prints what every stub needs, once for a module. */
void print_ir_stub_preamble(void);

/* Prints ccs_call_NAME, where `name` is a C identifier. */
void print_ir_stub(const char *name, const ccs_signature *signature,
                   const ccs_llvm_signature *lowered);

/* Prints a symbol as IR spells it. */
void print_ir_symbol(const char *prefix, const char *name);

#endif
