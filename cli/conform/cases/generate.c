#include "generate.h"

#include "draw.h"

#include <ccstate/frame.h>

/* The arguments so far. */
struct draft {
    const struct ctype *args[MAX_GENERATED_ARGS];
    size_t count;
};

static void append(struct draft *draft, const struct ctype *type, size_t times)
{
    while (times-- && type && draft->count < MAX_GENERATED_ARGS)
        draft->args[draft->count++] = type;
}

/* Uses up all the registers of one kind, or all but the last few. */
static void fill_registers(struct drawing *drawing, struct draft *draft, ccs_kind kind)
{
    const ccs_target *target = drawing->arena->target;
    ccs_frame frame;
    ccs_frame_describe(target, CCS_CONV_DEFAULT, &frame);
    const size_t general = ccs_regset_count(target, &frame.arguments, CCS_REG_GENERAL);
    const size_t registers = is_integer_kind(kind) && general < 8 ? general : 8;
    append(draft, make_scalar(drawing->arena, kind), registers + 1 - roll_below(&drawing->dice, 5));
}

static void fill_scalable_registers(struct drawing *drawing, struct draft *draft)
{
    struct arena *arena = drawing->arena;
    const bool predicates = one_in(&drawing->dice, 3);
    const struct ctype *element = make_scalar(arena, predicates ? CCS_BOOL : CCS_FLOAT);
    append(draft, make_derived(arena, CCS_SCALABLE, element, predicates ? 1 : 2),
           2 + roll_below(&drawing->dice, 3));
}

static void draw_arguments(struct drawing *drawing, struct draft *draft)
{
    static const ccs_kind small[] = {CCS_INT, CCS_FLOAT, CCS_FLOAT, CCS_DOUBLE, CCS_CHAR};
    struct dice *dice = &drawing->dice;
    if (one_in(dice, 4))
        append(draft, make_scalar(drawing->arena, PICK(dice, small)), 1);
    if (one_in(dice, 3))
        fill_registers(drawing, draft, one_in(dice, 2) ? CCS_INT : CCS_LONG);
    if (one_in(dice, 4))
        fill_registers(drawing, draft, one_in(dice, 4) ? CCS_FLOAT : CCS_DOUBLE);
    if (may_use(drawing, FEATURE_SVE) && one_in(dice, 3))
        fill_scalable_registers(drawing, draft);
    for (size_t left = one_in(dice, 32) ? 0 : 1 + roll_below(dice, 4); left; left--) {
        const struct ctype *type = draw_value(drawing);
        append(draft, type, one_in(dice, 8) ? 2 : 1);
        /* What follows a value shows what it used up, and what it left to be back-filled. */
        if (one_in(dice, 2))
            append(draft, make_scalar(drawing->arena, PICK(dice, small)), 1);
    }
}

static const struct ctype *promote(struct arena *arena, const struct ctype *type)
{
    if (type->kind == CCS_ATOMIC)
        type = type->element;
    const ccs_kind kind = underlying(ccs_type_promoted(type->type))->kind;
    return kind == underlying(type->type)->kind ? type : make_scalar(arena, kind);
}

static ccs_convention draw_convention(struct drawing *drawing, bool variadic)
{
    const uint32_t choice = roll_below(&drawing->dice, 4);
    const enum feature x86 = (variadic ? FEATURE_VARIADIC_SYSV_ABI : FEATURE_SYSV_ABI) + choice % 2;
    if (may_use(drawing, x86))
        return feature_convention(x86);
    const enum feature feature = FEATURE_PCS_AAPCS + choice;
    const bool is_apple =
        ccs_target_describe(drawing->arena->target)->platform == CCS_PLATFORM_APPLE;
    if (!may_use(drawing, feature) || (variadic && (feature == FEATURE_PCS_AAPCS_VFP || is_apple)))
        return CCS_CONV_DEFAULT;
    return feature_convention(feature);
}

static const struct prototype *draw_prototype(struct drawing *drawing)
{
    struct dice *dice = &drawing->dice;
    struct prototype made = {.seed = roll(dice)};
    made.variadic = may_use(drawing, FEATURE_VARIADIC);
    made.unprototyped = !made.variadic && may_use(drawing, FEATURE_UNPROTOTYPED) && one_in(dice, 6);
    made.crowded = one_in(dice, 64);
    made.convention = draw_convention(drawing, made.variadic);
    if (made.convention == CCS_CONV_AARCH64_VECTOR) /* it cannot be an SVE function too */
        drawing->features &= ~(FEATURE_BIT(FEATURE_SVE) | FEATURE_BIT(FEATURE_FIXED_SVE));
    made.result = one_in(dice, 6) ? make_scalar(drawing->arena, CCS_VOID) : draw_value(drawing);

    struct draft draft = {.count = 0};
    draw_arguments(drawing, &draft);
    made.args = draft.args;
    made.arg_count = draft.count;
    made.named_count = made.unprototyped ? 0 : draft.count;
    if (made.variadic && draft.count)
        made.named_count = 1 + roll_below(dice, draft.count);
    for (size_t i = 0; (made.variadic || made.unprototyped) && i < draft.count; i++)
        if (underlying(ccs_type_promoted(draft.args[i]->type))->kind == CCS_BF16 &&
            !may_use(drawing, FEATURE_VARIADIC_BF16))
            return NULL;
    for (size_t i = made.named_count; i < draft.count; i++) {
        if (made.variadic && facts_of(draft.args[i])->scalable &&
            !may_use(drawing, FEATURE_VARIADIC_SVE))
            return NULL;
        draft.args[i] = promote(drawing->arena, draft.args[i]);
    }
    return make_prototype(drawing->arena, made);
}

const struct prototype *generate_prototype(struct arena *arena, feature_set features, uint64_t seed,
                                           uint64_t number)
{
    struct drawing drawing = {.arena = arena, .dice = {seed}};
    drawing.dice.state = roll(&drawing.dice) + number;
    drawing.dice.state = roll(&drawing.dice);
    const struct prototype *prototype = NULL;
    while (!prototype) {
        /* A case that may use only a quarter of the features uses those few often, and together. */
        drawing.features = features & roll(&drawing.dice);
        drawing.features &= roll(&drawing.dice);
        prototype = draw_prototype(&drawing);
    }
    return prototype;
}
