/* The attributes that change a layout or a call. libclang shows that one is there but not its
 * value, which comes from the printed declaration or from parsing the input again. */
#ifndef CLI_INPUT_SOURCE_ATTRIBUTES_H
#define CLI_INPUT_SOURCE_ATTRIBUTES_H

#include "unit.h"

struct cursors {
    CXCursor *items;
    size_t count;
    size_t capacity;
};

void add_cursor(struct cursors *cursors, CXCursor cursor);

/* Appends the fields of a complete record, anonymous members included. */
void list_fields(CXType record, struct cursors *fields);

/* Appends each typedef and each definition of a record or enum, at file scope or within a record,
 * in the order of the source. */
void list_type_declarations(CXTranslationUnit tree, struct cursors *declarations);

/* What a declaration has, including what it inherits from an earlier one. */
struct attribute_marks {
    bool aligned;
    bool packed;
    bool from_pragma; /* perhaps #pragma pack */
    bool other;
};

struct attribute_marks attribute_marks(CXCursor declaration);

/* Whether the declaration itself has this attribute. */
bool has_written_attribute(CXCursor declaration, const char *name);

/* The declaration without its body, with macros expanded; from malloc. */
char *print_declaration(CXCursor declaration);

/* Set `unit`, and zero the rest. Each extra parse happens once, when it is first needed. */
struct attribute_reader {
    struct unit *unit;
    struct pool pool;
    bool alignments_read;
    struct table alignments; /* from an attribute's text to a uint32_t */
    bool packs_read;
    struct table packs;      /* from a record's declaration to a uint32_t */
    struct table file_texts; /* from a CXFile to a pointer to its text */
    bool warnings_read;
    CXSourceLocation *opaque_fields; /* for which Clang dropped transparent_union */
    size_t opaque_count;
    size_t opaque_capacity;
    bool bearers_read;
    struct table bearers; /* the declarations on which transparent_union is written */
};

/* True of an anonymous member under GCC, which heeds only _Alignas before one. */
bool ignores_gnu_attributes(const struct attribute_reader *reader, CXCursor declaration);

/* True under GCC of mode(word) on n32, which to libclang is as wide as a pointer. */
bool has_misread_mode(const struct attribute_reader *reader, CXCursor declaration);

#define MISREAD_MODE "libclang misreads mode(word) for GCC on this ABI; write mode(__word__)"

/* `aligned` or _Alignas on this very declaration, or 0. False if the value cannot be found. */
bool read_alignment(struct attribute_reader *reader, CXCursor declaration, uint32_t *align);

/* The #pragma pack in force at a record's definition, or 0. False if it cannot be found. */
bool read_pack(struct attribute_reader *reader, CXCursor record, uint32_t *pack);

/* Whether a #pragma pack between the record's braces may still hold at the closing one. */
bool changes_pack_inside(struct attribute_reader *reader, CXCursor record);

/* Whether the union was given transparent_union, and Clang dropped it. */
bool lost_transparency(struct attribute_reader *reader, const struct cursors *fields);

/* Whether transparent_union is written on this very union or typedef. */
bool bears_transparency(struct attribute_reader *reader, CXCursor declaration);

void attribute_reader_release(struct attribute_reader *reader);

#endif
