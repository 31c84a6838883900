#include "toolchain/macros.h"

#include "toolchain/command_line.h"

#include <ccstate/arm.h>
#include <ccstate/type.h>

#include <glib.h>
#include <string.h>

/* A condition is a blank-separated list of NAME, which is defined, !NAME, NAME=NUMBER, and
 * NAME&BITS, which has all of those bits. In each table the first row that holds counts. */
struct rule {
    const char *condition;
    const char *text;
};

static const struct rule architectures[] = {{"__aarch64__ __ILP32__", "aarch64_32"},
                                            {"__arm64ec__", "arm64ec"},
                                            {"__arm64e__", "arm64e"},
                                            {"__aarch64__", "aarch64"},
                                            {"__x86_64__", "x86_64"},
                                            {"__i386__", "i386"},
                                            {"__arm__", "arm"},
                                            {"__mips64", "mips64"},
                                            {"__mips__", "mips"},
                                            {"__riscv_xlen=64", "riscv64"},
                                            {"__riscv_xlen=32", "riscv32"},
                                            {0}};

static const struct rule systems[] = {{"__x86_64__ __ILP32__", "linux-gnux32"},
                                      {"__APPLE__", "apple-darwin"},
                                      {"__MINGW32__", "windows-gnu"},
                                      {"_WIN32", "windows-msvc"},
                                      {"__ANDROID__", "linux-android"},
                                      {"__linux__ __ARM_EABI__", "linux-gnueabi"},
                                      {"__linux__", "linux-gnu"},
                                      {"__FreeBSD__", "freebsd"},
                                      {"__NetBSD__", "netbsd"},
                                      {"__OpenBSD__", "openbsd"},
                                      {"__ARM_EABI__", "none-eabi"},
                                      {"__ELF__ !__unix__", "none-elf"},
                                      {0}};

static const struct rule arm_architectures[] = {
    {"!__arm__", NULL},
    {"__ARM_FEATURE_MVE&3", "-march=armv8.1-m.main+mve.fp"},
    {"__ARM_FEATURE_MVE&1", "-march=armv8.1-m.main+mve"},
    {"__ARM_ARCH_8M_BASE__", "-march=armv8-m.base"},
    {"__ARM_ARCH_8M_MAIN__", "-march=armv8-m.main"},
    {"__ARM_ARCH_8_1M_MAIN__", "-march=armv8.1-m.main"},
    {"__ARM_ARCH_8R__", "-march=armv8-r"},
    {"__ARM_ARCH_7EM__", "-march=armv7e-m"},
    {"__ARM_ARCH_7M__", "-march=armv7-m"},
    {"__ARM_ARCH_7R__", "-march=armv7-r"},
    {"__ARM_ARCH=7", "-march=armv7-a"},
    {"__ARM_ARCH_6M__", "-march=armv6-m"},
    {"__ARM_ARCH_6T2__", "-march=armv6t2"},
    {"__ARM_ARCH=6", "-march=armv6"},
    {"__ARM_ARCH=5", "-march=armv5te"},
    {"__ARM_ARCH_4T__", "-march=armv4t"},
    {"__ARM_ARCH_4__", "-march=armv4"},
    {"__ARM_ARCH", "-march=armv8-a"},
    {0}};

static const struct rule riscv_architectures[] = {{"__riscv_e", NULL},
                                                  {"__riscv_xlen=64 __riscv_d", "-march=rv64ifd"},
                                                  {"__riscv_xlen=64 __riscv_f", "-march=rv64if"},
                                                  {"__riscv_xlen=64", "-march=rv64i"},
                                                  {"__riscv_xlen=32 __riscv_d", "-march=rv32ifd"},
                                                  {"__riscv_xlen=32 __riscv_f", "-march=rv32if"},
                                                  {"__riscv_xlen=32", "-march=rv32i"},
                                                  {0}};

