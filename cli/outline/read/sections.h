/* The directives that choose a section, and what a section's name says. */
#ifndef CLI_OUTLINE_SECTIONS_H
#define CLI_OUTLINE_SECTIONS_H

#include "outline/program.h"

struct section_stack {
    struct section *current, *previous;
    struct section *before_handler_data;
    GPtrArray *pushed; /* in pairs */
};

/* The state at the start of a file. Unref `pushed` at its end. */
struct section_stack first_section(struct program *program);

/* False if the directive has nothing to do with sections. */
bool follow_section(struct program *program, struct section_stack *stack,
                    const struct statement *directive);

/* Sets `shares` on the sections that the compiler named, once the functions are known. */
void find_sharing_sections(const struct program *program);

/* Whether the section is `.text.KIND`, or starts with that and a dot. */
bool is_text_of_kind(const struct section *section, const char *kind);

bool is_execute_only(const struct section *section);
bool is_in_group(const struct section *section);

#endif
