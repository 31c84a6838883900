#include "locations.h"

#include "producer.h"
#include "unwind.h"

#include <inttypes.h>

struct locator {
    GArray *locations;
    uint64_t stack_pointer; /* its DWARF number */
    uint32_t entry_offset;
    bool is_unoptimised;
    bool knows_frame_base;
    int64_t frame_base; /* less the stack pointer at the call */
};

static bool names_register(const Dwarf_Op *operation, uint64_t *number)
{
    *number =
        operation->atom == DW_OP_regx ? operation->number : operation->atom - (uint64_t)DW_OP_reg0;
    return operation->atom == DW_OP_regx ||
           (operation->atom >= DW_OP_reg0 && operation->atom <= DW_OP_reg31);
}

/* GCC counts from the call's stack pointer, and Clang from a register. */
static void find_frame_base(struct locator *locator, const struct binary *binary,
                            Dwarf_Die *function, uint64_t entry)
{
    Dwarf_Attribute attribute;
    Dwarf_Op *base = NULL;
    size_t count = 0;
    uint64_t number = 0;
    Dwarf_Addr end = 0;
    if (dwarf_getlocation(dwarf_attr(function, DW_AT_frame_base, &attribute), &base, &count) != 0 ||
        count != 1)
        return;
    locator->knows_frame_base = base->atom == DW_OP_call_frame_cfa;
    if (!names_register(base, &number) || dwarf_highpc(function, &end) != 0)
        return;
    Dwarf_CFI *tables[] = {binary->unwind_table, dwarf_getcfi(binary->dwarf)};
    for (size_t i = 0; i < G_N_ELEMENTS(tables) && !locator->knows_frame_base; i++) {
        const int64_t depth =
            tables[i] ? find_frame_depth(tables[i], entry, end, number, locator->stack_pointer)
                      : -1;
        locator->knows_frame_base = depth >= 0 && depth <= INT32_MAX;
        locator->frame_base = -depth;
    }
}

/* `at_entry`: the operation is for the entry itself, and not for the whole function. */
static void add_location(const struct locator *locator, struct location location,
                         const Dwarf_Op *operation, bool at_entry)
{
    const bool is_based = operation->atom >= DW_OP_breg0 && operation->atom <= DW_OP_breg31;
    const uint64_t base = operation->atom - (uint64_t)DW_OP_breg0;
    if (names_register(operation, &location.number)) {
        location.kind = IN_REGISTER;
    } else if (is_based && base != locator->stack_pointer && operation->number == 0) {
        location.kind = BEHIND_REGISTER;
        location.number = base;
    } else if (is_based && base == locator->stack_pointer && at_entry) {
        location.kind = ON_STACK;
        location.number = operation->number - locator->entry_offset;
    } else if (operation->atom == DW_OP_fbreg && locator->knows_frame_base) {
        location.kind = ON_STACK;
        location.number = operation->number + (uint64_t)locator->frame_base;
    } else {
        return;
    }
    /* Unoptimised code moves a parameter to a register of its choice, and names only that. */
    if (location.kind != ON_STACK && !at_entry && locator->is_unoptimised)
        return;
    if (location.number <= INT32_MAX) /* below the call's stack pointer is the callee's own frame */
        g_array_append_val(locator->locations, location);
}

/* Clang describes a value that is narrower than its register as that register, converted. */
static bool is_converted_register(const Dwarf_Op *operations, size_t count)
{
    bool found = count > 2 && operations->atom >= DW_OP_breg0 && operations->atom <= DW_OP_breg31 &&
                 operations->number == 0 && operations[count - 1].atom == DW_OP_stack_value;
    for (size_t i = 1; found && i + 1 < count; i++)
        found = operations[i].atom == DW_OP_convert;
    return found;
}

static void read_parameter(const struct locator *locator, Dwarf_Die *parameter, size_t index,
                           uint64_t entry)
{
    Dwarf_Attribute attribute;
    if (!parameter->addr || !dwarf_attr(parameter, DW_AT_location, &attribute))
        return;
    /* The first range may be empty: the function assigns to the parameter before any code. */
    Dwarf_Addr base = 0, start = 0, end = 0;
    Dwarf_Op *operations = NULL;
    size_t count = 0;
    if (dwarf_getlocations(&attribute, 0, &base, &start, &end, &operations, &count) <= 0 ||
        (start | 1) != ((end == (Dwarf_Addr)-1 ? 0 : entry) | 1))
        return;
    struct location location = {.parameter = index};
    for (size_t first = 0, last = 0; first < count; first = ++last) {
        while (last < count && operations[last].atom != DW_OP_piece)
            if (operations[last++].atom == DW_OP_bit_piece)
                return;
        location.size = last < count ? operations[last].number : 0;
        if (last == first + 1)
            add_location(locator, location, &operations[first], start != 0);
        else if (is_converted_register(&operations[first], last - first))
            add_location(locator, location,
                         &(Dwarf_Op){.atom = DW_OP_regx,
                                     .number = operations[first].atom - (uint64_t)DW_OP_breg0},
                         start != 0);
        location.offset += location.size;
    }
}

