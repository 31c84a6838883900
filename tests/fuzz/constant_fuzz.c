/* The values and register lists of `ccstate constant`. A value that parses must get code. */
#include "constant/expression.h"
#include "constant/registers.h"

#include <ccstate/arm_constant.h>

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const ccs_arm_subtarget subtargets[] = {
        {.isa = CCS_ARM_ISA_ARM, .arch = CCS_ARM_V6},
        {.isa = CCS_ARM_ISA_THUMB1, .arch = CCS_ARM_V6, .profile = CCS_ARM_PROFILE_M},
        {.isa = CCS_ARM_ISA_THUMB2, .arch = CCS_ARM_V7, .profile = CCS_ARM_PROFILE_M},
    };
    char *text = strndup((const char *)data, size);
    uint32_t value, set;
    if (!text || (!parse_arm_registers(text, &set) && (!set || set & ~0x5fffU)))
        abort();
    for (size_t i = 0; i < sizeof subtargets / sizeof *subtargets; i++) {
        const ccs_arm_constant_options options = {.flags = CCS_ARM_CONSTANT_EXECUTE_ONLY};
        ccs_code code = {0};
        if (!parse_constant(text, &value) &&
            (ccs_arm_emit_constant(&subtargets[i], &options, value, NULL, &code) != CCS_OK ||
             code.bytes_size == 0))
            abort();
    }
    free(text);
    return 0;
}
