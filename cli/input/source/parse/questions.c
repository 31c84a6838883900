#include "questions.h"

#include "input/text.h"

#include <stdlib.h>
#include <string.h>

/* In a question it stands for the name of the answer, which is this and the question's number. */
#define ANSWER "ccstate_answer_"

void questions_init(struct questions *questions, struct unit *unit)
{
    *questions = (struct questions){
        unit, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL), new_cursors()};
}

void questions_release(struct questions *questions)
{
    g_hash_table_unref(questions->numbers);
    g_array_unref(questions->answers);
}

bool has_new_questions(const struct questions *questions)
{
    return g_hash_table_size(questions->numbers) > questions->answers->len;
}

static enum CXChildVisitResult note_answer(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    GArray *answers = data;
    if (!clang_Location_isFromMainFile(clang_getCursorLocation(cursor)))
        return CXChildVisit_Continue;
    g_autofree char *name = take_string(clang_getCursorSpelling(cursor));
    const size_t number =
        g_str_has_prefix(name, ANSWER) ? strtoul(name + strlen(ANSWER), NULL, 10) : 0;
    if (number && number <= answers->len && !clang_isInvalidDeclaration(cursor))
        CURSOR_AT(answers, number - 1) = cursor;
    return CXChildVisit_Continue;
}

/* An error within a declaration may leave it valid, with another meaning. */
static void drop_faulty_answers(const struct questions *questions)
{
    CXDiagnosticSet diagnostics = clang_getDiagnosticSetFromTU(questions->unit->tree);
    for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(diagnostics); i++) {
        CXDiagnostic diagnostic = clang_getDiagnosticInSet(diagnostics, i);
        if (clang_getDiagnosticSeverity(diagnostic) < CXDiagnostic_Error)
            continue;
        unsigned number = 0;
        g_autofree char *file =
            locate(questions->unit, clang_getDiagnosticLocation(diagnostic), &number, NULL);
        if (strcmp(file, ANSWER) == 0 && number && number <= questions->answers->len)
            CURSOR_AT(questions->answers, number - 1) = clang_getNullCursor();
    }
}

bool answer_questions(struct questions *questions)
{
    struct unit *unit = questions->unit;
    if (!questions->answers->len) {
        add_list(&unit->invocation.arguments, "-fno-access-control -ferror-limit=0");
        g_string_prepend(unit->epilogue,
                         "#pragma pack()\n"
                         "#define CCSTATE_QUOTE(...) #__VA_ARGS__\n"
                         "#define CCSTATE_EXPAND(...) CCSTATE_QUOTE(__VA_ARGS__)\n");
    }
    if (!parse_unit(unit))
        return false;
    g_array_set_size(questions->answers, g_hash_table_size(questions->numbers));
    for (unsigned i = 0; i < questions->answers->len; i++)
        CURSOR_AT(questions->answers, i) = clang_getNullCursor();
    clang_visitChildren(clang_getTranslationUnitCursor(unit->tree), note_answer,
                        questions->answers);
    drop_faulty_answers(questions);
    return true;
}

/* Takes over the text. Returns the declaration that answers it, or a null cursor. */
static CXCursor ask(struct questions *questions, char *text)
{
    g_autofree char *question = g_strdelimit(text, "\r\n", ' ');
    unsigned number = GPOINTER_TO_UINT(g_hash_table_lookup(questions->numbers, question));
    if (number)
        return number <= questions->answers->len ? CURSOR_AT(questions->answers, number - 1)
                                                 : clang_getNullCursor();
    number = g_hash_table_size(questions->numbers) + 1;
    g_autoptr(GString) declaration = g_string_new(question);
    g_autofree char *name = g_strdup_printf(ANSWER "%u", number);
    g_string_replace(declaration, ANSWER, name, 0);
    append_line_directive(questions->unit->epilogue, number, ANSWER);
    g_string_append_printf(questions->unit->epilogue, "%s\n", declaration->str);
    g_hash_table_insert(questions->numbers, g_steal_pointer(&question), GUINT_TO_POINTER(number));
    return clang_getNullCursor();
}

/* NULL unless the answer is a constant of this kind. */
static CXEvalResult evaluate(CXCursor answer, CXEvalResultKind kind)
{
    CXEvalResult result = clang_Cursor_isNull(answer) ? NULL : clang_Cursor_Evaluate(answer);
    if (result && clang_EvalResult_getKind(result) != kind)
        g_clear_pointer(&result, clang_EvalResult_dispose);
    return result;
}

bool ask_number(struct questions *questions, const char *expression, long long *value)
{
    CXEvalResult result =
        evaluate(ask(questions, g_strdup_printf("const long long " ANSWER " = %s;", expression)),
                 CXEval_Int);
    if (!result)
        return false;
    *value = clang_EvalResult_getAsLongLong(result);
    clang_EvalResult_dispose(result);
    return true;
}

bool ask_alignment(struct questions *questions, const char *specifier, uint32_t *align)
{
    const CXCursor answer = ask(
        questions, g_strdup_printf("struct " ANSWER " { %s char ccstate_member; };", specifier));
    const long long value = clang_Type_getAlignOf(clang_getCursorType(answer));
    *align = value > 0 ? (uint32_t)value : 0;
    return value > 0;
}

bool ask_type(struct questions *questions, CXCursor context, const char *text, CXType *type)
{
    GString *question = g_string_new(NULL);
    g_autoptr(GString) name = g_string_new(ANSWER "_inner");
    g_string_printf(question, "typedef %s %s;", text, name->str);
    for (CXCursor scope = context; clang_isDeclaration(scope.kind);
         scope = clang_getCursorSemanticParent(scope)) {
        if (scope.kind != CXCursor_Namespace)
            continue;
        g_autofree char *space = take_string(clang_getCursorSpelling(scope));
        g_autofree char *opening = g_strdup_printf("namespace %s { ", space);
        g_string_append(g_string_prepend(question, opening), " }");
        if (*space)
            g_string_prepend(g_string_prepend(name, "::"), space);
    }
    g_string_append_printf(question, " typedef %s " ANSWER ";", name->str);
    const CXCursor answer = ask(questions, g_string_free(question, false));
    if (clang_Cursor_isNull(answer))
        return false;
    *type = bare_type(clang_getCursorType(answer));
    return true;
}

CXCursor ask_declaration(struct questions *questions, const char *text)
{
    GString *question = g_string_new(text);
    g_string_replace(question, "@", ANSWER, 1);
    return ask(questions, g_string_free(question, false));
}

bool ask_comma_count(struct questions *questions, const char *text, size_t *count)
{
    CXEvalResult result = evaluate(
        ask(questions, g_strdup_printf("const char *" ANSWER " = CCSTATE_EXPAND(%s);", text)),
        CXEval_StrLiteral);
    if (!result)
        return false;
    *count = 0;
    for (const char *next = clang_EvalResult_getAsStr(result); *next; next++)
        *count += *next == ',';
    clang_EvalResult_dispose(result);
    return true;
}
