/* A subcommand's options as tables, which read its command line and print its help. */
#ifndef CLI_OPTIONS_TABLE_H
#define CLI_OPTIONS_TABLE_H

#include "options/words.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct cli_option;

/* One occurrence of an option. Its strings last as long as the process. */
struct option_use {
    const struct cli_option *option;
    const char *name;         /* as the table spells it; for a pattern, the whole word */
    const char *value;        /* its value or the operand; NULL for a switch */
    const char *const *words; /* the one or two words as they were given */
    size_t word_count;
};

/* Stores the option in `field`. Returns NULL, or a whole usage message for g_free. */
typedef char *option_fn(void *field, const struct option_use *use);

option_fn set_true;   /* bool */
option_fn set_text;   /* const char *: the last value wins */
option_fn set_number; /* uint64_t: a decimal from `least` to `greatest` */
option_fn add_text;   /* struct word_list: every value */
option_fn add_words;  /* struct word_list: every occurrence, as it was spelt */

/* As `names`: a word with no leading dash, `-`, or a negative number. Every table that has such a
 * row is given the word. */
#define OPERAND ""

/* A row. The first three members are positional, and a row without `names` ends a table. Where
 * several rows match a word, the longest name wins, and then the first row. */
struct cli_option {
    /* Separated by blanks. One with `*`, `?` or `[` is a shell pattern. A row named `--` that has
     * a value is given each word that follows; without such a row those words are operands. */
    const char *names;
    /* What --help calls the value of `NAME VALUE`, `--NAME=VALUE` or `-NVALUE`; NULL for none. */
    const char *value;
    const char *help; /* wrapped when printed; NULL leaves the row out of --help */
    option_fn *take;  /* NULL passes over the option */
    size_t offset;    /* of the field, in the table's struct */
    uint64_t least, greatest;
    const char *label; /* shown by --help in place of the names and the value */
    bool separate;     /* there is no form `-NVALUE` */
};

/* Ends a row: {"--json", NULL, "print JSON", INTO(set_true, struct settings, json)} */
#define INTO(function, type, member) .take = (function), .offset = offsetof(type, member)

struct option_group {
    const char *title; /* NULL continues the group before it */
    const struct cli_option *options;
    size_t offset; /* of the table's struct, in the subcommand's settings */
};

enum { OPTION_GROUP_LIMIT = 7 };

struct command_syntax {
    const char *name;
    const char *usage; /* the lines before the options */
    struct option_group groups[OPTION_GROUP_LIMIT];
    const char *footer; /* the lines after them; may be NULL */
    /* If set, it is told of each option that was taken. */
    void (*observe)(void *settings, const struct option_use *use);
};

/* Reads argv[1] onwards into `settings`, expanding each @FILE. Returns true if the subcommand is to
 * run. Otherwise it has printed the help or a usage error, and `*status` is the exit status. */
bool parse_command_line(const struct command_syntax *syntax, void *settings, int argc,
                        char *const *argv, int *status);

/* The same for words from elsewhere, among which --help and @FILE mean nothing. It prints nothing,
 * and returns NULL or a message for g_free. */
char *parse_words(const struct command_syntax *syntax, void *settings,
                  const struct word_list *words);

#endif