GArray *read_locations(const struct binary *binary, const ccs_target *target,
                       struct dwarf_prototype *prototype, uint64_t entry)
{
    ccs_frame frame = {0};
    ccs_reg_info stack_pointer = {0};
    ccs_frame_describe(target, CCS_CONV_DEFAULT, &frame);
    ccs_reg_describe(target, frame.stack_pointer, &stack_pointer);
    struct locator locator = {.locations = g_array_new(false, false, sizeof(struct location)),
                              .stack_pointer = (uint64_t)stack_pointer.dwarf,
                              .entry_offset = frame.entry_offset};
    /* The locations of an old-style function are those of its parameters once converted. */
    if (!entry || prototype->is_old_style)
        return locator.locations;
    const struct unit *unit = unit_of(&binary->index, &prototype->die);
    locator.is_unoptimised = unit && read_producer(unit->producer).is_unoptimised;
    find_frame_base(&locator, binary, &prototype->die, entry);
    for (guint i = 0; i < prototype->parameters->len; i++)
        read_parameter(&locator,
                       &g_array_index(prototype->parameters, struct dwarf_parameter, i).placed, i,
                       entry);
    return locator.locations;
}

static bool find_register(const ccs_target *target, uint64_t number, ccs_reg *reg,
                          ccs_reg_info *info)
{
    for (*reg = (ccs_reg){0}; ccs_reg_next(target, reg);)
        if (ccs_reg_describe(target, *reg, info) == CCS_OK && info->dwarf == (int64_t)number)
            return true;
    return false;
}

static bool is_on_stack_as_said(const ccs_piece *piece, const struct location *location)
{
    /* A narrow value may be said to lie where its slot or its extension starts. */
    const uint64_t start = location->number - location->offset + piece->offset;
    return piece->reg.reg_class == CCS_REG_NONE &&
           (start == piece->stack_offset ||
            (start >= piece->slot_offset && start < piece->stack_offset));
}

static bool agrees(const ccs_target *target, const ccs_value *value,
                   const struct location *location, ccs_reg reg)
{
    if (value->pass == CCS_PASS_INDIRECT)
        return location->kind == ON_STACK ? location->number == value->pieces->stack_offset
                                          : ccs_reg_overlaps(target, reg, value->pieces->reg);
    bool is_padding = true;
    for (const ccs_piece *piece = value->pieces; piece < value->pieces + value->piece_count;
         piece++) {
        if (location->size && (piece->offset >= location->offset + location->size ||
                               piece->offset + piece->size <= location->offset))
            continue;
        is_padding = false;
        /* One register may stand for those that follow it, but not for one of another kind. */
        if (!location->size && location->kind == IN_REGISTER &&
            piece->reg.reg_class != value->pieces->reg.reg_class)
            continue;
        if (location->kind == ON_STACK
                ? is_on_stack_as_said(piece, location)
                : location->kind == IN_REGISTER && ccs_reg_overlaps(target, reg, piece->reg))
            return true;
    }
    return is_padding && location->size;
}

char *find_contradiction(const GArray *locations, const ccs_target *target, const ccs_call *call)
{
    ccs_frame frame = {0};
    ccs_frame_describe(target, call->summary.convention, &frame);
    for (guint i = 0; i < locations->len; i++) {
        const struct location *location = &g_array_index(locations, struct location, i);
        const ccs_value *value = &call->args[location->parameter];
        ccs_reg reg = {0};
        ccs_reg_info info = {0};
        /* Anywhere else, the function has put it there itself. */
        const bool tells = location->kind == ON_STACK
                               ? location->number >= frame.home_size
                               : find_register(target, location->number, &reg, &info) &&
                                     !ccs_regset_overlaps(target, &frame.callee_saved, reg) &&
                                     !ccs_regset_overlaps(target, &frame.off_limits, reg);
        const bool is_realigned_copy =
            location->kind == BEHIND_REGISTER && value->align > frame.stack_align;
        if (!tells || is_realigned_copy || !value->size || !value->piece_count ||
            agrees(target, value, location, reg))
            continue;
        g_autofree char *stack = g_strdup_printf("sp+%" PRIu64, location->number);
        return g_strdup_printf("DWARF has argument %zu %s %s at entry", location->parameter + 1,
                               location->kind == ON_STACK      ? "at"
                               : location->kind == IN_REGISTER ? "in"
                                                               : "behind",
                               location->kind == ON_STACK ? stack : info.name);
    }
    return NULL;
}
