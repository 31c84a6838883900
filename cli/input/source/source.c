/* Finds the functions that the options ask for. */
#include "source.h"

#include "diagnostics.h"
#include "guard.h"
#include "input/call_text.h"
#include "message.h"
#include "signature.h"

#include <stdlib.h>
#include <string.h>

/* One function, however often it is declared. */
struct entry {
    const char *name;
    struct prototype prototype;
    CXSourceLocation location; /* in a file that the user named, if it is declared in one */
    bool in_source;
    bool overloaded;
    unsigned call_count;
    struct entry *next;
};

struct catalogue {
    struct unit *unit;
    struct converter converter;
    struct declarations *storage;
    struct entry *first, **last;
    size_t count;
    struct table by_declaration;
    struct table by_name;
    struct cursors calls; /* the function that stands for each --call */
    const char *last_file;
};

static bool has_prototype(CXCursor function)
{
    return clang_getCanonicalType(clang_getCursorType(function)).kind == CXType_FunctionProto;
}

static size_t count_names(CXCursor function)
{
    size_t count = 0;
    for (int i = 0; i < clang_Cursor_getNumArguments(function); i++) {
        CXString name = clang_getCursorSpelling(clang_Cursor_getArgument(function, (unsigned)i));
        count += *clang_getCString(name) != '\0';
        clang_disposeString(name);
    }
    return count;
}

static struct entry *add_entry(struct catalogue *catalogue, CXCursor function)
{
    struct entry *entry = declarations_allocate(catalogue->storage, 1, sizeof *entry);
    entry->name =
        declarations_keep(catalogue->storage, take_string(clang_getCursorSpelling(function)));
    entry->prototype = (struct prototype){function, function};
    entry->location = clang_getCursorLocation(function);
    entry->overloaded = table_get(&catalogue->by_name, entry->name);
    table_put(&catalogue->by_name, entry->name, entry);
    *catalogue->last = entry;
    catalogue->last = &entry->next;
    catalogue->count++;
    return entry;
}

static void note_declaration(struct catalogue *catalogue, CXCursor function)
{
    const void *key = clang_getCanonicalCursor(function).data[0];
    struct entry *entry = table_get(&catalogue->by_declaration, key);
    if (!entry) {
        entry = add_entry(catalogue, function);
        table_put(&catalogue->by_declaration, key, entry);
    } else if (!has_prototype(entry->prototype.typed)) {
        entry->prototype = (struct prototype){function, function};
    } else if (count_names(function) > count_names(entry->prototype.named)) {
        entry->prototype.named = function;
    }
    const CXSourceLocation location = clang_getCursorLocation(function);
    if (!entry->in_source && is_in_source(catalogue->unit, location)) {
        entry->in_source = true;
        entry->location = location;
    }
}

static enum CXChildVisitResult visit_function(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    struct catalogue *catalogue = data;
    if ((cursor.kind == CXCursor_FunctionDecl || cursor.kind == CXCursor_TypedefDecl) &&
        !check_parameter_count(catalogue->unit, cursor))
        return CXChildVisit_Break;
    if (cursor.kind != CXCursor_FunctionDecl)
        return CXChildVisit_Continue;
    const CXSourceLocation location = clang_getCursorLocation(cursor);
    if (!clang_Location_isFromMainFile(location)) {
        note_declaration(catalogue, cursor);
        return CXChildVisit_Continue;
    }
    unsigned offset = 0;
    clang_getExpansionLocation(location, NULL, NULL, NULL, &offset);
    if (offset >= catalogue->unit->calls_offset)
        add_cursor(&catalogue->calls, cursor);
    return CXChildVisit_Continue;
}

static void describe(struct catalogue *catalogue, const struct entry *entry, CXCursor operands,
                     struct c_function *function)
{
    function->name = function->link_name = function->identifier = entry->name;
    char *file = locate(catalogue->unit, entry->location, &function->line, NULL);
    if (catalogue->last_file && strcmp(file, catalogue->last_file) == 0)
        free(file);
    else
        catalogue->last_file = declarations_keep(catalogue->storage, file);
    function->file = catalogue->last_file;
    read_signature(&catalogue->converter, &entry->prototype, operands, function);
}

static void describe_missing(const char *option, const char *name, struct c_function *function)
{
    function->name = name;
    function->file = option;
    function->error = "no function of this name is declared";
}

