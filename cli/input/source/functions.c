#include "functions.h"

#include "call_attributes.h"
#include "calls.h"
#include "input/call_text.h"
#include "input/text.h"
#include "macro_names.h"
#include "message.h"
#include "parse/pragmas.h"
#include "type_graph.h"
#include "types/aliases.h"

#include <string.h>

struct listing {
    const struct catalogue *catalogue;
    struct converter *converter;
    const struct input_options *input;
    struct type_graph graph;
    char *target_pragmas;
    GHashTable *call_counts; /* from an entry to the number of its calls so far */
};

/* The last declaration has the `asm` label of any before it. */
static const char *link_name_of(struct converter *converter, const struct entry *entry)
{
    const CXCursor last = CURSOR_AT(entry->declarations, entry->declarations->len - 1);
    if (!converter->invocation->is_cxx && !clang_Cursor_hasAttrs(last))
        return entry->name;
    g_autofree char *symbol = take_string(clang_Cursor_getMangling(last));
    if (last.kind == CXCursor_Destructor && is_microsoft(converter->invocation)) {
        /* That was the helper which also destroys virtual bases. */
        CXStringSet *all = clang_Cursor_getCXXManglings(last);
        if (all && all->Count) {
            g_free(symbol);
            symbol = g_strdup(clang_getCString(all->Strings[0]));
        }
        g_clear_pointer(&all, clang_disposeStringSet);
    }
    const bool has_prefix =
        converter->invocation->info->platform == CCS_PLATFORM_APPLE && *symbol == '_';
    return declarations_intern(converter->storage, symbol + has_prefix);
}

static struct c_function introduce(const struct listing *listing, const struct entry *entry)
{
    struct c_function function = {
        .kind = entry->kind, .name = entry->name, .identifier = entry->identifier};
    g_autofree char *file = locate(listing->converter->unit, entry->location, &function.line, NULL);
    function.file = declarations_intern(listing->converter->storage, file);
    return function;
}

static struct prototype prototype_of(struct converter *converter, const struct entry *entry)
{
    if (entry->kind == C_FUNCTION)
        return prototype_of_function(converter, entry->typed, entry->named);
    if (entry->kind == C_MEMBER)
        return prototype_of_type(converter, clang_getCursorType(entry->typed), entry->typed);
    const CXCursor declaration = resolve_alias(converter, entry->typed);
    return prototype_of_type(converter, clang_getTypedefDeclUnderlyingType(declaration),
                             declaration);
}

static void append_entry(struct listing *listing, const struct entry *entry,
                         const struct operands *operands, struct c_function *function)
{
    struct converter *converter = listing->converter;
    struct prototype prototype = prototype_of(converter, entry);
    describe_function(&listing->graph, &prototype, operands, function);
    prototype_release(&prototype);
    for (unsigned i = 0; i < entry->declarations->len; i++)
        read_declaration_attributes(converter, CURSOR_AT(entry->declarations, i), function);
    if (entry->kind == C_FUNCTION) {
        function->link_name = link_name_of(converter, entry);
        function->is_static = clang_getCursorLinkage(entry->typed) != CXLinkage_External;
        read_target_features(converter, listing->target_pragmas, function);
        /* Compilers know these by their names. */
        if (list_matches("setjmp _setjmp sigsetjmp __sigsetjmp vfork getcontext", entry->name))
            function->stub_error = "it returns twice, which stubs do not model";
    }
    declarations_append(converter->storage, function);
}

static void append_missing(const struct listing *listing, const char *name,
                           struct c_function function)
{
    function.name = function.identifier = name;
    function.file = function.call ? "--call" : "--function";
    if (!function.error)
        function.error = explain_missing_name(listing->catalogue, name);
    declarations_append(listing->converter->storage, &function);
}

/* The name under which the pattern finds the entry, or NULL. */
static const char *find_name(const struct listing *listing, const struct entry *entry,
                             const char *pattern)
{
    const char *name = NULL;
    for (size_t i = 0; (name = entry_name(listing->catalogue, entry, i)); i++)
        if (matches_pattern(pattern, name))
            break;
    return name;
}

static void append_unmatched_patterns(const struct listing *listing)
{
    const GPtrArray *entries = listing->catalogue->entries;
    const struct word_list *patterns = &listing->input->selection.patterns;
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < patterns->count; i++) {
        bool found = !g_hash_table_add(seen, (char *)patterns->items[i]);
        for (unsigned k = 0; k < entries->len && !found; k++)
            found = find_name(listing, entries->pdata[k], patterns->items[i]);
        if (!found)
            append_missing(listing, patterns->items[i], (struct c_function){0});
    }
}