static const struct rule fpus[] = {{"__arm__ __ARM_NEON", "-mfpu=neon"},
                                   {"__arm__ __ARM_FP&8", "-mfpu=vfpv3-d16"},
                                   {"__arm__ __ARM_FP", "-mfpu=fpv4-sp-d16"},
                                   {"__mips_single_float", "-msingle-float"},
                                   {"__mips_hard_float !__mips64 __mips_fpr=64", "-mfp64"},
                                   {"__mips_hard_float __mips_fpr=32", "-mfp32"},
                                   {0}};

static const struct rule float_abis[] = {{"__ARM_PCS_VFP", "-mfloat-abi=hard"},
                                         {"__arm__ __ARM_FP", "-mfloat-abi=softfp"},
                                         {"__arm__ __ARM_FEATURE_MVE", "-mfloat-abi=softfp"},
                                         {"__arm__", "-mfloat-abi=soft"},
                                         {"__mips_soft_float", "-msoft-float"},
                                         {"__mips_hard_float", "-mhard-float"},
                                         {0}};

static const struct rule abis[] = {
    {"__arm__ !__ARM_EABI__ __APCS_32__ __ARM_ARCH", "-mabi=apcs-gnu"},
    {"_ABIO32 __mips__ !__mips64", "-mabi=32"},
    {"_ABIN32", "-mabi=n32"},
    {"_ABI64", "-mabi=64"},
    {"_ABIO64", "-mabi=o64"},
    {"__mips_eabi", "-mabi=eabi"},
    {"__riscv_abi_rve __riscv_xlen=32", "-mabi=ilp32e"},
    {"__riscv_abi_rve", "-mabi=lp64e"},
    {"__riscv_xlen=64 __riscv_float_abi_double", "-mabi=lp64d"},
    {"__riscv_xlen=64 __riscv_float_abi_single", "-mabi=lp64f"},
    {"__riscv_xlen=64 __riscv_float_abi_soft", "-mabi=lp64"},
    {"__riscv_xlen=32 __riscv_float_abi_double", "-mabi=ilp32d"},
    {"__riscv_xlen=32 __riscv_float_abi_single", "-mabi=ilp32f"},
    {"__riscv_xlen=32 __riscv_float_abi_soft", "-mabi=ilp32"},
    {0}};

static const struct rule vector_units[] = {{"__AVX512F__", "-mavx512f"},
                                           {"__AVX__", "-mavx"},
                                           {"__x86_64__ !__SSE2__", "-mno-sse2"},
                                           {"__mips_msa", "-mmsa"},
                                           {0}};

static const struct rule instruction_sets[] = {{"__thumb__", "-mthumb"},
                                               {"__arm__", "-marm"},
                                               {"__mips_isa_rev=6 __mips64", "-mips64r6"},
                                               {"__mips_isa_rev=6", "-mips32r6"},
                                               {"__mips=1", "-mips1"},
                                               {0}};

static const struct rule byte_orders[] = {{"__AARCH64EB__", "-EB"},
                                          {"__ARMEB__", "-EB"},
                                          {"__MIPSEB__", "-EB"},
                                          {"__AARCH64EL__", "-EL"},
                                          {"__ARMEL__", "-EL"},
                                          {"__MIPSEL__", "-EL"},
                                          {0}};

static const struct rule enums[] = {{"__ARM_SIZEOF_MINIMAL_ENUM=1", "-fshort-enums"},
                                    {"__ARM_SIZEOF_MINIMAL_ENUM=4", "-fno-short-enums"},
                                    {0}};

static const struct rule chars[] = {
    {"__CHAR_UNSIGNED__", "-funsigned-char"}, {"__CHAR_BIT__", "-fsigned-char"}, {0}};

static const struct rule protections[] = {
    {"__ARM_FEATURE_GCS_DEFAULT __ARM_FEATURE_BTI_DEFAULT __ARM_FEATURE_PAC_DEFAULT=1",
     "-mbranch-protection=bti+gcs+pac-ret"},
    {"__ARM_FEATURE_BTI_DEFAULT __ARM_FEATURE_PAC_DEFAULT=1", "-mbranch-protection=bti+pac-ret"},
    {"__ARM_FEATURE_BTI_DEFAULT !__ARM_FEATURE_PAC_DEFAULT !__ARM_FEATURE_GCS_DEFAULT",
     "-mbranch-protection=bti"},
    {"__x86_64__ __CET__&3", "-fcf-protection=full"},
    {"__x86_64__ __CET__&2", "-fcf-protection=return"},
    {"__x86_64__ __CET__&1", "-fcf-protection=branch"},
    {0}};

