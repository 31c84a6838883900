/* The values of `aligned` and _Alignas. A number is read from the printed declaration. Any other
 * operand is put on a char in a second parse, and the alignment of that is the value. */
#include "attributes.h"

#include "input/call_text.h"
#include "message.h"

#include <stdlib.h>
#include <string.h>

#define PROBE_FILE "ccstate alignments"

/* Clang prints each attribute alone, in one of these forms. */
static const char *const openers[] = {"__attribute__((aligned", "[[gnu::aligned",
                                      "__declspec(align", "_Alignas", "alignas"};

struct specifier {
    const char *start;
    const char *operand; /* from its parenthesis, if it has one */
    const char *end;
};

/* Just past the bracket that closes the first one from `text` on. */
static const char *skip_brackets(const char *text)
{
    for (size_t depth = 0; *text; text++) {
        if (*text == '(' || *text == '[')
            depth++;
        else if ((*text == ')' || *text == ']') && --depth == 0)
            return text + 1;
    }
    return text;
}

/* Moves to the next one in `text`. Start with `end` at `text`. */
static bool next_specifier(const char *text, struct specifier *specifier)
{
    const char *from = specifier->end;
    specifier->start = NULL;
    for (size_t i = 0; i < sizeof openers / sizeof *openers; i++) {
        const char *start = find_word(text, from, openers[i]);
        if (start && (!specifier->start || start < specifier->start))
            *specifier =
                (struct specifier){start, start + strlen(openers[i]), skip_brackets(start)};
    }
    return specifier->start;
}

static bool read_number(const struct specifier *specifier, uint32_t *value)
{
    if (specifier->operand[0] != '(')
        return false;
    char *end = NULL;
    *value = (uint32_t)strtoul(specifier->operand + 1, &end, 10);
    return end > specifier->operand + 1 && end[strspn(end, "UL")] == ')';
}

static char *specifier_text(const struct specifier *specifier)
{
    char *text = must_have(strndup(specifier->start, (size_t)(specifier->end - specifier->start)));
    for (char *line_end = text; (line_end = strchr(line_end, '\n'));)
        *line_end = ' ';
    return text;
}

/* Adds each new specifier that is not a number to `texts`, and to the table with a value of 0. */
static void collect_specifiers(struct attribute_reader *reader, CXCursor declaration,
                               struct word_list *texts)
{
    if (!attribute_marks(declaration).aligned)
        return;
    char *printed = print_declaration(declaration);
    uint32_t number = 0;
    for (struct specifier specifier = {.end = printed}; next_specifier(printed, &specifier);) {
        if (read_number(&specifier, &number))
            continue;
        const char *text = pool_keep(&reader->pool, specifier_text(&specifier));
        if (!table_get(&reader->alignments, text)) {
            table_put(&reader->alignments, text, pool_allocate(&reader->pool, 1, sizeof number));
            word_list_add(texts, text);
        }
    }
    free(printed);
}

/* Line N of PROBE_FILE probes the Nth text. */
static char *write_probes(const struct word_list *texts)
{
    char *probes = NULL;
    size_t length = 0;
    FILE *stream = must_have(open_memstream(&probes, &length));
    fputs("#pragma pack()\n#line 1 \"" PROBE_FILE "\"\n", stream);
    for (size_t i = 0; i < texts->count; i++)
        fprintf(stream, "struct ccstate_alignment_%zu { %s char ccstate_probe; };\n", i,
                texts->items[i]);
    return must_have(fclose(stream) == 0 ? probes : NULL);
}

/* Sets the value of the probe at `location`, if there is one. */
static void answer(struct attribute_reader *reader, const struct word_list *texts,
                   CXSourceLocation location, long long align)
{
    unsigned line = 0;
    char *file = locate(reader->unit, location, &line, NULL);
    if (strcmp(file, PROBE_FILE) == 0 && line && line <= texts->count) {
        uint32_t *value = table_get(&reader->alignments, texts->items[line - 1]);
        *value = align > 0 ? (uint32_t)align : 0;
    }
    free(file);
}

static void run_probes(struct attribute_reader *reader, const struct word_list *texts)
{
    static const char *const flags[] = {"-w", "-ferror-limit=0"};
    char *probes = write_probes(texts);
    CXTranslationUnit tree =
        parse_variant(reader->unit, flags, sizeof flags / sizeof *flags, probes);
    free(probes);
    if (!tree)
        return;
    struct cursors declarations = {0};
    list_type_declarations(tree, &declarations);
    for (size_t i = 0; i < declarations.count; i++) {
        const CXSourceLocation location = clang_getCursorLocation(declarations.items[i]);
        if (clang_Location_isFromMainFile(location) &&
            clang_getCursorSemanticParent(declarations.items[i]).kind == CXCursor_TranslationUnit)
            answer(reader, texts, location,
                   clang_Type_getAlignOf(clang_getCursorType(declarations.items[i])));
    }
    CXDiagnosticSet errors = clang_getDiagnosticSetFromTU(tree);
    for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(errors); i++)
        answer(reader, texts, clang_getDiagnosticLocation(clang_getDiagnosticInSet(errors, i)), 0);
    free(declarations.items);
    clang_disposeTranslationUnit(tree);
}

static void read_all_alignments(struct attribute_reader *reader)
{
    reader->alignments_read = true;
    reader->alignments.by_text = true;
    struct cursors declarations = {0};
    list_type_declarations(reader->unit->tree, &declarations);
    for (size_t i = 0, count = declarations.count; i < count; i++)
        if (declarations.items[i].kind != CXCursor_TypedefDecl)
            list_fields(clang_getCursorType(declarations.items[i]), &declarations);
    struct word_list texts = {0};
    for (size_t i = 0; i < declarations.count; i++)
        collect_specifiers(reader, declarations.items[i], &texts);
    run_probes(reader, &texts);
    free(texts.items);
    free(declarations.items);
}

static bool evaluate(struct attribute_reader *reader, const struct specifier *specifier,
                     uint32_t *value)
{
    if (read_number(specifier, value))
        return true;
    const ccs_target_info *target = reader->unit->target;
    if (specifier->operand[0] != '(' && target->compiler == CCS_COMPILER_GCC) {
        /* A bare `aligned` means two words to GCC. To Clang it means 16 on MIPS o32 too. */
        *value = 2 * target->register_size;
        return true;
    }
    if (!reader->alignments_read)
        read_all_alignments(reader);
    char *text = specifier_text(specifier);
    const uint32_t *probed = table_get(&reader->alignments, text);
    free(text);
    *value = probed ? *probed : 0;
    return *value != 0;
}

bool read_alignment(struct attribute_reader *reader, CXCursor declaration, uint32_t *align)
{
    /* Of several on a type, GCC keeps the last. Otherwise the largest holds. */
    const bool last_wins = reader->unit->target->compiler == CCS_COMPILER_GCC &&
                           declaration.kind != CXCursor_FieldDecl;
    char *printed = print_declaration(declaration);
    bool known = true;
    *align = 0;
    for (struct specifier specifier = {.end = printed};
         known && next_specifier(printed, &specifier);) {
        if (strstr(specifier.start, "__attribute__") == specifier.start &&
            ignores_gnu_attributes(reader, declaration))
            continue;
        uint32_t value = 0;
        known = evaluate(reader, &specifier, &value);
        if (last_wins || value > *align)
            *align = value;
    }
    free(printed);
    return known;
}
