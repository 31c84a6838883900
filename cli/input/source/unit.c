#include "unit.h"

#include "diagnostics.h"
#include "input/call_text.h"
#include "input/file.h"
#include "message.h"

#include <stdlib.h>
#include <string.h>

char *take_string(CXString string)
{
    const char *text = clang_getCString(string);
    char *copy = must_have(strdup(text ? text : ""));
    clang_disposeString(string);
    return copy;
}

char *locate(const struct unit *unit, CXSourceLocation location, unsigned *line, unsigned *column)
{
    CXString presumed;
    clang_getPresumedLocation(location, &presumed, line, column);
    char *name = take_string(presumed);
    for (size_t i = 0; i < unit->input->file_count; i++) {
        const struct input_file *source = &unit->input->files[i];
        if (source->path && strcmp(source->path, name) == 0) {
            free(name);
            return must_have(strdup(source->name));
        }
    }
    return name;
}

bool is_in_source(const struct unit *unit, CXSourceLocation location)
{
    CXFile file = NULL;
    clang_getExpansionLocation(location, &file, NULL, NULL, NULL);
    for (size_t i = 0; file && i < unit->input->file_count; i++) {
        /* clang_File_isEqual compares inodes, which files in memory lack. */
        const bool on_disk = unit->input->files[i].path;
        if (on_disk ? clang_File_isEqual(file, unit->files[i]) : file == unit->files[i])
            return true;
    }
    return false;
}

static void write_calls(FILE *stream, const struct word_list *calls)
{
    for (size_t i = 0; i < calls->count; i++) {
        struct call_text call;
        split_call_text(calls->items[i], &call);
        write_line_directive(stream, i + 1, "--call");
        fprintf(stream, "void " CALL_PREFIX "%zu(", i);
        for (size_t k = 0; k < call.operands_length; k++)
            fputc(strchr("\r\n", call.operands[k]) ? ' ' : call.operands[k], stream);
        fputs(");\n", stream);
    }
}

/* Sets `paths` to the name by which each source is included. */
static void write_main_text(struct unit *unit, const char **paths)
{
    struct pool *pool = &unit->invocation.pool;
    char *text = NULL;
    size_t length = 0;
    FILE *stream = must_have(open_memstream(&text, &length));
    for (size_t i = 0; i < unit->input->file_count; i++) {
        const struct input_file *source = &unit->input->files[i];
        if (source->path) {
            paths[i] = source->path;
            fprintf(stream, "#include \"%s\"\n", paths[i]);
        } else {
            paths[i] = pool_keep(pool, must_format("./.ccstate-%zu.h", i));
            add_memory_file(&unit->invocation, paths[i], source->text);
            fprintf(stream, "#include \"%s\"\n", paths[i] + strlen("./"));
        }
        /* Valid at file scope only, so that a source cut short fails at its own last line. */
        write_line_directive(stream, source->line_count, source->name);
        fprintf(stream, "_Static_assert(1, \"\"); void ccstate_end_%zu(void) {}\n", i);
    }
    unit->calls_offset = (size_t)ftell(stream);
    write_calls(stream, &unit->input->calls);
    unit->main_text = pool_keep(pool, fclose(stream) == 0 ? text : NULL);
}

CXTranslationUnit parse_variant(struct unit *unit, const char *const *flags, size_t flag_count,
                                const char *epilogue)
{
    struct invocation *invocation = &unit->invocation;
    char *text = must_format("%s%s", unit->main_text, epilogue);
    add_memory_file(invocation, MAIN_FILE, text);
    for (size_t i = 0; i < flag_count; i++)
        word_list_add(&invocation->arguments, flags[i]);

    CXTranslationUnit tree = NULL;
    clang_parseTranslationUnit2(unit->index, MAIN_FILE, invocation->arguments.items,
                                (int)invocation->arguments.count, invocation->files,
                                (unsigned)invocation->file_count,
                                CXTranslationUnit_VisitImplicitAttributes, &tree);
    invocation->arguments.count -= flag_count;
    invocation->file_count--;
    free(text);
    return tree;
}

