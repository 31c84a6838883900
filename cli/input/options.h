/* The INPUT options of a subcommand. */
#ifndef CLI_INPUT_OPTIONS_H
#define CLI_INPUT_OPTIONS_H

#include "file.h"
#include "selection.h"
#include "target_options.h"

/* Zero it, then set `command`. A reader changes nothing here but `was_read` and the files' cached
 * text, so a copy that is never released may be given other files or flags. */
struct input_options {
    const char *command;      /* the subcommand, for usage errors */
    struct input_file *files; /* each FILE, - and -e, in order */
    size_t file_count;
    struct selection selection;
    struct word_list calls;        /* --call */
    struct word_list preprocessor; /* generated C needs these flags too */
    bool follow_pointers;          /* fill in the `target` of each pointer's c_type */
    bool keeps_undescribed;        /* list the functions of a binary that lack DWARF */
    bool was_read;                 /* remarks on the input are made once */
};

/* Fills a struct input_options. Preprocessor flags are in `source_option_table`. */
extern const struct cli_option input_option_table[];

/* Takes FILE, -, -e, --call, --function, --all, preprocessor flags, and `--` with all that follows
 * it. Any word that does not start with a dash is a FILE. */
enum option_result take_input_option(struct input_options *options, int argc, char *const *argv,
                                     int *index);

void add_input_file(struct input_options *options, enum input_kind kind, const char *argument);

/* Whether any of those options was given. */
bool has_input(const struct input_options *options);

void input_options_release(struct input_options *options);

/* The lines of --help that describe these options. */
extern const char input_options_help[];

#endif
