#include "missing_types.h"

#include "input/source/invocation/gcc_macros.h"
#include "input/text.h"

#include <string.h>

static char *word_at(const struct unit *unit, CXSourceLocation location)
{
    CXToken *token = clang_getToken(unit->tree, location);
    if (!token)
        return NULL;
    char *word = take_string(clang_getTokenSpelling(unit->tree, *token));
    clang_disposeTokens(unit->tree, token, 1);
    return word;
}

/* Clang may read an unknown type's name as that of a parameter, and complain of something else. */
char *name_missing_type(const struct unit *unit, CXDiagnostic diagnostic)
{
    g_autofree char *message = take_string(clang_getDiagnosticSpelling(diagnostic));
    if (g_str_has_prefix(message, "unknown type name '") ||
        g_str_has_prefix(message, "use of undeclared identifier '")) {
        const char *name = strchr(message, '\'') + 1;
        return g_strndup(name, strcspn(name, "'"));
    }
    if (strstr(message, "type specifier missing") || strstr(message, "list without types"))
        return word_at(unit, clang_getDiagnosticLocation(diagnostic));
    return NULL;
}

const char *header_for(const char *type)
{
    static const char *const headers[][2] = {
        {"size_t ptrdiff_t wchar_t max_align_t", "stddef.h"},
        {"bool", "stdbool.h"},
        {"va_list", "stdarg.h"},
        {"sv*_t", "arm_sve.h"},
        {"*[0-9]x[0-9]*_t float[0-9][0-9]_t", "arm_neon.h"},
        {"__m64 __m128* __m256* __m512*", "immintrin.h"},
        {"int*_t uint*_t", "stdint.h"},
        {"FILE fpos_t", "stdio.h"},
        {"div_t ldiv_t lldiv_t", "stdlib.h"},
        {"time_t clock_t", "time.h"},
        {"ssize_t off_t pid_t uid_t gid_t mode_t dev_t ino_t", "sys/types.h"},
        {"wint_t mbstate_t", "wchar.h"},
        {"char16_t char32_t", "uchar.h"},
        {"complex", "complex.h"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(headers); i++)
        if (list_matches(headers[i][0], type))
            return headers[i][1];
    return NULL;
}

static bool supply(struct unit *unit, const char *text)
{
    if (strstr(unit->prologue->str, text))
        return false;
    g_string_append(unit->prologue, text);
    return true;
}

/* They let the rest of the input be read, and are refused where they are passed. */
static bool supply_decimal_types(struct unit *unit)
{
    static const char path[] = MEMORY_DIRECTORY "/decimal.h";
    if (g_hash_table_contains(unit->invocation.files, path))
        return false;
    GString *text = g_string_new(NULL);
    for (unsigned bits = 32; bits <= 128; bits *= 2)
        g_string_append_printf(text,
                               "typedef struct __attribute__((aligned(%u))) " DECIMAL_TAG
                               "_Decimal%u { char bytes[%u]; } __Decimal%u;\n"
                               "#define _Decimal%u __Decimal%u\n",
                               bits / 8, bits, bits / 8, bits, bits, bits);
    add_memory_file(&unit->invocation, path, g_string_free(text, false));
    add_formatted(&unit->invocation.arguments, "-include%s", path);
    return true;
}

/* A C library that declares these itself is read first. */
static bool supply_float_types(struct unit *unit)
{
    const bool has_typedefs =
        unit->invocation.info->platform == CCS_PLATFORM_LINUX && unit->invocation.has_libc;
    g_autofree char *text = g_strconcat(
        has_typedefs ? "#if __has_include(<bits/floatn.h>)\n#include <bits/floatn.h>\n#endif\n"
                     : "",
        float_type_macros, NULL);
    return supply(unit, text);
}

/* MinGW's GCC has Microsoft's unnamed members, as in `struct a { struct b; }`. */
static bool supply_unnamed_members(struct invocation *invocation)
{
    if (invocation->info->platform != CCS_PLATFORM_WINDOWS || !invocation->for_gcc ||
        invocation->is_cxx || any_matches("-fms-extensions", &invocation->arguments))
        return false;
    add_list(&invocation->arguments,
             "-fms-extensions -U__declspec -D__declspec(x)=__attribute__((x))");
    return true;
}

static bool supply_for(struct unit *unit, CXDiagnostic diagnostic)
{
    g_autofree char *message = take_string(clang_getDiagnosticSpelling(diagnostic));
    if (strstr(message, "decimal type extension"))
        return supply_decimal_types(unit);
    if (strcmp(message, "declaration does not declare anything") == 0)
        return supply_unnamed_members(&unit->invocation);
    g_autofree char *type = name_missing_type(unit, diagnostic);
    if (!type)
        return false;
    if (list_matches("_Float32 _Float64 _Float128 _Float32x _Float64x", type))
        return supply_float_types(unit);
    unsigned line = 0;
    g_autofree char *file = locate(unit, clang_getDiagnosticLocation(diagnostic), &line, NULL);
    if (!header_for(type) || !list_matches("-e --call", file))
        return false;
    g_autofree char *text = g_strdup_printf("#include <%s>\n", header_for(type));
    return supply(unit, text);
}

bool supply_missing_types(struct unit *unit)
{
    CXDiagnosticSet diagnostics = clang_getDiagnosticSetFromTU(unit->tree);
    bool added = false;
    for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(diagnostics); i++)
        added |= supply_for(unit, clang_getDiagnosticInSet(diagnostics, i));
    return added;
}
