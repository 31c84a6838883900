/* From an ABI's `argument` and `result` to a struct abi. The speed of analysis comes from here:
 * each of the two is compiled once for any group, and again with the constants of a plain integer
 * and of a plain float, so that the compiler folds away the clauses that those cannot meet. */
#ifndef CCS_CC_ENGINE_H
#define CCS_CC_ENGINE_H

#include "cc/place.h"

/* What a group of this form is known to be. */
CCS_INLINE struct group scalar_group(const struct group *group, enum form form, uint32_t marks)
{
    return (struct group){.parts = group->parts,
                          .count = 1,
                          .words = form == FORM_INTEGER ? 1 : group->words,
                          .align = form == FORM_INTEGER ? 1 : group->align,
                          .marks = group->marks & marks,
                          .offset = group->offset,
                          .size = group->size,
                          .class = form == FORM_INTEGER ? CLASS_GENERAL : CLASS_FLOAT,
                          .form = (uint8_t)form,
                          .types = form == FORM_INTEGER ? 1 << CCS_MT_INTEGER : 1 << CCS_MT_FLOAT,
                          .has_one_size = true,
                          .is_in_words = form == FORM_INTEGER || group->words == 1};
}

/* `argument` and `result` are the ABI's own, in a form that is inlined. */
CCS_INLINE ccs_status analyze_call(const ccs_target *target, const ccs_signature *signature,
                                   ccs_call *call, ccs_value *value, ccs_piece *pieces,
                                   size_t capacity, const struct abi *abi, assign_fn *argument,
                                   assign_fn *result)
{
    struct state state;
    reset_state(&state, target, abi, signature->convention, signature->flags);
    ccs_status status = abi->begin(&state);
    if (status == CCS_OK)
        status = set_output(&state, pieces, capacity);
    if (CCS_UNLIKELY(status != CCS_OK))
        return status;
    const unsigned convention = state.convention;
    ccs_summary *summary = &call->summary;
    place_result(&state, result_plan(&state, signature->result), &call->result,
                 &summary->result_registers, result, abi->argument);
    call->args = value;
    call->arg_count = signature->arg_count;

    const ccs_type *const *next = signature->args;
    size_t count = named_count(signature);
    for (enum use use = USE_NAMED;; use = USE_UNNAMED) {
        const size_t index = plan_index(convention, use);
        for (; count; count--, value++, next++) {
            const ccs_type *type = *next;
            if (CCS_UNLIKELY(!type) || CCS_UNLIKELY(type->target != target))
                return check_type(target, type);
            place_argument(&state, type->plans[index], value, argument);
        }
        if (use == USE_UNNAMED)
            break;
        summary->named_stack_size = (uint32_t)state.stack;
        summary->named_registers = state.taken;
        if (CCS_LIKELY(!is_variadic(&state)))
            break;
        count = signature->arg_count - signature->named_count;
    }
    summarize_call(&state, abi, summary);
    call->piece_count = (size_t)(state.next - call->result.pieces) + state.overflow;
    return outcome(&state);
}

/* Defines NAME, which calls the copy of `rules` for a group's form. */
#define DEFINE_ASSIGN(name, rules, marks)                                                          \
    static CCS_NOINLINE CCS_FLATTEN ccs_rule name##_any(struct state *state,                       \
                                                        const struct group *group)                 \
    {                                                                                              \
        return rules(state, group);                                                                \
    }                                                                                              \
    static inline CCS_FLATTEN ccs_rule name(struct state *state, const struct group *group)        \
    {                                                                                              \
        if (CCS_LIKELY(group->form == FORM_INTEGER)) {                                             \
            const struct group integer = scalar_group(group, FORM_INTEGER, marks);                 \
            return rules(state, &integer);                                                         \
        }                                                                                          \
        if (CCS_LIKELY(group->form == FORM_FLOAT)) {                                               \
            const struct group real = scalar_group(group, FORM_FLOAT, marks);                      \
            return rules(state, &real);                                                            \
        }                                                                                          \
        return name##_any(state, group);                                                           \
    }

/* Defines the struct abi NAME. Its members say what the other arguments are. */
#define DEFINE_ABI(name, begin, argument, result, summarize, scalar_marks)                         \
    DEFINE_ASSIGN(name##_argument, argument, scalar_marks)                                         \
    DEFINE_ASSIGN(name##_result, result, scalar_marks)                                             \
    static CCS_FLATTEN ccs_status name##_analyze(                                                  \
        const ccs_target *target, const ccs_signature *signature, ccs_call *call, ccs_value *args, \
        ccs_piece *pieces, size_t capacity)                                                        \
    {                                                                                              \
        return analyze_call(target, signature, call, args, pieces, capacity, &(name),              \
                            name##_argument, name##_result);                                       \
    }                                                                                              \
    const struct abi name = {begin,     name##_argument, name##_result,                            \
                             summarize, scalar_marks,    name##_analyze}

#endif
