#include "gcc_macros.h"

#include "input/text.h"

#include <string.h>

static const char clang_only_macros[] =
    "__clang* __llvm__ __CLANG_* __*_FMT?__ __*_C_SUFFIX__ __FPCLASS_* __MEMORY_SCOPE_* __OPENCL_* "
    "__OBJC_* __STDC_EMBED_* __CONSTANT_CFSTRINGS__ __BITINT_MAXWIDTH__ __BOOL_WIDTH__ "
    "__LLONG_WIDTH__ __POINTER_WIDTH__ __UINTMAX_WIDTH__ __UINTPTR_WIDTH__ __WINT_UNSIGNED__ "
    "__BIG_ENDIAN__ __LITTLE_ENDIAN__ _ILP32 __ILP32__ __NO_MATH_INLINES __private_extern__";

static const char common_macros[] = "#define __FLOAT_WORD_ORDER__ __BYTE_ORDER__\n"
                                    "#define __FLT_EVAL_METHOD_TS_18661_3__ __FLT_EVAL_METHOD__\n"
                                    "#define __DEC_EVAL_METHOD__ 2\n"
                                    "#define __GCC_IEC_559 2\n"
                                    "#define __GCC_IEC_559_COMPLEX __GCC_IEC_559\n"
                                    "#define __LONG_LONG_WIDTH__ 64\n"
                                    "#define __SCHAR_WIDTH__ 8\n"
                                    "#define __SIG_ATOMIC_TYPE__ int\n"
                                    "#define __SIG_ATOMIC_MIN__ (-__SIG_ATOMIC_MAX__ - 1)\n"
                                    "#define __WINT_MIN__ 0U\n"
                                    "#define __GXX_ABI_VERSION (1005 + __GNUC__)\n"
                                    "#define __GNUC_EXECUTION_CHARSET_NAME \"UTF-8\"\n"
                                    "#ifdef __WCHAR_UNSIGNED__\n"
                                    "#define __WCHAR_MIN__ 0U\n"
                                    "#else\n"
                                    "#define __WCHAR_MIN__ (-__WCHAR_MAX__ - 1)\n"
                                    "#endif\n"
                                    "#ifndef __cplusplus\n"
                                    "#undef __WCHAR_UNSIGNED__\n"
                                    "#else\n"
                                    "#define __GNUG__ __GNUC__\n"
                                    "#undef __GNUC_GNU_INLINE__\n"
                                    "#define __GNUC_STDC_INLINE__ 1\n"
                                    "#endif\n"
                                    "#if __STDC_VERSION__ > 201710L && __GNUC__ < 15\n"
                                    "#define __STDC_VERSION__ 202000L\n"
                                    "#endif\n"
                                    "#if __cplusplus > 202002L && __GNUC__ < 14\n"
                                    "#define __cplusplus 202100L\n"
                                    "#endif\n"
                                    "#ifdef __SSP_STRONG__\n#define __SSP_STRONG__ 3\n#endif\n"
                                    "#ifdef __SSP_ALL__\n#define __SSP_ALL__ 2\n#endif\n";

static const char common_attributes[] =
    "access alias aligned alloc_align alloc_size always_inline artificial assume_aligned cleanup "
    "cold common const constructor copy deprecated designated_init destructor error "
    "externally_visible fallthrough flatten format format_arg gnu_inline hot ifunc leaf malloc "
    "may_alias maybe_unused mode no_address_safety_analysis no_icf no_instrument_function "
    "no_profile_instrument_function no_reorder no_sanitize no_sanitize_address "
    "no_sanitize_coverage no_sanitize_thread no_sanitize_undefined no_split_stack no_stack_limit "
    "no_stack_protector nocf_check noclone nocommon nodiscard noinit noinline noipa nonnull "
    "nonstring noplt noreturn nothrow optimize packed patchable_function_entry persistent pure "
    "retain returns_nonnull returns_twice scalar_storage_order section sentinel simd stack_protect "
    "symver tainted_args target target_clones tls_model transparent_union unavailable "
    "uninitialized unused used vector_size visibility warn_if_not_aligned warn_unused "
    "warn_unused_result warning weak weakref zero_call_used_regs";

