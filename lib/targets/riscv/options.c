/* The RISC-V triples and flags. */
#include "base/compiler.h"
#include "targets/options/triple.h"
#include "targets/riscv/config.h"
#include "targets/riscv/isa.h"

/* `flen` is the ABI_FLEN. */
static const struct named_abi {
    const char *name;
    struct riscv_isa needs;
} abis[] = {{"ilp32", {.xlen = 4, .flen = 0}},  {"ilp32f", {.xlen = 4, .flen = 4}},
            {"ilp32d", {.xlen = 4, .flen = 8}}, {"lp64", {.xlen = 8, .flen = 0}},
            {"lp64f", {.xlen = 8, .flen = 4}},  {"lp64d", {.xlen = 8, .flen = 8}}};

/* -march beats -mcpu, in either order, and both beat the triple. */
struct choices {
    ccs_target_info *info;
    const struct named_abi *abi;
    struct riscv_isa isa, processor, triple;
};

static const char harmless[] =
    "-mrelax -mno-relax -msave-restore -mno-save-restore -msmall-data-limit=* -mdiv -mno-div -mfdiv"
    " -mno-fdiv -mplt -mno-plt -mexplicit-relocs -mno-explicit-relocs -misa-spec=* -mbranch-cost=*"
    " -mriscv-attribute -mno-riscv-attribute -mcsr-check -mno-csr-check -mshorten-memrefs"
    " -mno-shorten-memrefs -minline-* -mno-inline-* -malign-data=* -mstack-protector-guard*"
    " -mtls-dialect=* -mrvv-* -mscalar-strict-align -mno-scalar-strict-align -mvector-strict-align"
    " -mno-vector-strict-align -menable-experimental-extensions -mpreferred-stack-boundary=4"
    " -mcf-branch-label-scheme=unlabeled";

static const char unmodelled[] = "-mabi=ilp32e -mabi=lp64e -mabi=lp64q -mpreferred-stack-boundary=*"
                                 " -EB -mbig-endian -meb -march=native -mcpu=native";

/* The convention needs none of these. */
#define FIXABLE_REGISTERS UINT64_C(0xfffc03f8)

static ccs_status take_abi(struct choices *choices, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(abis); i++) {
        if (same_text(abis[i].name, name)) {
            choices->abi = &abis[i];
            return CCS_OK;
        }
    }
    return CCS_ERR_UNKNOWN_FLAG;
}

static ccs_status take_flag(void *context, const char *flag)
{
    struct choices *choices = context;
    const char *abi = after_prefix(flag, "-mabi="), *isa = after_prefix(flag, "-march=rv");
    const char *processor = after_prefix(flag, "-mcpu="), *fixed = after_prefix(flag, "-ffixed-x");
    if (ccs__matches(harmless, flag))
        return CCS_OK;
    if (ccs__matches(unmodelled, flag))
        return CCS_ERR_UNMODELLED_ABI;
    if (abi)
        return take_abi(choices, abi);
    if (isa)
        return ccs__riscv_read_isa(isa, &choices->isa);
    if (processor)
        return ccs__riscv_read_processor(processor, &choices->processor);
    if (fixed)
        return ccs__fix_register(choices->info, fixed, FIXABLE_REGISTERS);
    return ccs__take_cf_protection(choices->info, flag);
}

/* GCC assumes G. So does Clang, except where it is told neither a system nor an ABI. */
static struct riscv_isa default_isa(const ccs_target *target, const struct triple *triple,
                                    const struct named_abi *abi)
{
    const uint8_t width = same_text(triple->architecture, "riscv32") ? 4 : 8;
    const bool lacks_fpu = follows_clang(target) && same_text(triple->system, "none") && !abi;
    return (struct riscv_isa){.xlen = abi ? abi->needs.xlen : width, .flen = lacks_fpu ? 0 : 8};
}

/* The widest floats that the ISA has. With F alone, GCC's depends on how it was built; NULL then,
 * unless a triple has settled it. */
static const struct named_abi *default_abi(const ccs_target *target, struct riscv_isa isa,
                                           bool is_from_triple)
{
    uint8_t flen = (uint8_t)lesser(isa.flen, 8);
    if (flen == 4 && !is_from_triple && follows_gcc(target))
        return NULL;
    if (flen == 4 && !is_from_triple && target->info.compiler_version < 18)
        flen = 0;
    const struct named_abi *abi = abis;
    while (abi->needs.xlen != isa.xlen || abi->needs.flen != flen)
        abi++;
    return abi;
}

/* "riscv64", or with an ISA as Rust has it: "riscv64gc". With "riscv", flags tell the width. */
static ccs_status read_architecture(const struct triple *triple, struct riscv_isa *isa)
{
    const char *text = after_prefix(triple->architecture, "riscv");
    if (!text || (*triple->abi && !same_text(triple->abi, "elf")))
        return CCS_ERR_UNKNOWN_TRIPLE;
    if (ccs__matches("32be 64be", text) || triple->platform == CCS_PLATFORM_APPLE ||
        triple->platform == CCS_PLATFORM_WINDOWS)
        return CCS_ERR_UNMODELLED_ABI;
    if (!*text || ccs__matches("32 64", text))
        return CCS_OK;
    const ccs_status status = ccs__riscv_read_isa(text, isa);
    return status == CCS_ERR_UNKNOWN_FLAG ? CCS_ERR_UNKNOWN_TRIPLE : status;
}

ccs_status ccs__riscv_read_options(ccs_target *target, const struct triple *triple,
                                   const ccs_target_options *options)
{
    ccs_target_info *info = &target->info;
    struct choices choices = {.info = info};
    ccs_status status = read_architecture(triple, &choices.triple);
    if (status == CCS_OK)
        status = ccs__apply_flags(target, options, take_flag, &choices);
    if (status != CCS_OK)
        return status;

    struct riscv_isa isa = choices.isa.xlen ? choices.isa : choices.processor;
    if (!isa.xlen && !choices.abi && same_text(triple->architecture, "riscv"))
        return CCS_ERR_UNKNOWN_TRIPLE;
    const bool is_from_triple = !isa.xlen && choices.triple.xlen;
    if (is_from_triple)
        isa = choices.triple;
    else if (!isa.xlen)
        isa = default_isa(target, triple, choices.abi);
    const struct named_abi *abi =
        choices.abi ? choices.abi : default_abi(target, isa, is_from_triple);
    if (!abi || abi->needs.xlen != isa.xlen || abi->needs.flen > isa.flen)
        return CCS_ERR_FLAG_CONFLICT;

    info->family = "riscv";
    info->abi = abi->name;
    info->pointer_size = info->register_size = isa.xlen;
    info->float_size = follows_gcc(target) ? lesser(isa.flen, 8) : isa.flen; /* GCC ignores Q */
    info->hard_float = abi->needs.flen != 0;
    const struct riscv_config config = {
        abi->needs.flen, isa.has_zicfilp && (info->code_flags & CCS_CODE_LANDING_PADS)};
    memcpy(&target->config, &config, sizeof config);
    ccs__name_target(target, triple, isa.xlen == 4 ? "riscv32" : "riscv64",
                     triple->platform == CCS_PLATFORM_BARE ? "elf" : "");
    return CCS_OK;
}

const char *const ccs__riscv_triples[] = {"riscv64-linux-gnu", "riscv32-linux-gnu",
                                          "riscv64-none-elf", "riscv32-none-elf", NULL};
