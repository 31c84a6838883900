#include "unit.h"

#include "input/call_text.h"
#include "input/source/invocation/headers.h"
#include "input/source/invocation/machine.h"
#include "input/source/invocation/macros.h"
#include "input/text.h"
#include "message.h"
#include "toolchain/command_line.h"

#include <string.h>

/* A function of this name, then the index, follows each input. */
#define END_PREFIX "ccstate_end_"

static bool is_cxx_input(const struct input_options *input, const struct target_options *options)
{
    if (options->language)
        return strcmp(options->language, "c++") == 0;
    for (size_t i = 0; i < input->file_count; i++)
        if (input->files[i].kind == INPUT_FILE && is_cxx_file(input->files[i].name))
            return true;
    return false;
}

/* A missing type must not become int, nor a library function take its built-in prototype. The
 * warnings are read for what libclang passes over. So are some errors, hence the limit. */
static void add_language_flags(struct invocation *invocation)
{
    struct word_list *flags = &invocation->arguments;
    word_list_add(flags, invocation->is_cxx ? "-xc++" : "-xc");
    add_list(flags, "-fno-builtin -fbracket-depth=256 -fno-spell-checking -ferror-limit=1000 "
                    "-Wno-everything -Wsystem-headers -Wimplicit-int -Wno-error=implicit-int "
                    "-Werror=null-character -Wignored-attributes");
    if (!invocation->for_gcc) {
        if (invocation->is_cxx && compiler_version(invocation) < 19)
            add_formatted(flags, "-fclang-abi-compat=%u", compiler_version(invocation));
        return;
    }
    /* GCC 12 has no _BitInt, so it gets the ABI's, which has no limit of 128 bits. */
    add_list(flags,
             "-Wunknown-attributes -Wunknown-pragmas -Wignored-pragmas -Wmissing-declarations "
             "-Xclang -fexperimental-max-bitint-width=65535");
    if (compiler_version(invocation) >= 15 && !invocation->is_cxx)
        word_list_add(flags, "-std=gnu2x");
}

bool unit_init(struct unit *unit, const struct input_options *input,
               const struct target_options *options, const ccs_target *target)
{
    *unit = (struct unit){
        .input = input,
        .prologue = g_string_new(NULL),
        .epilogue = g_string_new(NULL),
        .skips_bodies = is_cxx_input(input, options),
        .files = g_ptr_array_new(),
        .included = g_ptr_array_new(),
        .texts = g_hash_table_new(NULL, NULL),
    };
    struct invocation *invocation = &unit->invocation;
    invocation_init(invocation, options, target, is_cxx_input(input, options));
    struct word_list predefined = {0};
    const bool has_target = add_machine_flags(invocation, !input->was_read, &predefined);
    if (has_target) {
        add_language_flags(invocation);
        add_macros(invocation, &predefined);
        word_list_extend(&invocation->arguments, &options->preprocessor);
        add_system_headers(invocation);
    }
    word_list_release(&predefined);
    return has_target;
}

void unit_release(struct unit *unit)
{
    clang_disposeTranslationUnit(unit->tree);
    invocation_release(&unit->invocation);
    g_string_free(unit->prologue, true);
    g_string_free(unit->epilogue, true);
    g_ptr_array_unref(unit->files);
    g_ptr_array_unref(unit->included);
    g_hash_table_unref(unit->texts);
}

/* The name by which the main file includes an input. */
static char *input_path(const struct unit *unit, size_t index)
{
    const char *path = unit->input->files[index].path;
    return path ? g_strdup(path) : g_strdup_printf("./.ccstate-%zu.h", index);
}

/* The last semicolon of -e may be left out. */
static void append_input_text(GString *text, const struct input_file *file, bool labelled)
{
    if (labelled)
        append_line_directive(text, 1, file->name);
    g_string_append(text, file->text);
    if (file->kind != INPUT_TEXT)
        return;
    g_string_append(text, "\n\n");
    if (labelled)
        append_line_directive(text, file->line_count, file->name);
    g_string_append_c(text, ';');
}

