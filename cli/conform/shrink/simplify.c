#include "simplify.h"

/* What a scalar may be replaced with, the plainest first. */
static const ccs_kind plain_kinds[] = {CCS_INT,   CCS_FLOAT, CCS_DOUBLE, CCS_CHAR,
                                       CCS_SHORT, CCS_LLONG, CCS_INT128};

static uint64_t type_weight(const struct ctype *type)
{
    if (type->kind < CCS_BITINT) {
        size_t rank = 0;
        while (rank < G_N_ELEMENTS(plain_kinds) && plain_kinds[rank] != type->kind)
            rank++;
        return type->kind == CCS_VOID ? 0 : type->is_enum || type->code ? 20 : 10 + rank;
    }
    uint64_t weight = 20 + (type->element ? type_weight(type->element) : 0);
    weight += (uint64_t)(type->flags != 0) + (type->pack != 0) + (type->align != 0) +
              (type->kind == CCS_UNION);
    if (!is_record_kind(type->kind))
        return weight + (type->count == CCS_FLEXIBLE ? 3 : type->count ? type->count : 2);
    for (const struct member *member = type->members; member != type->members + type->count;
         member++)
        weight += type_weight(member->type) + member->flags + (member->align != 0);
    return weight;
}

uint64_t prototype_weight(const struct prototype *prototype)
{
    uint64_t weight =
        (prototype->variadic ? 1 + prototype->arg_count - prototype->named_count : 0) +
        prototype->unprototyped + prototype->crowded + (prototype->convention != 0);
    for (size_t i = 0; i <= prototype->arg_count; i++)
        weight += type_weight(value_type(prototype, i));
    return weight;
}

struct types {
    struct arena *arena;
    uint64_t weight; /* that each must stay below */
    GPtrArray *list;
};

static void offer_type(struct types *types, const struct ctype *type)
{
    if (type && type_weight(type) < types->weight)
        g_ptr_array_add(types->list, (gpointer)type);
}

#define OFFER_CHANGED(types, type, field, value)                                                   \
    do {                                                                                           \
        struct ctype changed = *(type);                                                            \
        changed.field = (value);                                                                   \
        offer_type(types, make_type((types)->arena, changed));                                     \
    } while (0)

/* With no `member`, the record loses the one at `index`. */
static void offer_member(struct types *types, const struct ctype *record, size_t index,
                         const struct member *member)
{
    struct ctype changed = *record;
    struct member *members =
        arena_copy(types->arena, record->members, (size_t)record->count, sizeof *members);
    if (member)
        members[index] = *member;
    else
        memmove(members + index, members + index + 1,
                ((size_t)--changed.count - index) * sizeof *members);
    changed.members = members;
    if (changed.count) /* an empty struct is no plainer, and needs an extension */
        offer_type(types, make_type(types->arena, changed));
}

static GPtrArray *simpler_types(struct arena *arena, const struct ctype *type);

static void simplify_member(struct types *types, const struct ctype *record, size_t index)
{
    const struct member *old = &record->members[index];
    struct member member = *old;
    member.align = 0;
    offer_member(types, record, index, &member);
    member = *old;
    member.flags &= ~(uint32_t)CCS_FIELD_PACKED;
    offer_member(types, record, index, &member);
    member = (struct member){
        .type = old->type, .flags = old->flags & CCS_FIELD_PACKED, .align = old->align};
    offer_member(types, record, index, &member);
    g_autoptr(GPtrArray) inner = simpler_types(types->arena, old->type);
    for (size_t i = 0; i < inner->len; i++) {
        member = *old;
        member.type = inner->pdata[i];
        offer_member(types, record, index, &member);
    }
}

static void simplify_record(struct types *types, const struct ctype *record)
{
    for (size_t i = 0; i < record->count; i++)
        offer_type(types, record->members[i].type);
    for (size_t i = 0; i < record->count; i++)
        offer_member(types, record, i, NULL);
    OFFER_CHANGED(types, record, flags, 0);
    OFFER_CHANGED(types, record, pack, 0);
    OFFER_CHANGED(types, record, align, 0);
    if (!(record->flags & CCS_RECORD_TRANSPARENT))
        OFFER_CHANGED(types, record, kind, CCS_STRUCT);
    for (size_t i = 0; i < record->count; i++)
        simplify_member(types, record, i);
}

static void simplify_derived(struct types *types, const struct ctype *type)
{
    offer_type(types, type->element);
    if (type->count) {
        OFFER_CHANGED(types, type, count, 1);
        if (type->count > 3 && type->count != CCS_FLEXIBLE)
            OFFER_CHANGED(types, type, count, type->count / 2);
    }
    if (type->kind == CCS_SCALABLE)
        return;
    g_autoptr(GPtrArray) inner = simpler_types(types->arena, type->element);
    for (size_t i = 0; i < inner->len; i++)
        OFFER_CHANGED(types, type, element, inner->pdata[i]);
}