/* Each gives at most one flag. */
static const struct rule *const flag_tables[] = {
    arm_architectures, riscv_architectures, fpus,  float_abis, abis,       vector_units,
    instruction_sets,  byte_orders,         enums, chars,      protections};

static GHashTable *index_macros(const char *text)
{
    GHashTable *macros = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) words = g_strsplit(*line, " ", 3);
        if (g_strv_length(words) > 1)
            g_hash_table_insert(macros, g_strdup(words[1]), g_strdup(words[2] ? words[2] : ""));
    }
    return macros;
}

/* 0 for a macro that is not defined. */
static uint32_t number_of(GHashTable *macros, const char *name)
{
    const char *value = g_hash_table_lookup(macros, name);
    return value ? (uint32_t)g_ascii_strtoull(value, NULL, 0) : 0;
}

static bool holds(GHashTable *macros, const char *term)
{
    if (*term == '!')
        return !g_hash_table_contains(macros, term + 1);
    const char *relation = term + strcspn(term, "=&");
    g_autofree char *name = g_strndup(term, (size_t)(relation - term));
    if (!*relation)
        return g_hash_table_contains(macros, name);
    const guint64 wanted = g_ascii_strtoull(relation + 1, NULL, 10),
                  value = number_of(macros, name);
    return (*relation == '&' ? value & wanted : value) == wanted;
}

static const char *apply_rules(GHashTable *macros, const struct rule *rules)
{
    for (; rules->condition; rules++) {
        g_auto(GStrv) terms = g_strsplit(rules->condition, " ", -1);
        char **term = terms;
        while (*term && holds(macros, *term))
            term++;
        if (!*term)
            break;
    }
    return rules->text;
}

/* Whether the library takes the triple, and for the family that it takes the other for. */
static bool is_of_family(const char *triple, const char *other)
{
    /* Clang has every target, and a triple's own compiler may have no default ABI for it. */
    const ccs_target_options options = {.compiler = CCS_COMPILER_CLANG};
    ccs_target *first, *second = NULL;
    const bool is_same =
        ccs_target_new(triple, &options, &first) == CCS_OK &&
        ccs_target_new(other, &options, &second) == CCS_OK &&
        strcmp(ccs_target_describe(first)->family, ccs_target_describe(second)->family) == 0;
    ccs_target_free(first);
    ccs_target_free(second);
    return is_same;
}

/* The stated triple tells more of the system, but flags such as -m32 do not change it. */
static const char *choose_triple(GHashTable *macros, const char *stated)
{
    const char *architecture = apply_rules(macros, architectures);
    const char *system = apply_rules(macros, systems);
    if (!architecture || !system)
        return stated;
    g_autofree char *derived = g_strconcat(architecture, "-", system, NULL);
    if (!stated)
        return intern_word(derived);
    g_autofree char *mixed = g_strconcat(architecture, strchr(stated, '-'), NULL);
    const bool is_x32 = g_str_has_suffix(derived, "x32");
    if (is_x32 || !is_triple(mixed))
        return intern_word(derived);
    /* Of these families only RISC-V has no flag that says how wide a register is. */
    return is_of_family(stated, mixed) && !holds(macros, "__riscv") ? stated : intern_word(mixed);
}

static bool same_facts(const ccs_target *first, const ccs_target *second)
{
    const ccs_target_info *one = ccs_target_describe(first), *other = ccs_target_describe(second);
    ccs_arm_subtarget cores[2] = {{0}};
    if (ccs_arm_subtarget_of(first, &cores[0]) != ccs_arm_subtarget_of(second, &cores[1]))
        return false;
    return strcmp(one->abi, other->abi) == 0 && one->float_size == other->float_size &&
           one->vector_size == other->vector_size && one->big_endian == other->big_endian &&
           one->hard_float == other->hard_float && one->char_is_signed == other->char_is_signed &&
           one->short_enums == other->short_enums && one->code_flags == other->code_flags &&
           memcmp(&cores[0], &cores[1], sizeof *cores) == 0;
}

