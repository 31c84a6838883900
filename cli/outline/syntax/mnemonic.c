#include "outline/syntax/mnemonic.h"

#include "outline/syntax/source.h"

#include <ccstate/arm_outline.h>

#include <string.h>

/* Whether a mnemonic takes an s, and which flags it then writes for certain. A logical
 * instruction writes C only for some operands. */
enum { NO_S = 0, LOGICAL = CCS_ARM_SET_NZ, ARITHMETIC = CCS_ARM_SET_FLAGS };

/* The commonest come first. Left out on purpose: exclusive and ordered accesses, barriers, hints,
 * system instructions, and whatever else may mind a branch or a push beside it. */
static const struct row {
    enum mnemonic_family family;
    uint32_t sets;
    const char *names;
} rows[] = {
    {FAMILY_UNARY, LOGICAL, "mov mvn rrx"},
    {FAMILY_LOAD, NO_S, "ldr ldrb ldrh ldrd ldrsb ldrsh vldr vld1 vld2 vld3 vld4"},
    {FAMILY_CALL, NO_S, "bl"},
    {FAMILY_BRANCH, NO_S, "b"},
    {FAMILY_BINARY, ARITHMETIC, "add sub rsb adc sbc rsc"},
    {FAMILY_COMPARE, ARITHMETIC, "cmp cmn"},
    {FAMILY_STORE, NO_S, "str strb strh strd vstr vst1 vst2 vst3 vst4"},
    {FAMILY_POP, NO_S, "pop vpop"},
    {FAMILY_PUSH, NO_S, "push vpush"},
    {FAMILY_COMPARE_BRANCH, NO_S, "cbz cbnz"},
    {FAMILY_BINARY, LOGICAL, "and orr orn eor bic lsl lsr asr asl ror mul mla"},
    {FAMILY_COMPARE, LOGICAL, "tst teq"},
    {FAMILY_EXCHANGE, NO_S, "bx"},
    {FAMILY_CALL_EXCHANGE, NO_S, "blx"},
    {FAMILY_TABLE_BRANCH, NO_S, "tbb tbh"},
    {FAMILY_ADDRESS, NO_S, "adr"},
    {FAMILY_READ_SYSTEM, NO_S, "vmrs mrc"},
    {FAMILY_VECTOR_MOVE, NO_S, "vmov vdup"},
    {FAMILY_MODIFY, NO_S, "movt bfi bfc"},
    {FAMILY_UNARY, ARITHMETIC, "neg"},
    {FAMILY_UNARY, NO_S,
     "movw clz rbit rev rev16 revsh uxtb uxth sxtb sxth uxtb16 sxtb16 ubfx sbfx ssat usat"},
    {FAMILY_BINARY, NO_S,
     "addw subw mls sdiv udiv uxtab uxtah sxtab sxtah pkhbt pkhtb smulbb smulbt smultb smultt "
     "smlabb smlabt smlatb smlatt smulwb smulwt smlawb smlawt smmul smmla smmls smlad smuad qadd "
     "qsub"},
    {FAMILY_LONG, LOGICAL, "umull smull"},
    {FAMILY_ACCUMULATE, LOGICAL, "umlal smlal"},
    {FAMILY_ACCUMULATE, NO_S, "umaal smlalbb smlalbt smlaltb smlaltt smlald"},
    {FAMILY_LOAD_MULTIPLE, NO_S, "ldm ldmia ldmib ldmda ldmdb ldmfd vldm vldmia vldmdb"},
    {FAMILY_STORE_MULTIPLE, NO_S, "stm stmia stmib stmda stmdb stmfd vstm vstmia vstmdb"},
    {FAMILY_VECTOR, NO_S,
     "vadd vsub vmul vdiv vcvt vcmp vcmpe vmla vmls vneg vabs vsqrt vnmul vnmla vnmls vfma vfms "
     "vfnma vfnms vcvtr vcvtb vcvtt vcvta vcvtm vcvtn vcvtp vrinta vrintm vrintn vrintp vrintr "
     "vrintx vrintz vmaxnm vminnm vand vorr veor vbic vorn vmvn vbsl vbit vbif vshl vshr vsra "
     "vshll vshrn vrshr vrshrn vsli vsri vmovl vmovn vqmovn vqmovun vqshrn vqshrun vqrshrun vaddl "
     "vaddw vsubl vsubw vaddhn vmull vmlal vmlsl vqadd vqsub vhadd vrhadd vqdmulh vqrdmulh vpadd "
     "vpaddl vpadal vmax vmin vpmax vpmin vabd vceq vcge vcgt vcle vclt vtst vext vtrn vzip vuzp "
     "vswp vtbl vtbx vrev16 vrev32 vrev64 vcnt vclz vrecpe vrecps vrsqrte vrsqrts"},
};

uint32_t condition_flags(const char *condition)
{
    static const struct {
        const char *names;
        uint32_t flags;
    } conditions[] = {
        {"eq ne mi pl", CCS_ARM_SET_NZ},
        {"ge lt gt le", CCS_ARM_SET_NZ | CCS_ARM_SET_V},
        {"hi ls", CCS_ARM_SET_NZ | CCS_ARM_SET_C},
        {"cs hs cc lo", CCS_ARM_SET_C},
        {"vs vc", CCS_ARM_SET_V},
    };
    for (size_t i = 0; i < sizeof conditions / sizeof *conditions; i++)
        if (is_one_of(condition, conditions[i].names))
            return conditions[i].flags;
    return 0;
}

unsigned it_length(const char *name)
{
    if (!starts_with(name, "it"))
        return 0;
    const size_t others = strspn(name + 2, "te");
    return others < 4 && !name[2 + others] ? (unsigned)others + 1 : 0;
}

static bool find_base(const char *name, size_t length, bool has_s, struct mnemonic *mnemonic)
{
    if (has_s && (!length || name[length - 1] != 's'))
        return false;
    length -= has_s;
    for (const struct row *row = rows; row < rows + sizeof rows / sizeof *rows; row++) {
        const bool compares = row->family == FAMILY_COMPARE;
        if ((has_s && (!row->sets || compares)) || !is_among(name, length, row->names))
            continue;
        memcpy(mnemonic->base, name, length);
        mnemonic->family = row->family;
        mnemonic->has_s = has_s;
        mnemonic->sets = has_s || compares ? row->sets : 0;
        return true;
    }
    return false;
}

bool parse_mnemonic(const char *name, struct mnemonic *mnemonic)
{
    const size_t length = strcspn(name, ".");
    const char *qualifiers = name + length;
    *mnemonic = (struct mnemonic){.wide = is_one_of(qualifiers, ".w"),
                                  .narrow = is_one_of(qualifiers, ".n"),
                                  .half = is_one_of(qualifiers, ".16 .f16")};
    if (length > 2) {
        const char condition[] = {name[length - 2], name[length - 1], 0};
        mnemonic->tests = condition_flags(condition);
        if (mnemonic->tests && (find_base(name, length - 2, false, mnemonic) ||
                                find_base(name, length - 2, true, mnemonic)))
            return true;
    }
    mnemonic->tests = 0;
    return find_base(name, length, false, mnemonic) || find_base(name, length, true, mnemonic);
}
