/* The C front end: from the INPUT options of a subcommand to signatures for one target. */
#ifndef CLI_FRONT_FRONT_H
#define CLI_FRONT_FRONT_H

#include "target_options.h"

#include <ccstate/call.h>

/* Strings borrowed from argv. */
struct words {
    const char **items;
    size_t count;
    size_t capacity;
};

/* Zero it, then set `command`. */
struct input_options {
    const char *command;       /* the subcommand, for usage errors */
    struct words calls;        /* --call */
    struct words names;        /* --function */
    struct words preprocessor; /* generated C needs these flags too */
    bool all;
    bool was_read;          /* remarks on the input are made once */
    struct source *sources; /* each FILE, - and -e, in order */
    size_t source_count;
    size_t source_capacity;
};

/* Takes FILE, -, -e, --call, --function, --all, preprocessor flags, and `--` with all that follows
 * it. Any word that does not start with a dash is a FILE. */
enum option_result take_input_option(struct input_options *options, int argc, char *const *argv,
                                     int *index);

/* Whether any of those options was given. */
bool has_input(const struct input_options *options);

void input_options_release(struct input_options *options);

/* The lines of --help that describe these options. */
extern const char input_options_help[];

/* An argument or a result. */
struct c_value {
    const char *name;     /* "" if it has none */
    const char *spelling; /* of the type, for people */

    /* An unqualified type that travels the same way, for `__typeof__(CODE)` in C that follows the
     * prelude. Every plain pointer is "void *". NULL for a struct or union that has no name. */
    const char *code;
};

struct c_function {
    const char *name;
    const char *file; /* of the declaration; "--call" or "--function" if there is none */
    unsigned line;
    const char *call;     /* the text of --call, or NULL for the declaration itself */
    unsigned call_number; /* N for the Nth --call of this name, from 1; otherwise 0 */

    /* Why there is no signature, without file and line; it has not been printed. If it is set,
     * the members below mean nothing. ccs_analyze may still refuse a signature. */
    const char *error;

    ccs_signature signature; /* variadic operands are promoted, here and in `args` */
    struct c_value result;
    const struct c_value *args; /* `signature.arg_count` of them */
    bool no_prototype;          /* declared as `int f();` */
};

struct declarations {
    const struct c_function *functions; /* in order of declaration, then each --call in order */
    size_t count;

    /* C that declares all of the input again, from any directory: #include lines, and the text
     * of - and -e, whose own `#include "x.h"` needs -iquote for the current one. */
    const char *prelude;

    struct front_storage *storage; /* owns all of the above, types included */
};

/* Parses the input for `target`, which open_target made from `target_options` and which must
 * outlive the result. It may be called again for another target. Returns an exit status, having
 * printed the cause of any other than EXIT_OK: no input, an unreadable file or an error in the C.
 * An empty list is EXIT_OK, and is remarked on standard error. Release the result either way. */
int read_declarations(struct input_options *input, const struct target_options *target_options,
                      const ccs_target *target, struct declarations *declarations);

void declarations_release(struct declarations *declarations);

/* The name of a field of a struct or union among these declarations; "" if it has none. */
const char *field_name(const struct declarations *declarations, const ccs_type *record,
                       size_t index);

/* Prints "ccstate: FILE:LINE: NAME: MESSAGE". */
void complain_about(const struct c_function *function, const char *message);

#endif