/* The macros say all that matters of a processor or an FPU that the library has not heard of, and
 * of the one that the compiler runs on. */
static void drop_unknown_processors(struct target_options *options)
{
    size_t kept = 0;
    for (size_t i = 0; i < options->flag_count; i++) {
        struct target_options alone = *options;
        alone.flags = &options->flags[i];
        ccs_target *target;
        const bool is_unknown = try_target(&alone, 1, &target) == CCS_ERR_UNKNOWN_FLAG ||
                                g_str_has_suffix(options->flags[i], "=native");
        ccs_target_free(target);
        if (!is_unknown || !g_regex_match_simple("^-m(arch|cpu|fpu)=", options->flags[i], 0, 0))
            options->flags[kept++] = options->flags[i];
    }
    options->flag_count = kept;
}

/* Takes out each flag from `first` on without which the target is the same. */
static void drop_needless_flags(struct target_options *options, size_t first,
                                const ccs_target *target)
{
    for (size_t i = first; i < options->flag_count;) {
        const char *flag = options->flags[i];
        const size_t later = (--options->flag_count - i) * sizeof *options->flags;
        memmove((void *)&options->flags[i], (const void *)&options->flags[i + 1], later);
        ccs_target *shorter;
        /* MIPS has facts that only its stubs show. */
        const bool is_needed = try_target(options, options->flag_count, &shorter) != CCS_OK ||
                               !same_facts(target, shorter) ||
                               g_regex_match_simple("^-m(ips|fp[36])", flag, 0, 0);
        ccs_target_free(shorter);
        if (is_needed) {
            memmove((void *)&options->flags[i + 1], (const void *)&options->flags[i], later);
            options->flags[i++] = flag;
            options->flag_count++;
        }
    }
}

static char *check_sizes(GHashTable *macros, const ccs_target *target)
{
    static const struct {
        const char *macro, *name;
        ccs_kind kind;
    } types[] = {{"__SIZEOF_POINTER__", "pointers", CCS_POINTER},
                 {"__SIZEOF_LONG__", "long", CCS_LONG},
                 {"__SIZEOF_DOUBLE__", "double", CCS_DOUBLE},
                 {"__SIZEOF_LONG_DOUBLE__", "long double", CCS_LONG_DOUBLE}};
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        const uint32_t size = number_of(macros, types[i].macro);
        if (size && size != ccs_type_describe(ccs_type_scalar(target, types[i].kind))->size)
            return g_strdup_printf("%s with %s of %u bytes is not modelled",
                                   ccs_target_describe(target)->triple, types[i].name,
                                   (unsigned)size);
    }
    return NULL;
}

char *read_macros(const char *text, const char *stated_triple, struct target_options *options)
{
    g_autoptr(GHashTable) macros = index_macros(text);
    options->triple = choose_triple(macros, stated_triple);
    if (!options->triple)
        return g_strdup("its macros name no target that is modelled");
    const bool is_clang = holds(macros, "__clang__");
    options->compiler_version = number_of(macros, is_clang ? "__clang_major__" : "__GNUC__");
    options->compiler = is_clang                    ? CCS_COMPILER_CLANG
                        : options->compiler_version ? CCS_COMPILER_GCC
                                                    : CCS_COMPILER_DEFAULT;
    drop_unknown_processors(options);
    const size_t own_count = options->flag_count;
    for (size_t i = 0; i < G_N_ELEMENTS(flag_tables); i++) {
        const char *flag = apply_rules(macros, flag_tables[i]);
        if (flag)
            add_target_flag(options, flag);
    }

    /* A target that cannot be made is reported when it is opened. */
    ccs_target *target;
    if (try_target(options, options->flag_count, &target) != CCS_OK)
        return NULL;
    drop_needless_flags(options, own_count, target);
    char *error = check_sizes(macros, target);
    ccs_target_free(target);
    return error;
}