/* An error of the command line has no position. */
static bool flags_refused(const struct unit *unit)
{
    if (!unit->tree)
        return true;
    CXDiagnosticSet diagnostics = clang_getDiagnosticSetFromTU(unit->tree);
    CXDiagnostic first = clang_getDiagnosticInSet(diagnostics, 0);
    return first && clang_getDiagnosticSeverity(first) == CXDiagnostic_Error &&
           clang_equalLocations(clang_getDiagnosticLocation(first), clang_getNullLocation());
}

static void try_parse(struct unit *unit, const struct input_options *input,
                      const struct target_options *options, const ccs_target_info *target)
{
    *unit = (struct unit){.input = input, .target = target, .index = clang_createIndex(0, 0)};
    struct pool *pool = &unit->invocation.pool;
    build_invocation(&unit->invocation, options, target, &input->preprocessor);
    const char **paths = pool_allocate(pool, input->file_count, sizeof *paths);
    write_main_text(unit, paths);
    unit->tree = parse_variant(unit, NULL, 0, "");
    unit->files = pool_allocate(pool, input->file_count, sizeof *unit->files);
    for (size_t i = 0; unit->tree && i < input->file_count; i++)
        unit->files[i] = clang_getFile(unit->tree, paths[i]);
}

/* Clang lacks -mfpu=auto, some of GCC's extensions and its pairs such as cortex-a15.cortex-a7.
 * The core alone still gives most macros, such as those by which CMSIS tells the profile. */
static void parse_for_plain_core(struct unit *unit, const struct target_options *options)
{
    const struct input_options *input = unit->input;
    const ccs_target_info *target = unit->target;
    struct pool pool = {0};
    struct target_options plain = {.triple = options->triple};
    plain.flags = pool_allocate(&pool, options->flag_count + 1, sizeof *plain.flags);
    for (size_t i = 0; i < options->flag_count; i++) {
        const char *flag = options->flags[i];
        const char *ends = strncmp(flag, "-mcpu=", strlen("-mcpu=")) == 0 ? "+." : "+";
        if (strcmp(flag, "-mfpu=auto") != 0)
            plain.flags[plain.flag_count++] = pool_keep(&pool, strndup(flag, strcspn(flag, ends)));
    }
    unit_release(unit);
    try_parse(unit, input, &plain, target);
    pool_release(&pool);
    if (!flags_refused(unit) && !input->was_read)
        complain("note: libclang knows this processor only without its extensions, so their "
                 "macros may be missing");
}

/* Clang lacks some of GCC's names for processors and triples. The ABI does not depend on them. */
static void parse_for_plain_target(struct unit *unit)
{
    const struct input_options *input = unit->input;
    const ccs_target_info *target = unit->target;
    unit_release(unit);
    try_parse(unit, input, &(struct target_options){.triple = target->triple}, target);
    if (!flags_refused(unit) && !input->was_read)
        complain("note: libclang does not know this processor, so the macros that name the "
                 "instruction set are those of plain %s",
                 target->triple);
}

/* libclang gives no reason. The plain target is sound, which leaves the flags that take a name. */
static void complain_of_flags(const struct word_list *flags, const char *triple)
{
    bool named = false;
    for (size_t i = 0; i < flags->count; i++) {
        const char *flag = flags->items[i];
        if (strncmp(flag, "-std=", strlen("-std=")) == 0 ||
            (strncmp(flag, "-O", 2) == 0 && strlen(flag) > 2 && !strchr("0123sgz", flag[2]))) {
            complain("libclang does not accept these flags for C: check '%s'", flag);
            named = true;
        }
    }
    if (!named)
        complain("libclang does not accept the target '%s' with these flags", triple);
}

bool parse_unit(struct unit *unit, const struct input_options *input,
                const struct target_options *options, const ccs_target_info *target)
{
    try_parse(unit, input, options, target);
    if (flags_refused(unit) && options->flag_count)
        parse_for_plain_core(unit, options);
    if (flags_refused(unit))
        parse_for_plain_target(unit);
    if (!unit->tree)
        complain_of_flags(&input->preprocessor, options->triple);
    return unit->tree && check_diagnostics(unit);
}

void unit_release(struct unit *unit)
{
    clang_disposeTranslationUnit(unit->tree);
    clang_disposeIndex(unit->index);
    invocation_release(&unit->invocation);
}
