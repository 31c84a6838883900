/* From an analysed call to its IR values, and their text. */
#include "llvm/signature.h"

#include "base/memory.h"
#include "cc/stepper.h"

#include <inttypes.h>

struct owner {
    ccs_llvm_signature signature;
    struct arena arena;
};

static void lower_value(struct llvm_lowering *lowering, const struct llvm_family *family,
                        const ccs_type *type, const struct plan *plan, const ccs_value *placed)
{
    lowering->declared = type;
    lowering->written = passed_type(type, lowering->is_result);
    lowering->type = classified_type(lowering->written);
    lowering->plan = plan;
    lowering->placed = placed;
    lowering->temporary->align = type->info.align;
    lowering->temporary->is_object = type->traits.is_nontrivial;
    for (uint32_t i = 0; i < placed->piece_count; i++)
        if (placed->pieces[i].machine_type == CCS_MT_SCALABLE ||
            placed->pieces[i].machine_type == CCS_MT_PREDICATE)
            ccs__llvm_fail(lowering->builder, CCS_ERR_UNSUPPORTED);
    if (placed->scalable)
        ccs__llvm_fail(lowering->builder, CCS_ERR_UNSUPPORTED);
    if (!lowering->builder->status && type->info.kind != CCS_VOID)
        family->lower(lowering);
}

/* The analysis refuses some floats, vectors and atomics that Clang leaves to the back end. Their IR
 * needs no places, so a pointer stands in. */
static const ccs_type *placeable(const ccs_type *type, const struct plan *plan)
{
    const ccs_kind kind = type->bare->info.kind;
    const bool is_unmodelled =
        (plan->status == CCS_ERR_UNSUPPORTED || plan->status == CCS_ERR_CONVERTED) &&
        !plan->part_count;
    return is_unmodelled && (is_float(type->bare) || kind == CCS_VECTOR || kind == CCS_ATOMIC)
               ? type->target->scalars[CCS_POINTER]
               : type;
}

static bool is_unnamed_at(const ccs_signature *signature, size_t index)
{
    return (signature->flags & CCS_VARIADIC) && index >= signature->named_count;
}

static ccs_status analyze(struct builder *builder, const struct state *state,
                          ccs_signature signature, ccs_call *call)
{
    const size_t count = signature.arg_count;
    const ccs_type **types = (const ccs_type **)ccs__llvm_allocate(builder, count, sizeof *types);
    ccs_value *args = ccs__llvm_allocate(builder, count, sizeof *args);
    if (!args)
        return CCS_ERR_NO_MEMORY;
    for (size_t i = 0; signature.args && i < count; i++) {
        const ccs_type *type = signature.args[i];
        types[i] =
            type ? placeable(type, argument_plan(state, type, is_unnamed_at(&signature, i))) : NULL;
    }
    signature.args = types;
    if (signature.result)
        signature.result = placeable(signature.result, result_plan(state, signature.result));
    const ccs_status status = ccs_analyze(state->target, &signature, call, args, NULL, 0);
    if (status != CCS_ERR_NO_ROOM)
        return status;
    ccs_piece *pieces = ccs__llvm_allocate(builder, call->piece_count, sizeof *pieces);
    return pieces ? ccs_analyze(state->target, &signature, call, args, pieces, call->piece_count)
                  : CCS_ERR_NO_MEMORY;
}

static void lower_call(struct llvm_lowering *lowering, const struct llvm_family *family,
                       const struct state *state, const ccs_signature *signature,
                       const ccs_call *call, ccs_llvm_signature *lowered)
{
    const size_t count = signature->arg_count;
    ccs_llvm_temporary *temporaries =
        ccs__llvm_allocate(lowering->builder, count + 1, sizeof *temporaries);
    if (!temporaries)
        return;
    lowered->temporaries = temporaries;
    lowered->temporary_count = count + 1;

    lowering->is_result = true;
    lowering->temporary = &temporaries[lowering->index = count];
    lower_value(lowering, family, signature->result, result_plan(state, signature->result),
                &call->result);
    lowering->is_result = false;
    lowered->named_count = lowering->params.count;
    const bool has_sret = lowered->named_count != 0;
    for (size_t i = 0; i < count; i++) {
        const ccs_type *type = signature->args[i];
        lowering->is_unnamed = is_unnamed_at(signature, i);
        lowering->temporary = &temporaries[lowering->index = i];
        lower_value(lowering, family, type, argument_plan(state, type, lowering->is_unnamed),
                    &call->args[i]);
        if (!lowering->is_unnamed)
            lowered->named_count = lowering->params.count;
    }
    if (has_sret && has_this_first(state) && lowering->params.count > 1) {
        const void *sret = lowering->params.items[0];
        lowering->params.items[0] = lowering->params.items[1];
        lowering->params.items[1] = sret;
    }
}

