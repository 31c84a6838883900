/* Numbers strings from 1, equal strings alike. */
#ifndef CLI_OUTLINE_NAMES_H
#define CLI_OUTLINE_NAMES_H

#include <stddef.h>
#include <stdint.h>

/* Zero it first. */
struct names {
    char **texts; /* of number N at N - 1 */
    size_t count;
    size_t capacity;
    uint32_t *slots;
    size_t slot_count;
};

/* 0 if the string has not been added. */
uint32_t find_name(const struct names *names, const char *text, size_t length);

uint32_t add_name(struct names *names, const char *text, size_t length);

/* The same for a string from malloc, which it frees. */
uint32_t adopt_name(struct names *names, char *text);

/* "" for 0. */
const char *name_text(const struct names *names, uint32_t number);

void names_release(struct names *names);

#endif