static void append_input(GString *text, struct unit *unit, size_t index)
{
    const struct input_file *file = &unit->input->files[index];
    g_autofree char *path = input_path(unit, index);
    if (!file->path && !g_hash_table_contains(unit->invocation.files, path)) {
        GString *contents = g_string_new(NULL);
        append_input_text(contents, file, true);
        add_memory_file(&unit->invocation, path, g_string_free(contents, false));
    }
    g_string_append_printf(text, "#include \"%s\"\n", file->path ? path : path + strlen("./"));
    /* Valid at file scope only, so that an input cut short fails at its own last line. */
    append_line_directive(text, file->line_count, file->name);
    g_string_append_printf(text, "_Static_assert(1, \"\"); void " END_PREFIX "%zu(void) {}\n",
                           index);
}

static void append_calls(GString *text, const struct word_list *calls)
{
    for (size_t i = 0; i < calls->count; i++) {
        struct call_text call;
        split_call_text(calls->items[i], &call);
        g_autofree char *operands = g_strndup(call.operands, call.operands_length);
        append_line_directive(text, i + 1, "--call");
        g_string_append_printf(text, "void " CALL_PREFIX "%zu(%s);\n", i,
                               g_strdelimit(operands, "\r\n", ' '));
    }
}

static CXTranslationUnit parse(struct unit *unit, const struct word_list *flags, unsigned options)
{
    g_autoptr(GString) text = g_string_new(unit->prologue->str);
    for (size_t i = 0; i < unit->input->file_count; i++)
        append_input(text, unit, i);
    unit->calls_offset = text->len;
    append_calls(text, &unit->input->calls);
    g_string_append(text, unit->epilogue->str);
    if (unit->skips_bodies)
        options |= CXTranslationUnit_SkipFunctionBodies;
    return run_invocation(&unit->invocation, text->str, flags,
                          options | CXTranslationUnit_VisitImplicitAttributes);
}

CXTranslationUnit parse_variant(struct unit *unit, const struct word_list *flags,
                                unsigned parse_options)
{
    struct word_list all = {0};
    add_list(&all, "-w -ferror-limit=0");
    if (flags)
        word_list_extend(&all, flags);
    CXTranslationUnit tree = parse(unit, &all, parse_options);
    word_list_release(&all);
    return tree;
}

/* libclang gives no reason. The target is sound, which leaves the flags that take a name. */
static void complain_of_flags(const struct invocation *invocation)
{
    const struct word_list *flags = &invocation->options->preprocessor;
    bool named = false;
    for (size_t i = 0; i < flags->count; i++) {
        if (list_matches("-std=* -O[!0123sgz]*", flags->items[i])) {
            complain("libclang does not accept these flags for %s: check '%s'",
                     invocation->is_cxx ? "C++" : "C (C++ needs -x c++)", flags->items[i]);
            named = true;
        }
    }
    if (!named)
        complain("libclang does not accept the target '%s' with these flags",
                 invocation->options->triple);
}

static void note_file(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data)
{
    (void)stack;
    (void)depth;
    struct unit *unit = data;
    if (g_hash_table_contains(unit->texts, file))
        return;
    const char *text = clang_getFileContents(unit->tree, file, NULL);
    g_hash_table_insert(unit->texts, file, (char *)text);
    g_ptr_array_add(unit->included, file);
}

static size_t measure_tree(CXTranslationUnit tree)
{
    const CXTUResourceUsage usage = clang_getCXTUResourceUsage(tree);
    size_t bytes = 0;
    for (unsigned i = 0; i < usage.numEntries; i++)
        if (usage.entries[i].kind == CXTUResourceUsage_AST)
            bytes = usage.entries[i].amount;
    clang_disposeCXTUResourceUsage(usage);
    return bytes;
}

bool parse_unit(struct unit *unit)
{
    clang_disposeTranslationUnit(unit->tree);
    g_ptr_array_set_size(unit->files, 0);
    g_ptr_array_set_size(unit->included, 0);
    g_hash_table_remove_all(unit->texts);
    unit->tree = parse(unit, NULL, 0);
    if (!unit->tree) {
        complain_of_flags(&unit->invocation);
        return false;
    }
    for (size_t i = 0; i < unit->input->file_count; i++) {
        g_autofree char *path = input_path(unit, i);
        g_ptr_array_add(unit->files, clang_getFile(unit->tree, path));
    }
    unit->tree_size = measure_tree(unit->tree);
    clang_getInclusions(unit->tree, note_file, unit);
    return true;
}

