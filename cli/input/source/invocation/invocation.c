#include "invocation.h"

#include "input/text.h"
#include "targets/family.h"

#include <string.h>

void invocation_init(struct invocation *invocation, const struct target_options *options,
                     const ccs_target *target, bool is_cxx)
{
    static const struct source_dialect plain = {0};
    const struct source_dialect *dialect = family_of(target)->dialect;
    *invocation = (struct invocation){
        .options = options,
        .target = target,
        .info = ccs_target_describe(target),
        .dialect = dialect ? dialect : &plain,
        .for_gcc = ccs_target_describe(target)->compiler == CCS_COMPILER_GCC,
        .is_cxx = is_cxx,
        .index = clang_createIndex(0, 0),
        .files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
    };
}

void invocation_release(struct invocation *invocation)
{
    clang_disposeIndex(invocation->index);
    word_list_release(&invocation->arguments);
    word_list_release(&invocation->system_folders);
    g_hash_table_unref(invocation->files);
}

void add_memory_file(struct invocation *invocation, const char *path, char *text)
{
    g_hash_table_insert(invocation->files, g_strdup(path), text);
}

static void add_unsaved_file(void *path, void *text, void *files)
{
    const struct CXUnsavedFile file = {path, text, strlen(text)};
    g_array_append_val(files, file);
}

CXTranslationUnit run_invocation(struct invocation *invocation, const char *text,
                                 const struct word_list *flags, unsigned parse_options)
{
    add_memory_file(invocation, MAIN_FILE, g_strdup(text));
    g_autoptr(GArray) files = g_array_new(false, false, sizeof(struct CXUnsavedFile));
    g_hash_table_foreach(invocation->files, add_unsaved_file, files);

    struct word_list arguments = {0};
    word_list_extend(&arguments, &invocation->arguments);
    if (flags)
        word_list_extend(&arguments, flags);
    CXTranslationUnit tree = NULL;
    clang_parseTranslationUnit2(invocation->index, MAIN_FILE, arguments.items, (int)arguments.count,
                                &g_array_index(files, struct CXUnsavedFile, 0), files->len,
                                parse_options, &tree);
    word_list_release(&arguments);
    return tree;
}

bool is_microsoft(const struct invocation *invocation)
{
    return invocation->info->platform == CCS_PLATFORM_WINDOWS &&
           strstr(invocation->info->triple, "msvc");
}

bool is_family_attribute(const struct invocation *invocation, const char *name)
{
    return list_matches(invocation->dialect->gcc_attributes, name);
}

unsigned compiler_version(const struct invocation *invocation)
{
    const uint32_t asked = invocation->options->compiler_version;
    return asked ? asked : invocation->info->compiler_version;
}
