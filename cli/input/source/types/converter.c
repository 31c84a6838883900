#include "converter.h"

#include <inttypes.h>
#include <string.h>

void converter_init(struct converter *converter, struct questions *questions,
                    struct declarations *storage)
{
    *converter = (struct converter){
        .questions = questions,
        .unit = questions->unit,
        .invocation = &questions->unit->invocation,
        .storage = storage,
        .done = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .spellings = g_hash_table_new(NULL, NULL),
        .aliases = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .misjudged = g_hash_table_new(NULL, NULL),
        .has_old_bitint = !questions->unit->invocation.for_gcc &&
                          compiler_version(&questions->unit->invocation) < 19 &&
                          unit_mentions(questions->unit, "_BitInt"),
    };
}

void converter_release(struct converter *converter)
{
    g_hash_table_unref(converter->done);
    g_hash_table_unref(converter->spellings);
    g_hash_table_unref(converter->aliases);
    g_hash_table_unref(converter->misjudged);
    g_clear_pointer(&converter->packs, g_hash_table_unref);
    g_clear_pointer(&converter->retyped, g_hash_table_unref);
    g_clear_pointer(&converter->transparent_declarations, g_hash_table_unref);
    g_clear_pointer(&converter->dropped_transparency, g_hash_table_unref);
}

const struct converted *find_converted(const struct converter *converter, CXType type)
{
    return g_hash_table_lookup(converter->done, type_key(type));
}

/* Just past the ":LINE:COLUMN)" that ends a position, or NULL. */
static char *end_of_position(char *text)
{
    for (char *close = text; (close = strchr(close, ')')); close++) {
        const char *digits = close;
        while (g_ascii_isdigit(digits[-1]))
            digits--;
        if (digits < close && digits[-1] == ':')
            return close + 1;
    }
    return NULL;
}

/* "struct (unnamed struct at a.h:1:8)" becomes "struct (unnamed)". */
static void drop_positions(char *spelling)
{
    static const char *const marks[] = {"(unnamed ", "(anonymous ", "(lambda "};
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++) {
        for (char *mark = spelling; (mark = strstr(mark, marks[i]));) {
            mark += strlen(marks[i]);
            const char *rest = g_str_has_prefix(mark, "namespace") ? NULL : end_of_position(mark);
            if (rest) {
                mark[-1] = ')';
                memmove(mark, rest, strlen(rest) + 1);
            }
        }
    }
}

const char *spell_type(struct converter *converter, CXType type)
{
    char *spelling = g_hash_table_lookup(converter->spellings, type_key(type));
    if (!spelling) {
        spelling = declarations_keep(converter->storage, take_string(clang_getTypeSpelling(type)));
        drop_positions(spelling);
        for (char *stand_in; (stand_in = strstr(spelling, "__Decimal"));)
            memmove(stand_in, stand_in + 1, strlen(stand_in));
        g_hash_table_insert(converter->spellings, type_key(type), spelling);
    }
    return spelling;
}

struct converted refuse_type(struct converter *converter, CXType type, const char *cause)
{
    return (struct converted){.error = declarations_format(converter->storage, "'%s': %s",
                                                           spell_type(converter, type), cause)};
}

bool libclang_is_judge(const struct converter *converter)
{
    return !converter->invocation->for_gcc && !converter->has_old_bitint;
}

struct converted accept_type(struct converter *converter, CXType type, ccs_status status,
                             const ccs_type *built)
{
    if (status == CCS_ERR_TOO_LARGE)
        return refuse_type(converter, type, "its size or alignment is too large");
    if (status != CCS_OK)
        return refuse_type(converter, type, ccs_status_message(status));

    /* The compilers agree on scalars, so there a difference means that libclang has been given
     * another target. */
    const ccs_type_info *info = ccs_type_describe(built);
    const bool comparable = libclang_is_judge(converter) || info->kind < CCS_BITINT;
    const long long size = comparable && !info->scalable ? clang_Type_getSizeOf(type) : -1;
    const long long align = size < 0 ? -1 : clang_Type_getAlignOf(type);
    if (size < 0 || ((uint64_t)size == info->size && align == info->align))
        return (struct converted){.type = built};
    g_autofree char *cause =
        g_strdup_printf("its layout is not modelled: libclang gives size %lld and alignment %lld, "
                        "the library %" PRIu64 " and %" PRIu32,
                        size, align, info->size, info->align);
    return refuse_type(converter, type, cause);
}

bool is_transparent_type(const ccs_type *type)
{
    return ccs_type_describe(type)->record_flags & CCS_RECORD_TRANSPARENT;
}