static enum CXChildVisitResult count_end(CXCursor cursor, CXCursor parent, CXClientData count)
{
    (void)parent;
    if (clang_Location_isFromMainFile(clang_getCursorLocation(cursor))) {
        g_autofree char *name = take_string(clang_getCursorSpelling(cursor));
        *(size_t *)count += g_str_has_prefix(name, END_PREFIX) != 0;
    }
    return CXChildVisit_Continue;
}

bool check_ends(const struct unit *unit)
{
    size_t count = 0;
    clang_visitChildren(clang_getTranslationUnitCursor(unit->tree), count_end, &count);
    if (count >= unit->input->file_count)
        return true;
    const struct input_file *file = &unit->input->files[count];
    complain("%s:%zu: the input ends in the middle of a function", file->name, file->line_count);
    return false;
}

char *write_prelude(const struct unit *unit)
{
    GString *text = g_string_new(unit->prologue->str);
    for (size_t i = 0; i < unit->input->file_count; i++) {
        const struct input_file *file = &unit->input->files[i];
        if (file->path)
            g_string_append_printf(text, "#include \"%s\"", file->path);
        else /* without #line, which would mislabel what follows */
            append_input_text(text, file, false);
        g_string_append(text, "\n\n");
    }
    return g_string_free(text, false);
}

bool is_in_input(const struct unit *unit, CXSourceLocation location)
{
    CXFile file = NULL;
    expansion_offset(location, &file);
    for (unsigned i = 0; file && i < unit->files->len; i++) {
        /* clang_File_isEqual compares inodes, which files in memory lack. */
        CXFile input = unit->files->pdata[i];
        if (unit->input->files[i].path ? clang_File_isEqual(file, input) : file == input)
            return true;
    }
    return false;
}

char *locate(const struct unit *unit, CXSourceLocation location, unsigned *line, unsigned *column)
{
    CXString presumed;
    clang_getPresumedLocation(location, &presumed, line, column);
    g_autofree char *name = take_string(presumed);
    for (size_t i = 0; i < unit->input->file_count; i++)
        if (g_strcmp0(unit->input->files[i].path, name) == 0)
            return g_strdup(unit->input->files[i].name);
    return g_steal_pointer(&name);
}

const char *file_text(const struct unit *unit, CXFile file)
{
    const char *text = g_hash_table_lookup(unit->texts, file);
    if (!text && file)
        text = clang_getFileContents(unit->tree, file, NULL);
    return text ? text : "";
}

char *line_at(const struct unit *unit, CXSourceLocation location)
{
    CXFile file = NULL;
    unsigned offset = 0;
    clang_getSpellingLocation(location, &file, NULL, NULL, &offset);
    if (!file)
        offset = expansion_offset(location, &file);
    const char *text = file_text(unit, file);
    if (!*text)
        return g_strdup("");
    while (offset && text[offset - 1] != '\n')
        offset--;
    return g_strndup(text + offset, strcspn(text + offset, "\n"));
}

/* The text of each file, then each flag; NULL past the last. */
static const char *text_at(const struct unit *unit, size_t index)
{
    const struct word_list *flags = &unit->invocation.options->preprocessor;
    if (index < unit->included->len)
        return file_text(unit, unit->included->pdata[index]);
    index -= unit->included->len;
    return index < flags->count ? flags->items[index] : NULL;
}

bool unit_mentions(const struct unit *unit, const char *text)
{
    size_t index = 0;
    while (text_at(unit, index) && !strstr(text_at(unit, index), text))
        index++;
    return text_at(unit, index);
}

bool unit_matches(const struct unit *unit, const char *pattern)
{
    size_t index = 0;
    while (text_at(unit, index) && !g_regex_match(compiled(pattern), text_at(unit, index), 0, NULL))
        index++;
    return text_at(unit, index);
}
