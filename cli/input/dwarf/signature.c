/* DWARF may stand for several declarations, compiled with several sets of flags. A function has an
 * answer if all those that its parameters' locations allow give the same places. */
#include "signature.h"

#include "locations.h"
#include "spelling.h"
#include "targets/family.h"

#include <string.h>

/* The types of a prototype on one target; the result is the last. */
struct typed {
    const ccs_target *target;
    const struct dwarf_type **types;
    size_t reading_count;
    const char *doubt;
    bool has_vector;
    char *error;
};

/* One reading, placed. */
struct trial {
    const ccs_type **types;
    ccs_signature signature;
    ccs_status status;
    ccs_call call;
    ccs_value *args;
    ccs_piece *pieces;
};

static Dwarf_Die *value_die(struct dwarf_prototype *prototype, size_t index)
{
    return index < prototype->parameters->len
               ? &g_array_index(prototype->parameters, struct dwarf_parameter, index).declared
               : &prototype->result;
}

static struct typed convert_prototype(struct dwarf_converter *converter,
                                      struct dwarf_prototype *prototype)
{
    const size_t count = prototype->parameters->len;
    struct typed typed = {converter->target, g_new0(const struct dwarf_type *, count + 1),
                          .reading_count = 1};
    for (size_t i = 0; i <= count && !typed.error; i++) {
        const struct dwarf_type *type = typed.types[i] =
            convert_die(converter, die_reference(value_die(prototype, i), DW_AT_type));
        if (type->error && i == count)
            typed.error = g_strconcat("result: ", type->error, NULL);
        else if (!type->readings.count && i < count)
            typed.error = g_strdup_printf("argument %zu: %s", i + 1,
                                          type->error ? type->error : "its type is missing");
        typed.reading_count = MAX(typed.reading_count, type->readings.count);
        typed.doubt = typed.doubt ? typed.doubt : type->doubt;
        typed.has_vector |= type->has_vector;
    }
    return typed;
}

static void typed_release(struct typed *typed)
{
    g_free(typed->types);
    g_free(typed->error);
}

static struct trial try_reading(const struct dwarf_prototype *prototype, const struct typed *typed,
                                size_t reading)
{
    const size_t count = prototype->parameters->len;
    struct trial trial = {.types = g_new(const ccs_type *, count + 1),
                          .args = g_new(ccs_value, count)};
    for (size_t i = 0; i <= count; i++) {
        const struct dwarf_type *type = typed->types[i];
        trial.types[i] = type && type->readings.count ? reading_of(type, reading)
                                                      : ccs_type_scalar(typed->target, CCS_VOID);
        if (prototype->is_old_style && i < count)
            trial.types[i] = ccs_type_promoted(trial.types[i]);
    }
    trial.signature = (ccs_signature){.result = trial.types[count],
                                      .args = trial.types,
                                      .arg_count = count,
                                      .named_count = count,
                                      .flags = prototype->flags,
                                      .convention = prototype->convention};
    trial.status = ccs_analyze(typed->target, &trial.signature, &trial.call, trial.args, NULL, 0);
    if (trial.status == CCS_ERR_NO_ROOM) {
        trial.pieces = g_new(ccs_piece, trial.call.piece_count);
        trial.status = ccs_analyze(typed->target, &trial.signature, &trial.call, trial.args,
                                   trial.pieces, trial.call.piece_count);
    }
    return trial;
}

static void trial_release(struct trial *trial)
{
    g_free(trial->types);
    g_free(trial->args);
    g_free(trial->pieces);
}

static bool same_places(const ccs_value *first, const ccs_value *second)
{
    bool same = first->pass == second->pass && first->piece_count == second->piece_count;
    for (uint32_t i = 0; same && i < first->piece_count; i++) {
        const ccs_piece *left = &first->pieces[i], *right = &second->pieces[i];
        same = left->offset == right->offset && left->shift == right->shift &&
               left->stack_offset == right->stack_offset && left->extend == right->extend &&
               left->reg.reg_class == right->reg.reg_class && left->reg.number == right->reg.number;
    }
    return same;
}

static bool same_outcome(const struct trial *first, const struct trial *second)
{
    if (first->status != CCS_OK || second->status != CCS_OK)
        return first->status == second->status;
    bool same = same_places(&first->call.result, &second->call.result);
    for (size_t i = 0; same && i < first->call.arg_count; i++)
        same = same_places(&first->args[i], &second->args[i]);
    return same;
}

struct search {
    struct dwarf_prototype *prototype;
    const GArray *locations;
    struct trial answer;            /* the first that no location contradicts */
    const struct unit_target *from; /* its target, or NULL while there is none */
    char *contradiction;            /* of the first that one does */
    char *error;
};

