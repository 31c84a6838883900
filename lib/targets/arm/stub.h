/* What the stubs of the three ARM instruction sets share: their registers and their frame. */
#ifndef CCS_ARM_STUB_H
#define CCS_ARM_STUB_H

#include "code/stub/machine.h"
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

/* A 32-bit Thumb instruction has its first halfword in the top of `bits`. */
static inline void arm_stub_put(struct stub *stub, uint32_t bits)
{
    if (!stub->machine.entry_bit) {
        stub_put32(stub, bits);
        return;
    }
    if (bits > UINT16_MAX)
        stub_put16(stub, bits >> 16);
    stub_put16(stub, bits);
}

/* One instruction of either state, with its text. */
#define ARM_STUB_EMIT(stub, bits, ...) (arm_stub_put(stub, bits), STUB_LINE(stub, __VA_ARGS__))

/* The mnemonic of a load or store of a core register. */
const char *ccs__arm_stub_mnemonic(const struct stub_access *access);

/* As try_access, for s, d and q registers, whose encodings are the same in either state. */
bool ccs__arm_stub_try_vfp(struct stub *stub, const struct stub_access *access);

/* The whole of `enter`, given this state's encoding of `push {r4, r5, r6, r7, lr}`. */
void ccs__arm_stub_enter(struct stub *stub, uint32_t push);
void ccs__arm_stub_close_record(struct stub *stub);

/* The operations that both states share. */
struct stub_widths ccs__arm_stub_widths(const ccs_target *target, ccs_reg reg);
void ccs__arm_stub_address_symbol(struct stub *stub, unsigned to, const char *symbol);
void ccs__arm_stub_preamble(struct stub *stub);
ccs_status ccs__arm_stub_write_table(struct stub *stub, ccs_unwind_format format, size_t size,
                                     ccs_code *table);

#endif
