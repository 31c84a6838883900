#ifndef CCS_LLVM_SIGNATURE_H
#define CCS_LLVM_SIGNATURE_H

#include "llvm/lowering.h"

/* ccs_llvm_signature_new, once the target has been checked and its family found. */
ccs_status ccs__llvm_lower(const struct llvm_family *family, const ccs_target *target,
                           const ccs_signature *signature, const ccs_allocator *allocator,
                           ccs_llvm_signature **lowered);

#endif