static void try_readings(struct search *search, struct unit_target *target,
                         const struct typed *typed)
{
    for (size_t reading = 0; reading < typed->reading_count && !search->error; reading++) {
        struct trial trial = try_reading(search->prototype, typed, reading);
        char *contradiction =
            trial.status == CCS_OK
                ? find_contradiction(search->locations, typed->target, &trial.call)
                : NULL;
        if (contradiction && !search->contradiction) {
            search->contradiction = contradiction;
        } else if (contradiction) {
            g_free(contradiction);
        } else if (!search->from) {
            search->answer = trial;
            search->from = target;
            continue;
        } else if (!same_outcome(&trial, &search->answer)) {
            search->error =
                search->from == target
                    ? g_strconcat(typed->doubt,
                                  ", and its places depend on a part of the "
                                  "declaration that DWARF leaves out",
                                  NULL)
                    : g_strdup_printf("DWARF does not say whether it was compiled as with '%s', "
                                      "which would move a vector; give the flags that it had",
                                      target->options);
        }
        trial_release(&trial);
    }
}

static void find_answer(struct search *search, const GPtrArray *targets)
{
    bool has_vector = true;
    for (guint i = 0; i < targets->len && has_vector && !search->error; i++) {
        struct unit_target *target = targets->pdata[i];
        if (target->error) {
            search->error = g_strdup(target->error);
            return;
        }
        struct typed typed = convert_prototype(&target->converter, search->prototype);
        if (typed.error)
            search->error = g_strdup(typed.error);
        else
            try_readings(search, target, &typed);
        has_vector = typed.has_vector;
        typed_release(&typed);
    }
    if (!search->error && !search->from)
        search->error = g_strconcat(search->contradiction,
                                    ", which its declaration there does not explain: DWARF leaves "
                                    "out packing, unnamed bit-fields and some attributes",
                                    NULL);
}

static void fill_function(struct dwarf_converter *converter, struct dwarf_prototype *prototype,
                          const struct typed *typed, struct trial *trial,
                          struct c_function *function)
{
    const size_t count = prototype->parameters->len;
    struct c_value *values = declarations_allocate(converter->storage, count + 1, sizeof *values);
    for (size_t i = 0; i <= count; i++) {
        Dwarf_Die *die = value_die(prototype, i);
        const char *name = i < count ? die_string(die, DW_AT_name) : NULL;
        if (i == 0 && prototype->flags & CCS_METHOD && count)
            name = "this";
        g_autofree char *spelling = spell_die(converter->index, die_reference(die, DW_AT_type));
        values[i] = (struct c_value){.name = name ? name : "",
                                     .spelling = declarations_intern(converter->storage, spelling),
                                     .type = typed->types[i]->model};
    }
    function->args = values;
    function->result = values[count];
    function->signature = trial->signature;
    function->no_prototype =
        prototype->is_old_style && dwarf_tag(&prototype->die) != DW_TAG_subprogram;
    declarations_keep(converter->storage, g_steal_pointer(&trial->types));
}

/* A report has one target, which must give the answer too. */
static void report_answer(struct search *search, struct dwarf_converter *converter,
                          struct c_function *function)
{
    struct typed typed = convert_prototype(converter, search->prototype);
    for (size_t reading = 0; reading < typed.reading_count && !typed.error && !function->args;
         reading++) {
        struct trial trial = try_reading(search->prototype, &typed, reading);
        if (same_outcome(&trial, &search->answer))
            fill_function(converter, search->prototype, &typed, &trial, function);
        trial_release(&trial);
    }
    if (!function->args)
        search->error = g_strdup_printf("it was compiled as with '%s', which gives it other places "
                                        "than this report's options; give those",
                                        search->from->options);
    typed_release(&typed);
}

void read_dwarf_signature(struct unit_targets *targets, Dwarf_Die die, uint64_t entry,
                          struct c_function *function)
{
    struct dwarf_converter *converter = &targets->reported->converter;
    struct dwarf_prototype prototype = read_dwarf_prototype(converter->index, die);
    /* DWARF has void even where the C++ ABI returns `this`. */
    const struct source_dialect *dialect = family_of(converter->target)->dialect;
    if (prototype.is_structor && dialect && dialect->structors_return_this &&
        dialect->structors_return_this(ccs_target_describe(converter->target)))
        prototype.result = *value_die(&prototype, 0);
    g_autoptr(GArray) locations =
        read_locations(targets->binary, converter->target, &prototype, entry);
    struct search search = {&prototype, locations, .error = g_strdup(prototype.error)};
    find_answer(&search, targets_of_unit(targets, prototype.unit));
    if (!search.error && search.from)
        report_answer(&search, converter, function);
    if (search.error)
        function->error = declarations_keep(converter->storage, search.error);
    trial_release(&search.answer);
    g_free(search.contradiction);
    dwarf_prototype_release(&prototype);
}
