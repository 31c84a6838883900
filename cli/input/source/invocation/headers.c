#include "headers.h"

#include "input/text.h"

#include <glob.h>
#include <string.h>

#define OWN_HEADERS CLANG_RESOURCE_DIR "/include"
#define WRAPPERS MEMORY_DIRECTORY "/first"
#define STUBS MEMORY_DIRECTORY "/last"

static bool holds(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static void add_folder(struct invocation *invocation, const char *option, const char *folder)
{
    word_list_add(&invocation->arguments, option);
    word_list_add(&invocation->arguments, folder);
    word_list_add(&invocation->system_folders, folder);
}

/* `pattern` has TRIPLE in it. Of several matches it takes the last, as the newest version. */
static char *find_folder(const char *pattern, const char *triple)
{
    g_autoptr(GString) path = g_string_new(pattern);
    g_string_replace(path, "TRIPLE", triple, 0);
    glob_t found = {0};
    char *folder = NULL;
    if (glob(path->str, 0, NULL, &found) == 0) {
        for (size_t i = 0; i < found.gl_pathc; i++)
            if (!folder || strlen(found.gl_pathv[i]) >= strlen(folder))
                folder = found.gl_pathv[i];
        folder = g_strdup(folder);
    }
    globfree(&found);
    return folder;
}

/* The folder of the C library that is installed for `triple`, or NULL. */
static char *find_libc(const char *triple)
{
    g_auto(GStrv) patterns =
        split_list("/usr/include/TRIPLE /usr/TRIPLE/include /usr/lib/TRIPLE/include");
    for (char **pattern = patterns; *pattern; pattern++) {
        g_autofree char *folder = find_folder(*pattern, triple);
        if (folder && (holds(folder, "bits/types.h") || holds(folder, "stdio.h")))
            return g_steal_pointer(&folder);
    }
    return NULL;
}

static bool uses_glibc(const struct invocation *invocation)
{
    const char *triple = invocation->options->triple;
    return invocation->info->platform == CCS_PLATFORM_LINUX && !strstr(triple, "musl") &&
           !strstr(triple, "uclibc") && !strstr(triple, "ohos");
}

/* The triples under which the target's C library may be installed, best first. */
static void list_libc_triples(const struct invocation *invocation, struct word_list *triples)
{
    const ccs_target_info *info = invocation->info;
    if (uses_glibc(invocation)) {
        word_list_add(triples, info->triple);
        add_list(triples, invocation->dialect->glibc_triples);
        return;
    }
    if (strchr(invocation->options->triple, '-'))
        word_list_add(triples, invocation->options->triple);
    if (info->platform == CCS_PLATFORM_BARE)
        add_list(triples, invocation->dialect->bare_triple);
    else if (info->platform == CCS_PLATFORM_WINDOWS && !is_microsoft(invocation))
        add_formatted(triples, "%s-w64-mingw32", info->family);
    else if (strstr(info->triple, "musl"))
        word_list_add(triples, info->triple);
}

static bool is_host(const struct invocation *invocation)
{
    ccs_target *host = NULL;
    const bool same = ccs_target_new_host(NULL, &host) == CCS_OK &&
                      strcmp(ccs_target_describe(host)->triple, invocation->info->triple) == 0;
    ccs_target_free(host);
    return same;
}

/* libstdc++ has a folder for every target, and one with the configuration of this one. */
static void add_cxx_library(struct invocation *invocation, const char *triple)
{
    static const char *const layouts[][2] = {
        {"/usr/include/c++/[0-9]*", "/usr/include/TRIPLE/c++/[0-9]*"},
        {"/usr/TRIPLE/include/c++/[0-9]*", "/usr/TRIPLE/include/c++/[0-9]*/TRIPLE"},
        {"/usr/lib/gcc/TRIPLE/*/include/c++", "/usr/lib/gcc/TRIPLE/*/include/c++/TRIPLE"},
        {"/usr/include/newlib/c++/[0-9]*", "/usr/include/newlib/c++/[0-9]*/TRIPLE"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(layouts); i++) {
        g_autofree char *shared = find_folder(layouts[i][0], triple);
        g_autofree char *own = find_folder(layouts[i][1], triple);
        if (shared && own) {
            g_autofree char *backward = g_build_filename(shared, "backward", NULL);
            add_folder(invocation, "-isystem", shared);
            add_folder(invocation, "-isystem", own);
            add_folder(invocation, "-isystem", backward);
            return;
        }
    }
}

/* glibc's headers serve every ABI of a family, but each package has only its own list of stubs. */
static void add_glibc_stubs(struct invocation *invocation)
{
    g_auto(GStrv) names = split_list(invocation->dialect->glibc_stubs);
    for (char **name = names; *name; name++) {
        g_autofree char *path = g_strdup_printf(STUBS "/gnu/stubs-%s.h", *name);
        add_memory_file(invocation, path, g_strdup(""));
    }
    word_list_add(&invocation->arguments, "-idirafter" STUBS);
}

static void add_installed_headers(struct invocation *invocation)
{
    struct word_list triples = {0};
    list_libc_triples(invocation, &triples);
    g_autofree char *libc = NULL;
    const char *triple = NULL;
    for (size_t i = 0; i < triples.count && !libc; i++)
        libc = find_libc(triple = triples.items[i]);
    word_list_release(&triples);

    const bool is_native =
        (!libc || g_str_has_prefix(libc, "/usr/include/")) && is_host(invocation);
    if (is_native && !libc) {
        /* A system without multiarch folders: libclang knows where it keeps its headers. */
        invocation->has_libc = true;
        return;
    }
    word_list_add(&invocation->arguments, "-nostdinc");
    if (libc && invocation->is_cxx)
        add_cxx_library(invocation, triple);
    add_folder(invocation, "-isystem", OWN_HEADERS);
    if (is_native)
        add_folder(invocation, "-isystem", "/usr/local/include");
    if (libc)
        add_folder(invocation, "-isystem", libc);
    invocation->has_libc = libc;
    if (libc && uses_glibc(invocation)) {
        /* Debian's cross compilers too look here last, for other libraries' headers. */
        word_list_add(&invocation->arguments, "-idirafter/usr/include");
        add_glibc_stubs(invocation);
    }
}

/* The compiler's own headers, such as those of its intrinsics, need its own parser. */
static void add_compiler_path(struct invocation *invocation, const struct word_list *folders)
{
    word_list_add(&invocation->arguments, "-nostdinc");
    for (size_t i = 0; invocation->is_cxx && i < folders->count; i++)
        if (strstr(folders->items[i], "/c++"))
            add_folder(invocation, "-isystem", folders->items[i]);
    if (invocation->is_cxx && !invocation->system_folders.count)
        add_cxx_library(invocation, invocation->options->triple);
    add_folder(invocation, "-isystem", OWN_HEADERS);
    for (size_t i = 0; i < folders->count; i++) {
        const char *folder = folders->items[i];
        const bool is_own = holds(folder, "stdarg.h") && !holds(folder, "stdio.h");
        if (!is_own && !strstr(folder, "/c++") && !g_str_has_suffix(folder, "/include-fixed"))
            add_folder(invocation, "-isystem", folder);
        invocation->has_libc |= holds(folder, "stdio.h");
    }
}

/* libclang's own headers use macros that GCC lacks, and get them for as long as they are read. */
static void wrap_own_headers(struct invocation *invocation, const char *list)
{
    const char *const lent[][2] = {
        {invocation->info->big_endian ? "__BIG_ENDIAN__" : "__LITTLE_ENDIAN__", " 1"},
        {"__has_feature", "(name) 0"},
        {"__has_extension", "(name) 0"},
        {"__building_module", "(name) 0"}};
    g_auto(GStrv) names = split_list(list);
    for (char **name = names; *name; name++) {
        GString *text = g_string_new(NULL);
        for (size_t i = 0; i < G_N_ELEMENTS(lent); i++)
            g_string_append_printf(text, "#pragma push_macro(\"%s\")\n#define %s%s\n", lent[i][0],
                                   lent[i][0], lent[i][1]);
        g_string_append_printf(text, "#include_next <%s>\n", *name);
        for (size_t i = 0; i < G_N_ELEMENTS(lent); i++)
            g_string_append_printf(text, "#pragma pop_macro(\"%s\")\n", lent[i][0]);
        g_autofree char *path = g_build_filename(WRAPPERS, *name, NULL);
        add_memory_file(invocation, path, g_string_free(text, false));
    }
}

static void append_integer(GString *text, const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    g_string_append_printf(text, "typedef __%s_TYPE__ %s_t;\n#define %s_MAX __%s_MAX__\n", name,
                           lower, name, name);
    if (*name != 'U')
        g_string_append_printf(text, "#define %s_MIN (-%s_MAX - 1)\n", name, name);
    if (!strchr(name, '_') && !strstr(name, "PTR"))
        g_string_append_printf(text, "#define %s_C(c) __%s_C(c)\n", name, name);
}

/* libclang's stdint.h serves where no C library's does, and pays no heed to GCC's choice of types.
 */
static void replace_stdint(struct invocation *invocation)
{
    GString *text = g_string_new("#pragma once\n"
                                 "#if __STDC_HOSTED__ && __has_include_next(<stdint.h>)\n"
                                 "#include_next <stdint.h>\n#else\n");
    g_auto(GStrv) names = split_list("8 16 32 64 _LEAST8 _LEAST16 _LEAST32 _LEAST64 _FAST8 _FAST16 "
                                     "_FAST32 _FAST64 PTR MAX");
    for (char **name = names; *name; name++) {
        g_autofree char *unsigned_name = g_strconcat("UINT", *name, NULL);
        append_integer(text, unsigned_name);
        append_integer(text, unsigned_name + 1);
    }
    g_auto(GStrv) limits =
        split_list("SIZE_MAX PTRDIFF_MAX SIG_ATOMIC_MAX SIG_ATOMIC_MIN WCHAR_MAX WCHAR_MIN "
                   "WINT_MAX WINT_MIN");
    for (char **limit = limits; *limit; limit++)
        g_string_append_printf(text, "#define %s __%s__\n", *limit, *limit);
    g_string_append(text, "#define PTRDIFF_MIN (-PTRDIFF_MAX - 1)\n#endif\n");
    add_memory_file(invocation, OWN_HEADERS "/stdint.h", g_string_free(text, false));
}

/* These two expand Clang's macros where they are used. */
static void respell_own_header(struct invocation *invocation, const char *name, const char *clang,
                               const char *gcc)
{
    g_autofree char *path = g_build_filename(OWN_HEADERS, name, NULL);
    g_autofree char *contents = NULL;
    if (!g_file_get_contents(path, &contents, NULL, NULL))
        return;
    GString *text = g_string_new(contents);
    g_string_replace(text, clang, gcc, 0);
    add_memory_file(invocation, path, g_string_free(text, false));
}

void add_system_headers(struct invocation *invocation)
{
    const struct target_options *options = invocation->options;
    word_list_add(&invocation->arguments, "-resource-dir=" CLANG_RESOURCE_DIR);
    if (invocation->for_gcc) {
        word_list_add(&invocation->arguments, "-isystem" WRAPPERS);
        wrap_own_headers(invocation, "stddef.h");
        wrap_own_headers(invocation, invocation->dialect->clang_headers);
        replace_stdint(invocation);
        respell_own_header(invocation, "stdatomic.h", "__CLANG_ATOMIC_", "__GCC_ATOMIC_");
        respell_own_header(invocation, "limits.h", "__LLONG_WIDTH__", "__LONG_LONG_WIDTH__");
    }
    if (any_matches("-nostdinc", &options->preprocessor) ||
        (!options->system_includes.count &&
         any_matches("--sysroot* -isysroot*", &options->preprocessor)))
        invocation->has_libc = true;
    else if (options->system_includes.count)
        add_compiler_path(invocation, &options->system_includes);
    else
        add_installed_headers(invocation);
}