static GPtrArray *simpler_types(struct arena *arena, const struct ctype *type)
{
    struct types types = {.arena = arena, .weight = type_weight(type), .list = g_ptr_array_new()};
    const ccs_type_info *info = facts_of(type);
    for (size_t i = 0; i < G_N_ELEMENTS(plain_kinds); i++) {
        const struct ctype *plain = make_scalar(arena, plain_kinds[i]);
        const bool is_float = is_float_kind(plain_kinds[i]);
        if (plain && (i == 0 || (is_float && is_float_kind(info->kind)) ||
                      (!is_float && facts_of(plain)->size == info->size)))
            offer_type(&types, plain);
    }
    if (is_record_kind(type->kind))
        simplify_record(&types, type);
    else if (type->element)
        simplify_derived(&types, type);
    return types.list;
}

struct simplifier {
    struct arena *arena;
    const struct prototype *prototype;
    uint64_t weight;
    GPtrArray *candidates;
};

static void offer(struct simplifier *simplifier, struct prototype changed)
{
    const struct prototype *made = make_prototype(simplifier->arena, changed);
    if (made && prototype_weight(made) < simplifier->weight)
        g_ptr_array_add(simplifier->candidates, (gpointer)made);
}

/* The prototype without the arguments from `first` up to `end`. */
static struct prototype cut(struct arena *arena, struct prototype prototype, size_t first,
                            size_t end)
{
    const struct ctype **args = arena_allocate(arena, prototype.arg_count, sizeof *args);
    size_t count = 0, named = 0;
    for (size_t i = 0; i < prototype.arg_count; i++) {
        if (i < first || i >= end) {
            args[count++] = prototype.args[i];
            named += i < prototype.named_count;
        }
    }
    prototype.args = args;
    prototype.arg_count = count;
    prototype.named_count = named ? named : count != 0;
    prototype.variadic &= count != 0;
    return prototype;
}

static void offer_cuts(struct simplifier *simplifier, size_t suspect)
{
    struct arena *arena = simplifier->arena;
    const struct prototype *old = simplifier->prototype;
    struct prototype silent = *old;
    silent.result = make_scalar(arena, CCS_VOID);
    if (suspect < old->arg_count) {
        const struct prototype head = cut(arena, silent, suspect + 1, SIZE_MAX);
        offer(simplifier, cut(arena, head, 0, suspect));
        if (suspect + 1 < old->arg_count)
            offer(simplifier, head);
    }
    offer(simplifier, cut(arena, *old, 0, SIZE_MAX));
    offer(simplifier, silent);
    /* Runs of two and four keep the parity of what follows. */
    for (size_t run = 4; run; run /= 2)
        for (size_t first = 0; first + run <= old->arg_count; first += run)
            if (!first || old->args[first - 1] != old->args[first + run - 1])
                offer(simplifier, cut(arena, *old, first, first + run));
}

static void offer_plainer_calls(struct simplifier *simplifier)
{
    struct prototype changed[] = {*simplifier->prototype, *simplifier->prototype,
                                  *simplifier->prototype, *simplifier->prototype};
    changed[0].variadic = changed[0].unprototyped = false;
    changed[1].crowded = false;
    changed[2].convention = CCS_CONV_DEFAULT;
    changed[3].named_count += changed[3].named_count < changed[3].arg_count;
    for (size_t i = 0; i < G_N_ELEMENTS(changed); i++)
        offer(simplifier, changed[i]);
}

/* Changes every use of a type at once, so that a row of eight is one step. */
static void offer_simpler_values(struct simplifier *simplifier, size_t index)
{
    const struct prototype *old = simplifier->prototype;
    const struct ctype *type = value_type(old, index);
    for (size_t i = 0; i < index; i++)
        if (old->args[i] == type)
            return;
    g_autoptr(GPtrArray) types = simpler_types(simplifier->arena, type);
    for (size_t n = 0; n < types->len; n++) {
        struct prototype changed = *old;
        const struct ctype **args = arena_allocate(simplifier->arena, old->arg_count, sizeof *args);
        for (size_t i = 0; i < old->arg_count; i++)
            args[i] = old->args[i] == type ? types->pdata[n] : old->args[i];
        changed.args = args;
        changed.result = old->result == type ? types->pdata[n] : old->result;
        offer(simplifier, changed);
    }
}

GPtrArray *simplify(struct arena *arena, const struct prototype *prototype, size_t suspect)
{
    struct simplifier simplifier = {.arena = arena,
                                    .prototype = prototype,
                                    .weight = prototype_weight(prototype),
                                    .candidates = g_ptr_array_new()};
    offer_cuts(&simplifier, suspect);
    offer_plainer_calls(&simplifier);
    for (size_t i = 0; i <= prototype->arg_count; i++)
        offer_simpler_values(&simplifier, i);
    return simplifier.candidates;
}
