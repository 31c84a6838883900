#include "toolchain/macros.h"

#include "targets/family.h"
#include "toolchain/command_line.h"

#include <ccstate/type.h>

#include <glib.h>
#include <string.h>

static const struct macro_rule systems[] = {
    {"__APPLE__", "apple-darwin"},     {"__MINGW32__", "windows-gnu"},
    {"_WIN32", "windows-msvc"},        {"__ANDROID__", "linux-android"},
    {"__linux__", "linux-gnu"},        {"__FreeBSD__", "freebsd"},
    {"__NetBSD__", "netbsd"},          {"__OpenBSD__", "openbsd"},
    {"__ELF__ !__unix__", "none-elf"}, {0},
};

static const struct macro_rule chars[] = {
    {"__CHAR_UNSIGNED__", "-funsigned-char"},
    {"__CHAR_BIT__", "-fsigned-char"},
    {0},
};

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

static const char *apply_rules(GHashTable *macros, const struct macro_rule *rules)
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

/* NULL if the macros are of no family. */
static const struct predefines *find_family(GHashTable *macros)
{
    for (size_t i = 0; family_at(i); i++)
        if (apply_rules(macros, family_at(i)->predefines->architectures))
            return family_at(i)->predefines;
    return NULL;
}

/* Whether the library knows both triples, and they are of one family. */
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
static const char *choose_triple(GHashTable *macros, const struct predefines *family,
                                 const char *stated)
{
    const char *architecture = apply_rules(macros, family->architectures);
    const char *own_system = family->systems ? apply_rules(macros, family->systems) : NULL;
    const char *system = own_system ? own_system : apply_rules(macros, systems);
    if (!system)
        return stated;
    g_autofree char *derived = g_strconcat(architecture, "-", system, NULL);
    if (!stated)
        return intern_word(derived);
    g_autofree char *mixed = g_strconcat(architecture, strchr(stated, '-'), NULL);
    if (!is_triple(mixed))
        return intern_word(derived);
    return is_of_family(stated, mixed) && !family->has_width_in_triple ? stated
                                                                       : intern_word(mixed);
}

static bool same_facts(const ccs_target *first, const ccs_target *second)
{
    const ccs_target_info *one = ccs_target_describe(first), *other = ccs_target_describe(second);
    return strcmp(one->abi, other->abi) == 0 && one->float_size == other->float_size &&
           one->vector_size == other->vector_size && one->big_endian == other->big_endian &&
           one->hard_float == other->hard_float && one->char_is_signed == other->char_is_signed &&
           one->short_enums == other->short_enums && one->code_flags == other->code_flags;
}

/* Takes out a processor or an FPU that is `native` or unknown to the library. The macros describe
 * it well enough. */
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
    const struct predefines *family = family_of(target)->predefines;
    for (size_t i = first; i < options->flag_count;) {
        const char *flag = options->flags[i];
        const size_t later = (--options->flag_count - i) * sizeof *options->flags;
        memmove((void *)&options->flags[i], (const void *)&options->flags[i + 1], later);
        ccs_target *shorter;
        const bool is_needed = try_target(options, options->flag_count, &shorter) != CCS_OK ||
                               !same_facts(target, shorter) ||
                               (family->needs_flag && family->needs_flag(flag, target, shorter));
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

static void add_shown_flag(struct target_options *options, GHashTable *macros,
                           const struct macro_rule *rules)
{
    const char *flag = apply_rules(macros, rules);
    if (flag)
        add_target_flag(options, flag);
}

char *read_macros(const char *text, const char *stated_triple, struct target_options *options)
{
    g_autoptr(GHashTable) macros = index_macros(text);
    const struct predefines *family = find_family(macros);
    options->triple = family ? choose_triple(macros, family, stated_triple) : stated_triple;
    if (!options->triple)
        return g_strdup("its macros name no target that is modelled");
    const bool is_clang = holds(macros, "__clang__");
    options->compiler_version = number_of(macros, is_clang ? "__clang_major__" : "__GNUC__");
    options->compiler = is_clang                    ? CCS_COMPILER_CLANG
                        : options->compiler_version ? CCS_COMPILER_GCC
                                                    : CCS_COMPILER_DEFAULT;
    drop_unknown_processors(options);
    const size_t own_count = options->flag_count;
    for (size_t i = 0; family && family->flags[i]; i++)
        add_shown_flag(options, macros, family->flags[i]);
    add_shown_flag(options, macros, chars);

    /* A target that cannot be made is reported when it is opened. */
    ccs_target *target;
    if (try_target(options, options->flag_count, &target) != CCS_OK)
        return NULL;
    drop_needless_flags(options, own_count, target);
    char *error = check_sizes(macros, target);
    ccs_target_free(target);
    return error;
}
