/* Copying the ARM condition flags to a register and back. See ccs_arm_emit_read_flags(3). */
#ifndef CCSTATE_ARM_FLAGS_H
#define CCSTATE_ARM_FLAGS_H

#include "arm.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Each appends one 4-byte instruction. The register is 0 to 12, or 14 for lr. Thumb-1 outside the
 * M profile has neither: CCS_ERR_NO_INSTRUCTION. */

/* mrs: N, Z, C, V and Q go to bits 31 to 27. The other bits depend on the core. */
CCS_API ccs_status ccs_arm_emit_read_flags(const ccs_arm_subtarget *subtarget, unsigned destination,
                                           ccs_code *code);

/* msr: sets N, Z, C, V and, where there is one, Q. The GE bits stay as they are. */
CCS_API ccs_status ccs_arm_emit_write_flags(const ccs_arm_subtarget *subtarget, unsigned source,
                                            ccs_code *code);

#ifdef __cplusplus
}
#endif

#endif