const char float_type_macros[] = "#define _Float32 CCSTATE_FLOAT32\n"
                                 "#ifndef CCSTATE_FLOAT32\n"
                                 "#define CCSTATE_FLOAT32 float\n"
                                 "#endif\n"
                                 "#define _Float64 double\n"
                                 "#define _Float32x double\n"
                                 "#if __LDBL_MANT_DIG__ > 53\n"
                                 "#define _Float64x long double\n"
                                 "#endif\n"
                                 "#if __LDBL_MANT_DIG__ == 113\n"
                                 "#define _Float128 long double\n"
                                 "#elif defined __SIZEOF_FLOAT128__\n"
                                 "#define _Float128 __float128\n"
                                 "#endif\n";

void define_constant_macros(GString *text)
{
    g_string_append(text, "#define __INT8_C(c) c\n#define __UINT8_C(c) c\n"
                          "#define __INT16_C(c) c\n#define __UINT16_C(c) c\n"
                          "#define __INT32_C(c) c\n#define __UINT32_C(c) c##U\n"
                          "#if __SIZEOF_LONG__ == 8 && !defined __APPLE__\n"
                          "#define __INT64_C(c) c##L\n#define __UINT64_C(c) c##UL\n"
                          "#else\n"
                          "#define __INT64_C(c) c##LL\n#define __UINT64_C(c) c##ULL\n"
                          "#endif\n"
                          "#define __INTMAX_C __INT64_C\n#define __UINTMAX_C __UINT64_C\n");
}

/* The macros of both signs for `name`, such as INT_FAST16, as `type`, whose own are `limits`. */
static void define_integer(GString *text, const char *name, const char *type, const char *limits)
{
    g_string_append_printf(text,
                           "#define __%s_TYPE__ signed %s\n#define __U%s_TYPE__ unsigned %s\n",
                           name, type, name, type);
    g_string_append_printf(text,
                           "#define __%s_MAX__ __%s_MAX__\n"
                           "#define __U%s_MAX__ (__%s_MAX__ * 2U + 1)\n",
                           name, limits, name, limits);
    if (strchr(name, '_'))
        g_string_append_printf(text, "#define __%s_WIDTH__ __%s_WIDTH__\n", name, limits);
}

/* GCC takes these types from the platform's C library, and Clang does not. */
static void define_integers(GString *text, const ccs_target_info *info)
{
    if (info->platform == CCS_PLATFORM_WINDOWS)
        return;
    const bool is_linux = info->platform == CCS_PLATFORM_LINUX;
    const bool is_wide = is_linux && !strstr(info->triple, "musl") && info->pointer_size == 8;
    if (!is_linux)
        define_integer(text, "INT_FAST8", "int", "INT");
    define_integer(text, "INT_FAST16", is_wide ? "long" : "int", is_wide ? "LONG" : "INT");
    define_integer(text, "INT_FAST32", is_wide ? "long" : "int", is_wide ? "LONG" : "INT");
    if (info->pointer_size == 4)
        define_integer(text, "INTPTR", "int", "INT");
    if (info->platform != CCS_PLATFORM_BARE)
        return;
    g_string_append(text, "#define __WINT_TYPE__ unsigned int\n#define __WINT_MAX__ 0xffffffffU\n");
    if (info->pointer_size == 4) {
        define_integer(text, "INT32", "long", "LONG");
        define_integer(text, "INT_LEAST32", "long", "LONG");
        g_string_append(text, "#define __CHAR32_TYPE__ unsigned long\n"
                              "#define __INT32_C(c) c##L\n#define __UINT32_C(c) c##UL\n");
    }
}

static void define_float_limits(GString *text, const char *name, const char *standard)
{
    g_auto(GStrv) limits = split_list("MANT_DIG DIG MIN_EXP MIN_10_EXP MAX_EXP MAX_10_EXP MAX MIN "
                                      "DECIMAL_DIG NORM_MAX EPSILON DENORM_MIN HAS_DENORM "
                                      "HAS_INFINITY HAS_QUIET_NAN");
    for (char **limit = limits; *limit; limit++)
        g_string_append_printf(text, "#define __%s_%s__ __%s_%s__\n", name, *limit, standard,
                               *limit);
}

static void define_floats(GString *text)
{
    define_float_limits(text, "FLT32", "FLT");
    define_float_limits(text, "FLT64", "DBL");
    define_float_limits(text, "FLT32X", "DBL");
    g_string_append(text, "#if __LDBL_MANT_DIG__ > 53\n");
    define_float_limits(text, "FLT64X", "LDBL");
    g_string_append(text, "#endif\n#if __LDBL_MANT_DIG__ == 113\n");
    define_float_limits(text, "FLT128", "LDBL");
    g_string_append(text, "#endif\n");
}