static void describe_call(struct catalogue *catalogue, size_t index, struct c_function *function)
{
    function->call = catalogue->unit->input->calls.items[index];
    struct call_text call;
    split_call_text(function->call, &call);
    const char *name = declarations_keep(catalogue->storage, strndup(call.name, call.name_length));
    struct entry *entry = table_get(&catalogue->by_name, name);
    if (!entry) {
        describe_missing("--call", name, function);
        return;
    }
    function->call_number = ++entry->call_count;
    describe(catalogue, entry, catalogue->calls.items[index], function);
    if (entry->overloaded)
        function->error = "the name is overloaded";
}

/* Returns how many were written. */
static size_t describe_declared(struct catalogue *catalogue, struct c_function *functions)
{
    const struct input_options *input = catalogue->unit->input;
    size_t count = 0;
    struct table wanted = {.by_text = true};
    for (size_t i = 0; i < input->selection.patterns.count; i++) {
        const char *name = input->selection.patterns.items[i];
        if (!table_get(&catalogue->by_name, name) && !table_get(&wanted, name))
            describe_missing("--function", name, &functions[count++]);
        table_put(&wanted, name, &wanted);
    }
    for (const struct entry *entry = catalogue->first; entry; entry = entry->next)
        if (input->selection.patterns.count ? table_get(&wanted, entry->name) != NULL
                                            : input->selection.all || entry->in_source)
            describe(catalogue, entry, clang_getNullCursor(), &functions[count++]);
    table_release(&wanted);
    return count;
}

static void remark_empty(size_t included)
{
    if (included)
        complain("no function is declared in the input itself; --all adds the %zu that it includes",
                 included);
    else
        complain("no function is declared in the input");
}

static int list_functions(struct catalogue *catalogue, struct declarations *declarations)
{
    const struct input_options *input = catalogue->unit->input;
    if (clang_visitChildren(clang_getTranslationUnitCursor(catalogue->unit->tree), visit_function,
                            catalogue))
        return EXIT_REFUSED;
    if (catalogue->calls.count != input->calls.count) {
        complain("--call: a macro among the operands ends the list of types");
        return EXIT_REFUSED;
    }
    struct c_function *functions = declarations_allocate(
        catalogue->storage, catalogue->count + input->selection.patterns.count + input->calls.count,
        sizeof *functions);
    size_t count = describe_declared(catalogue, functions);
    for (size_t i = 0; i < input->calls.count; i++)
        describe_call(catalogue, i, &functions[count++]);
    for (size_t i = 0; i < count; i++)
        declarations_append(declarations, &functions[i]);

    if (count == 0 && !input->was_read)
        remark_empty(catalogue->count);
    return EXIT_OK;
}

static int read_unit(struct unit *unit, const ccs_target *target, struct declarations *declarations)
{
    struct declarations *storage = declarations;
    struct catalogue catalogue = {
        .unit = unit,
        .converter = {.target = target, .storage = storage, .attributes.unit = unit},
        .storage = storage,
        .last = &catalogue.first,
        .by_name.by_text = true,
    };
    const int status = list_functions(&catalogue, declarations);
    converter_release(&catalogue.converter);
    table_release(&catalogue.by_declaration);
    table_release(&catalogue.by_name);
    free(catalogue.calls.items);
    return status;
}

static char *write_prelude(const struct input_options *input)
{
    char *text = NULL;
    size_t length = 0;
    FILE *stream = must_have(open_memstream(&text, &length));
    for (size_t i = 0; i < input->file_count; i++) {
        const struct input_file *source = &input->files[i];
        if (source->path)
            fprintf(stream, "#include \"%s\"\n", source->path);
        else /* without its #line, which would mislabel the C that follows */
            fprintf(stream, "%s\n\n", strchr(source->text, '\n') + 1);
    }
    return must_have(fclose(stream) == 0 ? text : NULL);
}

int read_source(const struct input_options *input, const struct target_options *target_options,
                const ccs_target *target, struct declarations *declarations)
{
    for (size_t i = 0; i < input->file_count; i++)
        if (!load_input_file(&input->files[i]))
            return EXIT_REFUSED;

    const char *foreign = find_foreign_libc(&input->preprocessor, ccs_target_describe(target));
    if (foreign) {
        complain("%s holds another processor's C library, which would hide that of %s; "
                 "-idirafter DIR searches it last",
                 foreign, target_options->triple);
        return EXIT_REFUSED;
    }

    declarations->prelude = declarations_keep(declarations, write_prelude(input));

    guard_begin(input->file_count == 1 ? input->files[0].name : "the input");
    struct unit unit;
    const int status = parse_unit(&unit, input, target_options, ccs_target_describe(target))
                           ? read_unit(&unit, target, declarations)
                           : EXIT_REFUSED;
    unit_release(&unit);
    guard_end();
    return status;
}
