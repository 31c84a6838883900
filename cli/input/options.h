/* The INPUT options of a subcommand. */
#ifndef CLI_INPUT_OPTIONS_H
#define CLI_INPUT_OPTIONS_H

#include "file.h"
#include "options/target.h"
#include "selection.h"

/* Zero it, then set `command`. A reader changes nothing here but `was_read` and the files' cached
 * text, so a copy that is never released may be given other files. */
struct input_options {
    const char *command;      /* the subcommand, for usage errors */
    struct input_file *files; /* each FILE, - and -e, in order */
    size_t file_count;
    struct selection selection;
    struct word_list calls; /* --call */
    bool follow_pointers;   /* fill in the `target` of each pointer's c_type */
    bool keeps_undescribed; /* list the functions of a binary that lack DWARF */
    bool was_read;          /* remarks on the input are made once */
};

/* Fills a struct input_options. Preprocessor flags are in `source_option_table`. */
extern const struct cli_option input_option_table[];

/* Whether any of those options was given. */
bool has_input(const struct input_options *options);

void input_options_release(struct input_options *options);

#endif
