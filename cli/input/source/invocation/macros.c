#include "macros.h"

#include "gcc_macros.h"
#include "input/text.h"

#include <string.h>

#define MACRO_FILE MEMORY_DIRECTORY "/macros.h"

/* They follow from the language and its flags, which the compiler was not asked about. */
static const char language_macros[] = "__STDC__ __STDC_VERSION__ __STDC_HOSTED__ __STRICT_ANSI__ "
                                      "__cplusplus __cpp_* __STDCPP_* __NO_INLINE__ "
                                      "__OPTIMIZE*__ __GNUC_*_INLINE__";

static void define_clang(GString *text, const struct invocation *invocation)
{
    const unsigned version = compiler_version(invocation);
    g_string_append_printf(text,
                           "#define __clang_major__ %u\n#define __clang_minor__ %d\n"
                           "#define __clang_patchlevel__ 0\n#define __clang_version__ \"%u\"\n"
                           "#define __VERSION__ \"Clang %u\"\n",
                           version, version >= 18, version, version);
    if (version >= 20) {
        g_string_append(text, "#define __BOOL_WIDTH__ 1\n");
        define_constant_macros(text);
    }
    if (version >= 22)
        g_string_append(text, "#ifdef TARGET_OS_MAC\n#define TARGET_OS_UEFI 0\n#endif\n"
                              "#ifdef _MSC_VER\n#define _CRT_USE_BUILTIN_OFFSETOF 1\n#endif\n");
    if (invocation->dialect->clang_macros)
        g_string_append(text, invocation->dialect->clang_macros);
}

/* `lines` is what the compiler prints for -dM. */
static void define_as_asked(GString *text, const char *lines, const struct word_list *predefined)
{
    for (size_t i = 0; i < predefined->count; i++)
        if (!list_matches(language_macros, predefined->items[i]))
            g_string_append_printf(text, "#undef %s\n", predefined->items[i]);
    g_auto(GStrv) list = g_strsplit(lines, "\n", -1);
    for (char **line = list; *line; line++) {
        if (!g_str_has_prefix(*line, "#define "))
            continue;
        const char *start = *line + strlen("#define ");
        g_autofree char *name = g_strndup(start, strcspn(start, " ("));
        if (!list_matches(language_macros, name))
            g_string_append_printf(text, "%s\n", *line);
    }
}

static void repeat_user_macros(GString *text, const struct word_list *flags)
{
    for (size_t i = 0; i < flags->count; i++) {
        const char *flag = flags->items[i];
        if (!list_matches("-D* -U*", flag) || (!flag[2] && i + 1 == flags->count))
            continue;
        const char *macro = flag[2] ? flag + 2 : flags->items[++i];
        const int name_length = (int)strcspn(macro, "=\r\n");
        const char *value = macro[name_length] == '=' ? macro + name_length + 1 : "1";
        if (flag[1] == 'U')
            g_string_append_printf(text, "#undef %.*s\n", name_length, macro);
        else
            g_string_append_printf(text, "#define %.*s %.*s\n\n", name_length, macro,
                                   (int)strcspn(value, "\r\n"), value);
    }
}

void add_macros(struct invocation *invocation, const struct word_list *predefined)
{
    GString *text = g_string_new(NULL);
    if (invocation->for_gcc)
        add_formatted(&invocation->arguments, "-fgnuc-version=%u.2.0",
                      compiler_version(invocation));
    if (invocation->options->macros)
        define_as_asked(text, invocation->options->macros, predefined);
    else if (invocation->for_gcc)
        define_gcc_macros(text, invocation, predefined);
    else
        define_clang(text, invocation);
    if (invocation->for_gcc)
        define_gcc_keywords(text, invocation);
    if (invocation->for_gcc || compiler_version(invocation) >= 22) /* libclang lacks it */
        g_string_append(text, "#define gcc_struct __gcc_struct__\n"
                              "#define __gcc_struct__ annotate(\"gcc_struct\")\n");
    repeat_user_macros(text, &invocation->options->preprocessor);
    add_memory_file(invocation, MACRO_FILE, g_string_free(text, false));
    word_list_add(&invocation->arguments, "-imacros" MACRO_FILE);
}
