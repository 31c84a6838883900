/* What the stubs of the three ARM instruction sets share: their registers and their frame. */
#ifndef CCS_ARM_STUB_H
#define CCS_ARM_STUB_H

#include "code/stub_machine.h"
#include "targets/arm/config.h"
#include "targets/arm/encode.h"

/* Low registers, which Thumb-1 can load and store. r9 and r11 are left to the platform. */
enum { STUB_POINTER = 4, STUB_DATA = 5, STUB_SPARE = 6, STUB_FRAME = 7 };

extern const struct stub_operations ccs__arm_stub_operations;
extern const struct stub_operations ccs__thumb_stub_operations;

static inline const char *name_of(unsigned reg)
{
    return ccs__arm_core_register_name(reg);
}

/* The mnemonic of a load or store of a core register. */
const char *ccs__arm_stub_mnemonic(const struct stub_access *access);

/* As try_access, for s, d and q registers, whose encodings are the same in either state. */
bool ccs__arm_stub_try_vfp(struct stub *stub, const struct stub_access *access);

/* The whole of `enter`, given this state's encoding of `push {r4, r5, r6, r7, lr}`. */
void ccs__arm_stub_enter(struct stub *stub, uint32_t push);
void ccs__arm_stub_close_record(struct stub *stub);

#endif
