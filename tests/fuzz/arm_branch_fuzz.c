/* Branch analysis of arbitrary bytes. A branch that it finds must insert again at the size that it
 * had. The first byte picks the core. */
#include "arm_passes/cores.h"

#include <ccstate/arm_branch.h>

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const enum core_id ids[] = {ARM_V7, THUMB_V7A};
    if (size < 2) /* a function of size 0 is one whose size is not known */
        return 0;
    const ccs_arm_subtarget *subtarget = core(ids[data[0] % COUNT_OF(ids)]);
    ccs_arm_branch branch;
    if (ccs_arm_analyze_branch(subtarget, data + 1, size - 1, 0, size + data[0], &branch) == CCS_OK)
        abort();
    if (ccs_arm_analyze_branch(subtarget, data + 1, size - 1, 0, size - 1, &branch) != CCS_OK)
        return 0;
    if (branch.size > size - 1)
        abort();
    ccs_code code = {.bytes_size = size - 1 - branch.size};
    if (ccs_arm_insert_branch(subtarget, &branch, &code) != CCS_OK || code.bytes_size != size - 1)
        abort();
    return 0;
}
