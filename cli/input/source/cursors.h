/* Small conveniences over libclang. */
#ifndef CLI_INPUT_SOURCE_CURSORS_H
#define CLI_INPUT_SOURCE_CURSORS_H

#include <clang-c/Index.h>
#include <glib.h>
#include <stdbool.h>

#define CURSOR_AT(cursors, index) g_array_index(cursors, CXCursor, index)

/* Disposes of the string, and returns a copy for g_free. */
char *take_string(CXString string);

/* What stands for a declaration, a type or a location as the key of a hash table. */
void *cursor_key(CXCursor cursor);
void *type_key(CXType type);
void *location_key(CXSourceLocation location);

/* These return arrays of CXCursor, for g_array_unref. */
GArray *new_cursors(void);
GArray *list_children(CXCursor parent);
GArray *list_fields(CXType record); /* anonymous members included */

/* Each typedef and each definition of a record or enum, outside functions and templates, in the
 * order of the source. */
GArray *list_type_declarations(CXTranslationUnit tree);

bool is_function_declaration(CXCursor cursor); /* methods included */
bool is_record_declaration(CXCursor cursor);
bool is_typedef_declaration(CXCursor cursor);

/* A namespace, or an extern "C". */
bool is_plain_scope(CXCursor cursor);

/* The definition that shows a class's members: of its template, if it is made from one. */
CXCursor written_class(CXCursor record);

/* Canonical and unqualified. */
CXType bare_type(CXType type);

/* The declaration without its body, with macros expanded; for g_free. */
char *print_declaration(CXCursor declaration);

/* Whether the spelling mentions a record or enum that has no name, and so is not source. */
bool spells_unnamed(const char *spelling);

/* Where it lies in a file, or where the macro that made it was used. `file` may be NULL. */
unsigned expansion_offset(CXSourceLocation location, CXFile *file);

/* The spellings of the tokens in a file from one offset to another, for g_ptr_array_unref. */
GPtrArray *list_tokens(CXTranslationUnit tree, CXFile file, unsigned start, unsigned end);

#endif
