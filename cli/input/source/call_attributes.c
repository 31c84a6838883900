#include "call_attributes.h"

#include "input/text.h"
#include "types/attributes.h"

#include <string.h>

static const struct {
    enum CXCallingConv clang;
    ccs_convention convention; /* CCS_CONV_DEFAULT if it is not modelled */
    const char *name;
} conventions[] = {
    {CXCallingConv_AAPCS, CCS_CONV_AAPCS, "pcs"},
    {CXCallingConv_AAPCS_VFP, CCS_CONV_AAPCS_VFP, "pcs"},
    {CXCallingConv_AArch64VectorCall, CCS_CONV_AARCH64_VECTOR, "aarch64_vector_pcs"},
    {CXCallingConv_AArch64SVEPCS, CCS_CONV_AARCH64_SVE, "aarch64_sve_pcs"},
    {CXCallingConv_Win64, CCS_CONV_X86_64_MS, "ms_abi"},
    {CXCallingConv_X86_64SysV, CCS_CONV_X86_64_SYSV, "sysv_abi"},
    {CXCallingConv_X86VectorCall, CCS_CONV_DEFAULT, "vectorcall"},
    {CXCallingConv_X86RegCall, CCS_CONV_DEFAULT, "regcall"},
    {CXCallingConv_IntelOclBicc, CCS_CONV_DEFAULT, "intel_ocl_bicc"},
    {CXCallingConv_Swift, CCS_CONV_DEFAULT, "swiftcall"},
    {CXCallingConv_SwiftAsync, CCS_CONV_DEFAULT, "swiftasynccall"},
    {CXCallingConv_PreserveMost, CCS_CONV_DEFAULT, "preserve_most"},
    {CXCallingConv_PreserveAll, CCS_CONV_DEFAULT, "preserve_all"},
    {CXCallingConv_PreserveNone, CCS_CONV_DEFAULT, "preserve_none"},
    {CXCallingConv_RISCVVectorCall, CCS_CONV_DEFAULT, "riscv_vector_cc or riscv_vls_cc"},
};

const char *read_convention(struct converter *converter, const struct prototype *prototype,
                            ccs_convention *convention)
{
    const enum CXCallingConv clang = clang_getFunctionTypeCallingConv(prototype->type);
    *convention = CCS_CONV_DEFAULT;
    if (clang == CXCallingConv_C)
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(conventions); i++) {
        if (conventions[i].clang != clang)
            continue;
        if (clang != CXCallingConv_Win64 || is_family_attribute(converter->invocation, "ms_abi"))
            *convention = conventions[i].convention;
        return *convention != CCS_CONV_DEFAULT
                   ? NULL
                   : declarations_format(converter->storage,
                                         "%s: its calling convention is not modelled",
                                         conventions[i].name);
    }
    return "its calling convention is not modelled";
}

/* They move no value, but change the state of the processor, the registers that are saved or the
 * way in or out. */
static const char *const type_attributes[] = {"__arm_streaming",
                                              "__arm_streaming_compatible",
                                              "__arm_in",
                                              "__arm_out",
                                              "__arm_inout",
                                              "__arm_preserves",
                                              "cmse_nonsecure_call",
                                              "no_caller_saved_registers",
                                              "nocf_check"};
static const char *const declaration_attributes[] = {"interrupt",
                                                     "cmse_nonsecure_entry",
                                                     "no_caller_saved_registers",
                                                     "no_callee_saved_registers",
                                                     "force_align_arg_pointer",
                                                     "nocf_check",
                                                     "returns_twice"};

static void refuse_stubs(struct converter *converter, const char *attribute,
                         struct c_function *function)
{
    function->stub_error = declarations_format(
        converter->storage, "%s changes how it is called, which stubs do not model", attribute);
}

/* The spelling of a function type also has those of its result and its parameters. */
static bool has_type_attribute(struct converter *converter, CXType type, const char *name)
{
    const size_t count = count_word(spell_type(converter, type), name);
    if (!count)
        return false;
    size_t inner = count_word(spell_type(converter, clang_getResultType(type)), name);
    for (int i = 0; i < clang_getNumArgTypes(type); i++)
        inner += count_word(spell_type(converter, clang_getArgType(type, (unsigned)i)), name);
    return count > inner;
}

void read_type_attributes(struct converter *converter, const struct prototype *prototype,
                          struct c_function *function)
{
    for (size_t i = 0; i < G_N_ELEMENTS(type_attributes); i++)
        if (has_type_attribute(converter, prototype->type, type_attributes[i]))
            refuse_stubs(converter, type_attributes[i], function);
}

struct contents {
    bool has_float;
    uint64_t widest_vector;
};

static struct contents contents_of(const ccs_signature *signature)
{
    struct contents contents = {0};
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    for (size_t i = 0; i <= signature->arg_count; i++)
        g_ptr_array_add(waiting, (void *)(i ? signature->args[i - 1] : signature->result));
    for (unsigned i = 0; i < waiting->len; i++) {
        if (!waiting->pdata[i] || !g_hash_table_add(seen, waiting->pdata[i]))
            continue;
        const ccs_type_info *info = ccs_type_describe(waiting->pdata[i]);
        contents.has_float |= info->kind >= CCS_FP16 && info->kind <= CCS_FLOAT128;
        if (info->kind == CCS_VECTOR)
            contents.widest_vector = MAX(contents.widest_vector, info->size);
        g_ptr_array_add(waiting, (void *)info->element);
        for (size_t k = 0; info->fields && k < info->count; k++)
            g_ptr_array_add(waiting, (void *)info->fields[k].type);
    }
    return contents;
}

/* A feature that is taken away may move floats and vectors. One that is added may move only vectors
 * that are wider than the target's. */
void read_target_features(struct converter *converter, const char *features,
                          struct c_function *function)
{
    if (function->error || !*features)
        return;
    const struct contents contents = contents_of(&function->signature);
    g_autoptr(GString) bearing = g_string_new(features);
    if (contents.widest_vector < 64) /* every intrinsic of libclang's has it */
        g_string_replace(bearing, ",no-evex512", "", 0);
    const bool removes = list_matches(
        "*[\"+,]no* *[\",]-* *general-regs* *soft-float* *fpu=* *arch=* *cpu=*", bearing->str);
    const uint64_t unmoved = removes ? 0 : converter->invocation->info->vector_size;
    const bool loses_floats =
        removes &&
        list_matches("*no*fp* *no*sse* *87* *general-regs* *soft-float* *fpu=* *arch=rv* *-[fd]*",
                     features);
    if (contents.widest_vector > unmoved || (contents.has_float && loses_floats))
        function->error = declarations_format(
            converter->storage,
            "%s may move its floats or vectors; give those features as target flags", features);
}

void read_declaration_attributes(struct converter *converter, CXCursor declaration,
                                 struct c_function *function)
{
    if (function->error || !clang_Cursor_hasAttrs(declaration))
        return;
    g_autofree char *printed = print_declaration(declaration);
    for (size_t i = 0; i < G_N_ELEMENTS(declaration_attributes); i++)
        if (prints_attribute(printed, declaration_attributes[i]))
            refuse_stubs(converter, declaration_attributes[i], function);
    if (function->signature.arg_count && prints_attribute(printed, "interrupt"))
        function->error = "interrupt: the arguments of a handler follow no calling convention";
    if (prints_attribute(printed, "target(\"")) {
        const char *start = strstr(printed, "target(\"");
        g_autofree char *features = g_strndup(start, strcspn(start, ")") + 1);
        read_target_features(converter, features, function);
    }
}