static void append_selected(struct listing *listing)
{
    const GPtrArray *entries = listing->catalogue->entries;
    for (unsigned i = 0; i < entries->len; i++) {
        const struct entry *entry = entries->pdata[i];
        struct c_function function = introduce(listing, entry);
        for (size_t k = 0; (function.name = entry_name(listing->catalogue, entry, k)); k++)
            if (is_selected(&listing->input->selection, &function, entry->in_input))
                break;
        if (function.name)
            append_entry(listing, entry, NULL, &function);
    }
}

/* Of overloads, the one that takes the operands. Sets `*count` to how many might be meant. */
static const struct entry *find_callee(const struct listing *listing, const char *name,
                                       const struct operands *operands, size_t *count)
{
    const GPtrArray *entries = listing->catalogue->entries;
    const struct entry *found = NULL;
    bool found_suits = false;
    *count = 0;
    for (unsigned i = 0; i < entries->len; i++) {
        if (!find_name(listing, entries->pdata[i], name))
            continue;
        struct prototype prototype = prototype_of(listing->converter, entries->pdata[i]);
        const bool suits = !check_call(listing->converter, &prototype, &operands->prototype);
        prototype_release(&prototype);
        if (found_suits && !suits)
            continue;
        *count = suits == found_suits ? *count + 1 : 1;
        found = entries->pdata[i];
        found_suits = suits;
    }
    return found;
}

static void append_call(struct listing *listing, size_t index)
{
    const char *text = listing->input->calls.items[index];
    struct call_text call;
    split_call_text(text, &call);
    const char *name =
        declarations_keep(listing->converter->storage, g_strndup(call.name, call.name_length));
    const CXCursor declared = CURSOR_AT(listing->catalogue->calls, index);
    struct operands operands = {prototype_of_function(listing->converter, declared, declared),
                                index};
    size_t count = 0;
    const struct entry *entry = find_callee(listing, name, &operands, &count);
    if (count == 1) {
        struct c_function function = introduce(listing, entry);
        function.name = name;
        function.call = text;
        function.call_number =
            GPOINTER_TO_UINT(g_hash_table_lookup(listing->call_counts, entry)) + 1;
        g_hash_table_insert(listing->call_counts, (void *)entry,
                            GUINT_TO_POINTER(function.call_number));
        append_entry(listing, entry, &operands, &function);
    } else {
        append_missing(
            listing, name,
            (struct c_function){
                .call = text,
                .error = count
                             ? "the name is overloaded, and the operands do not tell which is meant"
                             : NULL});
    }
    prototype_release(&operands.prototype);
}

bool list_functions(const struct catalogue *catalogue)
{
    struct converter *converter = catalogue->converter;
    const struct input_options *input = converter->unit->input;
    if (catalogue->calls->len != input->calls.count) {
        complain("--call: a macro among the operands ends the list of types");
        return false;
    }
    g_autofree char *pragmas = list_target_pragmas(converter->unit);
    g_autoptr(GHashTable) call_counts = g_hash_table_new(NULL, NULL);
    struct listing listing = {catalogue, converter, input, .target_pragmas = pragmas,
                              .call_counts = call_counts};
    type_graph_init(&listing.graph, converter);
    append_unmatched_patterns(&listing);
    append_selected(&listing);
    for (size_t i = 0; i < input->calls.count; i++)
        append_call(&listing, i);
    type_graph_release(&listing.graph);
    return true;
}

void remark_empty(const struct catalogue *catalogue)
{
    const struct selection *selection = &catalogue->converter->unit->input->selection;
    size_t included = 0, callbacks = 0;
    for (unsigned i = 0; i < catalogue->entries->len; i++) {
        const struct entry *entry = catalogue->entries->pdata[i];
        included += entry->kind == C_FUNCTION || selection->callbacks;
        callbacks += entry->kind != C_FUNCTION && (entry->in_input || selection->all);
    }
    if (selection->folders.count) {
        complain("no function is declared under %s", selection->folders.items[0]);
        return;
    }
    g_autoptr(GString) text = g_string_new(included ? "no function is declared in the input itself"
                                                    : "no function is declared in the input");
    if (callbacks)
        g_string_append_printf(
            text, "; --callbacks adds the %zu typedefs and members that point to one", callbacks);
    if (included)
        g_string_append_printf(text, "; --all adds the %zu that it includes", included);
    complain("%s", text->str);
}
