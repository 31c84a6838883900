#include "source.h"

#include "functions.h"
#include "message.h"
#include "parse/diagnostics.h"
#include "parse/guard.h"
#include "parse/missing_types.h"
#include "parse/multiarch.h"
#include "parse/pragmas.h"
#include "parse/respell.h"
#include "types/constants.h"

/* Each reading may raise questions that take another, one for each level of base classes. */
enum { READING_LIMIT = 16 };

/* A body declares nothing to report, and may hold what only GCC accepts. But a pragma in one that
 * is skipped would have no effect. Returns whether the choice changed. */
static bool choose_bodies(struct unit *unit)
{
    const bool before = unit->skips_bodies;
    unit->skips_bodies = (before || (unit->invocation.for_gcc && has_errors(unit))) &&
                         !unit_mentions(unit, "pragma pack");
    return unit->skips_bodies != before;
}

/* Returns whether it changed what libclang is to read. */
static bool correct_input(struct unit *unit)
{
    return (unit->invocation.for_gcc && respell_files_for_gcc(unit)) ||
           supply_missing_types(unit) || choose_bodies(unit);
}

/* Parses it until it is read as the compiler would. False, having printed the errors. */
static bool parse_input(struct unit *unit)
{
    for (int round = 0; round == 0 || (round < READING_LIMIT && correct_input(unit)); round++)
        if (!parse_unit(unit))
            return false;
    return check_architecture(unit) && check_diagnostics(unit) &&
           (!unit->skips_bodies || check_ends(unit)) &&
           (!unit->invocation.for_gcc || check_generated_pragmas(unit));
}

/* `is_last`: no further question will be answered. */
static bool read_once(struct questions *questions, struct declarations *declarations, bool is_last)
{
    struct converter converter;
    converter_init(&converter, questions, declarations);
    find_misjudged_declarations(&converter);
    struct catalogue catalogue;
    catalogue_init(&catalogue, &converter);
    const bool listed = list_functions(&catalogue);
    if (listed && !declarations->count && !questions->unit->input->was_read &&
        (is_last || !has_new_questions(questions)))
        remark_empty(&catalogue);
    catalogue_release(&catalogue);
    converter_release(&converter);
    return listed;
}

static bool read_unit(struct unit *unit, struct declarations *declarations)
{
    struct questions questions;
    questions_init(&questions, unit);
    bool succeeded = read_once(&questions, declarations, false);
    for (int reading = 2; succeeded && has_new_questions(&questions) && reading <= READING_LIMIT;
         reading++) {
        declarations_release(declarations);
        declarations_init(declarations, unit->invocation.target);
        succeeded = answer_questions(&questions) &&
                    read_once(&questions, declarations, reading == READING_LIMIT);
    }
    questions_release(&questions);
    declarations->is_cxx = unit->invocation.is_cxx;
    declarations->prelude = declarations_keep(declarations, write_prelude(unit));
    return succeeded;
}

int read_source(const struct input_options *input, const struct target_options *target_options,
                const ccs_target *target, struct declarations *declarations)
{
    for (size_t i = 0; i < input->file_count; i++)
        if (!load_input_file(&input->files[i]))
            return EXIT_REFUSED;
    guard_begin(input->file_count == 1 ? input->files[0].name : "the input");
    struct unit unit;
    const bool succeeded = unit_init(&unit, input, target_options, target) && parse_input(&unit) &&
                           read_unit(&unit, declarations);
    unit_release(&unit);
    guard_end();
    return succeeded ? EXIT_OK : EXIT_REFUSED;
}