void define_gcc_macros(GString *text, const struct invocation *invocation,
                       const struct word_list *predefined)
{
    const struct source_dialect *dialect = invocation->dialect;
    for (size_t i = 0; i < predefined->count; i++)
        if (list_matches(clang_only_macros, predefined->items[i]) ||
            list_matches(dialect->clang_only_macros, predefined->items[i]))
            g_string_append_printf(text, "#undef %s\n", predefined->items[i]);
    g_string_append(text, common_macros);
    g_string_append_printf(text, "#define __VERSION__ \"%u\"\n", compiler_version(invocation));
    g_string_append_printf(text, "#define __GNUC_WIDE_EXECUTION_CHARSET_NAME \"UTF-%s\"\n",
                           invocation->info->platform == CCS_PLATFORM_WINDOWS ? "16LE"
                           : invocation->info->big_endian                     ? "32BE"
                                                                              : "32LE");
    if (!invocation->info->float_size)
        g_string_append(text, "#define __GCC_IEC_559 0\n");
    define_constant_macros(text);
    define_integers(text, invocation->info);
    define_floats(text);
    if (dialect->gcc_macros)
        g_string_append(text, dialect->gcc_macros);
    g_string_append(text, "#if __STDC_HOSTED__ && __has_include(<stdc-predef.h>)\n"
                          "#include <stdc-predef.h>\n#endif\n");
}

static void define_attributes(GString *text, const char *list)
{
    g_auto(GStrv) names = split_list(list);
    for (char **name = names; *name; name++)
        g_string_append_printf(text, "#define CCSTATE_HAS_%s ,1,\n#define CCSTATE_HAS___%s__ ,1,\n",
                               *name, *name);
}

void define_gcc_keywords(GString *text, const struct invocation *invocation)
{
    /* The name of an attribute that GCC has puts a 1 where the 0 would be. */
    g_string_append(text, "#undef __has_attribute\n"
                          "#define __has_attribute(name) CCSTATE_HAS(name)\n"
                          "#define CCSTATE_HAS(name) CCSTATE_PICK(CCSTATE_HAS_##name, 0, )\n"
                          "#define CCSTATE_PICK(...) CCSTATE_SECOND(__VA_ARGS__)\n"
                          "#define CCSTATE_SECOND(first, second, ...) second\n"
                          "#define CCSTATE_HAS_annotate(name) CCSTATE_HAS_gcc_struct\n"
                          "#ifndef __cplusplus\n"
                          "#define __has_cpp_attribute __has_c_attribute\n"
                          "#endif\n");
    define_attributes(text, common_attributes);
    if (compiler_version(invocation) >= 13)
        define_attributes(text, "assume fd_arg fd_arg_read fd_arg_write strict_flex_array");
    if (compiler_version(invocation) >= 15)
        define_attributes(text, "counted_by flag_enum musttail nonnull_if_nonzero");
    define_attributes(text, invocation->dialect->gcc_attributes);
    if (invocation->is_cxx)
        define_attributes(text, "abi_tag init_priority likely unlikely no_unique_address");
    if (invocation->info->platform == CCS_PLATFORM_WINDOWS)
        define_attributes(text, "dllexport dllimport selectany shared");

    g_auto(GStrv) operators =
        split_list("__has_warning __has_declspec_attribute __has_constexpr_builtin __has_embed "
                   "__building_module __is_identifier __is_target_arch __is_target_vendor "
                   "__is_target_os __is_target_environment");
    for (char **name = operators; *name; name++)
        g_string_append_printf(text, "#undef %s\n", *name);
    g_string_append(text,
                    "#if __GNUC__ < 14\n#undef __has_feature\n#undef __has_extension\n#endif\n");

    /* glibc declares these types itself for a compiler that lacks them. */
    if (!invocation->is_cxx || compiler_version(invocation) >= 13)
        g_string_append(text, float_type_macros);

    /* libclang lacks the first attribute and the arguments of the second. GCC lacks the last. */
    g_string_append(text, "#define no_callee_saved_registers __no_callee_saved_registers__\n"
                          "#define __no_callee_saved_registers__ "
                          "annotate(\"no_callee_saved_registers\")\n"
                          "#define __malloc__(...) __malloc__\n"
                          "#define trivial_abi __trivial_abi__\n"
                          "#define __trivial_abi__ ccstate_unknown\n");
    /* GCC's word is a whole register, and Clang's is a pointer. */
    if (invocation->info->register_size != invocation->info->pointer_size)
        g_string_append(text, "#define __word__ __DI__\n");
}
