#include "targets/families.h"
#include "llvm/signature.h"

#define DECLARE(name) extern const struct llvm_family ccs__##name##_llvm;
CCS_FAMILIES(DECLARE)

/* Other versions declare some calls otherwise. */
enum { FOLLOWED_VERSION = 22 };

ccs_status ccs_llvm_signature_new(const ccs_target *target, const ccs_signature *signature,
                                  const ccs_allocator *allocator, ccs_llvm_signature **lowered)
{
#define ADDRESS(name) &ccs__##name##_llvm,
    static const struct llvm_family *const families[] = {CCS_FAMILIES(ADDRESS)};
    if (lowered)
        *lowered = NULL;
    if (!target || !signature || !lowered)
        return CCS_ERR_INVALID;
    if (!follows_clang(target) || target->info.compiler_version != FOLLOWED_VERSION)
        return CCS_ERR_NOT_CLANG;
    return ccs__llvm_lower(families[target->family_index], target, signature, allocator, lowered);
}