/* With a space before each. */
static const char *attribute_text(struct builder *builder, const ccs_llvm_value *value)
{
    const uint32_t set = value->attributes;
    const char *text = ccs__llvm_format(builder, "%s%s%s", set & CCS_LLVM_INREG ? " inreg" : "",
                                        set & CCS_LLVM_SIGNEXT ? " signext" : "",
                                        set & CCS_LLVM_ZEROEXT ? " zeroext" : "");
    if (value->pointee)
        text = ccs__llvm_format(builder, "%s %s(%s) align %" PRIu32, text,
                                set & CCS_LLVM_SRET ? "sret" : "byval", value->pointee->text,
                                value->align);
    if (value->stack_align)
        text = ccs__llvm_format(builder, "%s alignstack(%" PRIu32 ")", text, value->stack_align);
    return text;
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than the type that was made */
static void list_named_types(struct builder *builder, struct pointer_list *list,
                             const ccs_llvm_type *type)
{
    const uint64_t count = type->kind == CCS_LLVM_STRUCT ? type->count : type->members != NULL;
    for (uint64_t i = 0; i < count; i++)
        list_named_types(builder, list, type->members[i]);
    bool is_new = type->definition;
    for (size_t i = 0; is_new && i < list->count && ccs__llvm_step(builder, 0); i++)
        is_new = strcmp(((const ccs_llvm_type *)list->items[i])->text, type->text) != 0;
    if (is_new)
        ccs__llvm_append(builder, list, type);
}

static void spell_values(struct builder *builder, const struct pointer_list *values)
{
    for (size_t i = 0; i < values->count; i++) {
        ccs_llvm_value *value = (ccs_llvm_value *)values->items[i];
        value->text =
            ccs__llvm_format(builder, "%s%s", value->type->text, attribute_text(builder, value));
    }
}

static void spell(struct builder *builder, const char *convention, ccs_llvm_signature *lowered)
{
    const char *attributes =
        lowered->result_count ? attribute_text(builder, *lowered->results) : "";
    const char *head = ccs__llvm_format(builder, "%s%s %s", convention ? convention : "",
                                        attributes, lowered->result_type->text);
    lowered->head = head + (*head == ' ');

    struct pointer_list parameters = {0}, types = {0};
    for (size_t i = 0; i < lowered->param_count && i < lowered->named_count; i++) {
        ccs__llvm_append(builder, &parameters, lowered->params[i]->text);
        ccs__llvm_append(builder, &types, lowered->params[i]->type->text);
    }
    if (lowered->is_variadic) {
        ccs__llvm_append(builder, &parameters, "...");
        ccs__llvm_append(builder, &types, "...");
    }
    lowered->parameters = ccs__llvm_format(builder, "(%s)", ccs__llvm_join(builder, &parameters));
    lowered->types = ccs__llvm_format(builder, "(%s)", ccs__llvm_join(builder, &types));
}

static void build(struct builder *builder, const struct llvm_family *family,
                  const ccs_target *target, const ccs_signature *signature,
                  ccs_llvm_signature *lowered)
{
    ccs_state start;
    const ccs_state_options options = {.flags = signature->flags,
                                       .convention = signature->convention};
    ccs__llvm_fail(builder, ccs_state_init(&start, target, &options));
    const struct state *state = &stepper_of(&start)->state;
    ccs_call call;
    const ccs_status status = analyze(builder, state, *signature, &call);
    if (status != CCS_OK) {
        ccs__llvm_fail(builder, status);
        return;
    }
    struct llvm_lowering lowering = {
        .builder = builder, .target = target, .summary = &call.summary};
    lowered->is_variadic = signature->flags & CCS_VARIADIC;
    lower_call(&lowering, family, state, signature, &call, lowered);
    if (!lowering.result_type && lowering.results.count > 1)
        ccs__llvm_wrap_results(&lowering, false);
    spell_values(builder, &lowering.params);
    spell_values(builder, &lowering.results);
    if (builder->status)
        return;

    lowered->params = (const ccs_llvm_value *const *)lowering.params.items;
    lowered->param_count = lowering.params.count;
    lowered->results = (const ccs_llvm_value *const *)lowering.results.items;
    lowered->result_count = lowering.results.count;
    lowered->result_type = lowering.result_type    ? lowering.result_type
                           : lowered->result_count ? lowered->results[0]->type
                                                   : ccs__llvm_void();
    struct pointer_list named_types = {0};
    list_named_types(builder, &named_types, lowered->result_type);
    for (size_t i = 0; i < lowered->param_count; i++)
        list_named_types(builder, &named_types, lowered->params[i]->type);
    lowered->named_types = (const ccs_llvm_type *const *)named_types.items;
    lowered->named_type_count = named_types.count;
    const bool is_named = signature->convention != CCS_CONV_DEFAULT && family->convention;
    spell(builder,
          is_named ? family->convention(target, signature->convention, &lowered->convention) : NULL,
          lowered);
}

ccs_status ccs__llvm_lower(const struct llvm_family *family, const ccs_target *target,
                           const ccs_signature *signature, const ccs_allocator *allocator,
                           ccs_llvm_signature **lowered)
{
    struct builder builder = {.vector_align_limit = target->model.vector_align_limit};
    if (ccs__allocator_init(&builder.arena.allocator, allocator) != CCS_OK)
        return CCS_ERR_INVALID;
    struct owner *owner = ccs__llvm_allocate(&builder, 1, sizeof *owner);
    if (!owner)
        return CCS_ERR_NO_MEMORY;
    build(&builder, family, target, signature, &owner->signature);
    owner->arena = builder.arena;
    if (builder.status)
        ccs_llvm_signature_free(&owner->signature);
    else
        *lowered = &owner->signature;
    return builder.status;
}

void ccs_llvm_signature_free(ccs_llvm_signature *lowered)
{
    if (lowered)
        ccs__arena_free(&((struct owner *)lowered)->arena);
}
