#include "judge.h"

#include "conform/cases/bytes.h"
#include "describe.h"
#include "message.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define SET_TEXT(text, ...) snprintf(text, sizeof(text), __VA_ARGS__)

struct hearing {
    const struct trial *trial;
    const struct plan *plan;
    const struct machine *machine;
    size_t rounds; /* that can be judged */
    struct finding finding;
};

static const uint8_t *heard(const struct hearing *hearing, size_t offset)
{
    return hearing->trial->transcript + offset;
}

static uint64_t read_number(const struct hearing *hearing, const uint8_t *bytes, size_t size)
{
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++)
        number = number << 8 | bytes[hearing->machine->info->big_endian ? i : size - 1 - i];
    return number;
}

static uint64_t read_pointer(const struct hearing *hearing, size_t places, ccs_reg reg)
{
    const struct span span = locate_pointer(hearing->machine, reg);
    return read_number(hearing, heard(hearing, places + span.offset), span.size);
}

/* Records a finding, and returns true as every check does that has one. */
static bool find(struct hearing *hearing, enum check check, const char *kind, const char *subject,
                 const char *expected, const char *found)
{
    struct finding *finding = &hearing->finding;
    finding->check = check;
    SET_TEXT(finding->kind, "%s", kind);
    SET_TEXT(finding->subject, "%s", subject);
    SET_TEXT(finding->expected, "%s", expected);
    SET_TEXT(finding->found, "%s", found);
    return true;
}

static bool find_in_value(struct hearing *hearing, enum check check, size_t index,
                          struct span bytes, const char *what, const char *expected,
                          const char *found)
{
    const struct prototype *prototype = hearing->plan->prototype;
    const char *role = index == prototype->arg_count    ? "result"
                       : index < prototype->named_count ? "argument"
                                                        : "variadic";
    char kind[FINDING_TEXT], value[32] = "result", subject[FINDING_TEXT];
    SET_TEXT(kind, "%s/%s/%s", role, name_type_class(hearing->plan->slots[index].type), what);
    if (index < prototype->arg_count)
        SET_TEXT(value, "argument %zu", index + 1);
    if (bytes.size < hearing->plan->slots[index].size)
        SET_TEXT(subject, "bytes %" PRIu32 "..%" PRIu32 " of %s", bytes.offset,
                 bytes.offset + bytes.size - 1, value);
    else
        SET_TEXT(subject, "%s", value);
    hearing->finding.value = index;
    return find(hearing, check, kind, subject, expected, found);
}

static struct span whole(const struct slot *slot)
{
    return (struct span){0, slot->size};
}

/* The first bit of the image, in memory order, that is set; or its length. */
static uint64_t first_bit(const struct hearing *hearing, const uint8_t *image, uint64_t size)
{
    const bool big_endian = hearing->machine->info->big_endian;
    uint64_t bit = 0;
    while (bit < 8 * size && !(image[bit / 8] >> (big_endian ? 7 - bit % 8 : bit % 8) & 1))
        bit++;
    return bit;
}

static bool check_fact(struct hearing *hearing, const struct layout_fact *fact, uint64_t found,
                       const uint8_t *image)
{
    static const char *const names[] = {"size", "alignment", "offset", "bit offset"};
    const ccs_type_info *info = facts_of(fact->type);
    uint64_t expected = fact->kind == FACT_SIZE    ? info->size
                        : fact->kind == FACT_ALIGN ? info->align
                                                   : info->fields[fact->member].bit_offset;
    if (fact->kind == FACT_OFFSET)
        expected /= 8;
    else if (fact->kind == FACT_BITS)
        found = first_bit(hearing, image, info->size);
    if (found == expected)
        return false;
    struct finding *finding = &hearing->finding;
    char *type = describe_type(hearing->plan->prototype, fact->type);
    finding->check = CHECK_LAYOUT;
    SET_TEXT(finding->kind, "layout/%s/%s", name_type_class(fact->type->type), names[fact->kind]);
    if (fact->kind >= FACT_OFFSET)
        SET_TEXT(finding->subject, "%s of %s.m%zu", names[fact->kind], type, fact->member);
    else
        SET_TEXT(finding->subject, "%s of %s", names[fact->kind], type);
    SET_TEXT(finding->expected, "%" PRIu64, expected);
    SET_TEXT(finding->found, "%" PRIu64, found);
    free(type);
    return true;
}

static bool check_layout(struct hearing *hearing)
{
    const struct plan *plan = hearing->plan;
    const uint8_t *image = heard(hearing, 4 * (plan->fact_count + 1));
    for (size_t i = 0; i < plan->fact_count; i++) {
        const struct layout_fact *fact = &plan->facts[i];
        if (check_fact(hearing, fact, read_number(hearing, heard(hearing, 4 * i), 4), image))
            return true;
        if (fact->kind == FACT_BITS)
            image += facts_of(fact->type)->size;
    }
    return false;
}

static bool is_result(const struct hearing *hearing, size_t index)
{
    return index == hearing->plan->prototype->arg_count;
}

/* The places at the moment when the value was handed over. */
static const uint8_t *handed(const struct hearing *hearing, const struct round *round, size_t index)
{
    return heard(hearing, is_result(hearing, index) ? round->back : round->call);
}

/* `bytes[round]` is the value as the compiled code gave it or took it. */
static bool find_misplaced(struct hearing *hearing, size_t index, uint32_t byte,
                           const uint8_t *const bytes[ROUNDS])
{
    const struct plan *plan = hearing->plan;
    const struct slot *slot = &plan->slots[index];
    struct span part;
    const struct place_name expected = name_expected(plan, slot, byte, &part);
    const uint32_t first = part.offset;
    struct search search = {.mask = plan->mask + slot->offset + byte,
                            .size = first + part.size - byte,
                            .likely = is_result(hearing, index) ? &plan->frame.results
                                                                : &plan->frame.arguments};
    for (size_t i = 0; i < ROUNDS; i++) {
        const size_t round = i < hearing->rounds ? i : 0;
        search.places[i] = handed(hearing, &hearing->trial->rounds[round], index);
        search.bytes[i] = bytes[round] + byte;
    }
    struct place_name found = name_found(plan, &search);
    char what[FINDING_TEXT / 2], text[FINDING_TEXT];
    SET_TEXT(what, "%s-%s", expected.kind, found.kind);
    if (byte > first)
        SET_TEXT(text, "byte %" PRIu32 " %s", byte, found.text);
    else
        SET_TEXT(text, "%s", found.text);
    return find_in_value(hearing, CHECK_PLACE, index, part, what, expected.text, text);
}

/* The first byte of the value that differs in any round, or its size. */
static uint32_t first_difference(const struct hearing *hearing, const struct slot *slot,
                                 const uint8_t *const bytes[ROUNDS])
{
    for (uint32_t byte = 0; byte < slot->size; byte++)
        for (size_t i = 0; i < hearing->rounds; i++)
            if ((bytes[i][byte] ^ hearing->trial->rounds[i].values[slot->offset + byte]) &
                hearing->plan->mask[slot->offset + byte])
                return byte;
    return slot->size;
}

static bool is_filled(const uint8_t *bytes, size_t size, uint8_t fill)
{
    while (size && bytes[size - 1] == fill)
        size--;
    return !size;
}

static bool check_extension(struct hearing *hearing, size_t index, const ccs_piece *piece)
{
    const struct plan *plan = hearing->plan;
    const bool by_address = plan->slots[index].value->pass == CCS_PASS_INDIRECT;
    const struct span place = locate_piece(plan, piece);
    const struct span extension = locate_extension(plan, piece, place);
    const bool is_signed = piece->extend == CCS_EXTEND_SIGN;
    for (size_t i = 0; extension.size && i < hearing->rounds; i++) {
        const struct round *round = &hearing->trial->rounds[i];
        const uint8_t *places =
            by_address ? heard(hearing, round->call) : handed(hearing, round, index);
        if (is_filled(places + extension.offset, extension.size,
                      extension_byte(plan, is_signed, places + place.offset, place.size)))
            continue;
        const uint32_t start = place.offset < extension.offset ? place.offset : extension.offset;
        char expected[FINDING_TEXT], found[FINDING_TEXT];
        SET_TEXT(expected, "%s-extended to %d bytes", is_signed ? "sign" : "zero",
                 piece->extend_to);
        SET_TEXT(found, "0x%0*" PRIx64, 2 * piece->extend_to,
                 read_number(hearing, places + start, piece->extend_to));
        return find_in_value(hearing, CHECK_EXTENSION, index, whole(&plan->slots[index]),
                             "extension", expected, found);
    }
    return false;
}

/* Compiled code took the value from the script. */
static bool check_consumed(struct hearing *hearing, size_t index)
{
    const struct slot *slot = &hearing->plan->slots[index];
    const uint32_t excess = slot->widened ? WIDE_SIZE - slot->size : 0;
    const bool big_endian = hearing->machine->info->big_endian;
    const bool is_signed = underlying(slot->type)->is_signed;
    const uint8_t *stored[ROUNDS] = {NULL};
    bool widened_well = true;
    for (size_t i = 0; i < hearing->rounds; i++) {
        const uint8_t *wide = heard(hearing, hearing->trial->rounds[i].stored + slot->offset);
        stored[i] = big_endian ? wide + excess : wide;
        if (excess)
            widened_well &=
                is_filled(big_endian ? wide : wide + slot->size, excess,
                          extension_byte(hearing->plan, is_signed, stored[i], slot->size));
    }
    const uint32_t byte = first_difference(hearing, slot, stored);
    if (byte < slot->size)
        return find_misplaced(hearing, index, byte, stored);
    if (slot->value->pass == CCS_PASS_INDIRECT) /* a caller produces its result's address */
        return check_extension(hearing, index, slot->value->pieces);
    return !widened_well &&
           find_in_value(hearing, CHECK_EXTENSION, index, whole(slot), "widening",
                         is_signed ? "to be widened by its sign" : "to be widened with zeros",
                         "other upper bits");
}

/* Collects the value from the places that the library names. */
static void gather(const struct hearing *hearing, const struct round *round, size_t index,
                   uint8_t *bytes)
{
    const struct slot *slot = &hearing->plan->slots[index];
    if (slot->value->pass == CCS_PASS_INDIRECT) {
        memcpy(bytes, heard(hearing, round->addressed + slot->offset), slot->size);
        return;
    }
    for (uint32_t byte = 0; byte < slot->size; byte++)
        bytes[byte] = (uint8_t)~round->values[slot->offset + byte];
    for (size_t i = 0; i < slot->value->piece_count; i++) {
        const struct span place = locate_piece(hearing->plan, &slot->value->pieces[i]);
        const uint32_t start = piece_start(hearing->plan, &slot->value->pieces[i]);
        for (uint32_t byte = 0; byte < place.size && start + byte < slot->size; byte++)
            bytes[start + byte] = handed(hearing, round, index)[place.offset + byte];
    }
}

/* Compiled code gave the value to the script. */
static bool check_produced(struct hearing *hearing, size_t index)
{
    const struct slot *slot = &hearing->plan->slots[index];
    uint8_t *buffer = must_allocate(ROUNDS, slot->size);
    const uint8_t *gathered[ROUNDS] = {NULL}, *values[ROUNDS] = {NULL};
    for (size_t i = 0; i < hearing->rounds; i++) {
        gather(hearing, &hearing->trial->rounds[i], index, buffer + i * slot->size);
        gathered[i] = buffer + i * slot->size;
        values[i] = hearing->trial->rounds[i].values + slot->offset;
    }
    const uint32_t byte = first_difference(hearing, slot, gathered);
    free(buffer);
    if (byte < slot->size)
        return find_misplaced(hearing, index, byte, values);
    for (size_t i = 0; i < slot->value->piece_count; i++)
        if (check_extension(hearing, index, &slot->value->pieces[i]))
            return true;
    return false;
}

static bool find_in_register(struct hearing *hearing, enum check check, const char *kind,
                             ccs_reg reg, const char *expected, const char *found)
{
    const struct place_name name = name_register(hearing->machine, reg, 0);
    return find(hearing, check, kind, name.text + strlen("in "), expected, found);
}

static bool check_addresses(struct hearing *hearing, const struct round *round)
{
    const struct plan *plan = hearing->plan;
    const ccs_summary *summary = &plan->call.summary;
    if (hearing->trial->kind == TRIAL_CALLEE)
        return plan->call.result.pass == CCS_PASS_INDIRECT && summary->returned_address.reg_class &&
               read_pointer(hearing, round->back, summary->returned_address) !=
                   read_pointer(hearing, round->call, summary->hidden_result) &&
               find_in_register(hearing, CHECK_ADDRESS, "result/address", summary->returned_address,
                                "to return the result's address", "something else");
    for (size_t i = 0; i < plan->prototype->arg_count; i++) {
        const struct slot *slot = &plan->slots[i];
        if (memcmp(heard(hearing, round->originals + slot->offset), round->values + slot->offset,
                   slot->size) != 0)
            return find_in_value(hearing, CHECK_ADDRESS, i, whole(slot), "copy", "to be copied",
                                 "the address of the original");
    }
    return false;
}

static bool check_stack(struct hearing *hearing, const struct round *round)
{
    const struct plan *plan = hearing->plan;
    const ccs_reg sp = plan->frame.stack_pointer;
    const uint64_t before = read_pointer(hearing, round->entry, sp);
    const uint64_t after = read_pointer(hearing, round->exit, sp);
    char text[FINDING_TEXT];
    SET_TEXT(text, "it moved by %" PRId64, (int64_t)(after - before));
    if (after != before)
        return find(hearing, CHECK_STACK, "stack/pointer", "sp", "to be restored", text);
    SET_TEXT(text, "to be a multiple of %" PRIu32, plan->frame.stack_align);
    if (read_pointer(hearing, round->call, sp) % plan->frame.stack_align)
        return find(hearing, CHECK_STACK, "stack/alignment", "sp at the call", text, "it is not");
    const uint32_t owned = hearing->trial->kind == TRIAL_CALLEE ? plan->call.summary.stack_size
                                                                : plan->frame.home_size;
    for (uint32_t offset = owned; offset < plan->stack_window; offset++) {
        const size_t place = hearing->machine->image_size + offset;
        if (*heard(hearing, round->entry + place) == *heard(hearing, round->exit + place))
            continue;
        SET_TEXT(text, "sp+%" PRIu32 ", above the arguments", offset);
        return find(hearing, CHECK_STACK, "stack/size", text, "to be kept", "it changed");
    }
    return false;
}

static bool check_kept(struct hearing *hearing, const struct round *round)
{
    /* A caller has the default convention, which may keep less than the one that it calls. */
    const uint8_t *kept =
        hearing->trial->kind == TRIAL_CALLEE ? hearing->plan->kept : hearing->plan->kept_by_caller;
    for (ccs_reg reg = {0}; next_register(hearing->machine, &reg);) {
        const struct span span = locate_register(hearing->machine, reg);
        for (size_t place = span.offset; place < span.offset + span.size; place++)
            if ((*heard(hearing, round->entry + place) ^ *heard(hearing, round->exit + place)) &
                kept[place])
                return find_in_register(hearing, CHECK_REGISTERS, "registers/kept", reg,
                                        "to be kept", "it changed");
    }
    return false;
}

static bool check_crowd(struct hearing *hearing, const struct round *round)
{
    const struct plan *plan = hearing->plan;
    for (uint32_t offset = plan->crowd_offset, i = 0; offset < plan->data_size; offset += 8, i++)
        if (memcmp(heard(hearing, round->stored + offset), round->values + offset,
                   i % 2 ? 8 : hearing->machine->info->pointer_size) != 0)
            return find(hearing, CHECK_REGISTERS, "registers/trusted", "a local variable",
                        "to outlive the call", "it was left in a register that is not kept");
    return false;
}

static bool check_values(struct hearing *hearing, size_t first, size_t end, const bool *excused)
{
    for (size_t i = first; hearing->rounds && i < end; i++) {
        const bool consumed = is_result(hearing, i) == (hearing->trial->kind == TRIAL_CALLER);
        if (!excused[i] && (consumed ? check_consumed : check_produced)(hearing, i))
            return true;
    }
    return false;
}

static bool check_call(struct hearing *hearing, const bool *excused)
{
    const struct trial *trial = hearing->trial;
    const size_t count = hearing->plan->prototype->arg_count;
    /* A caller shows its arguments even if it dies later. */
    for (const struct round *round = trial->rounds; round < trial->rounds + ROUNDS; round++)
        hearing->rounds +=
            trial->received >=
            (trial->kind == TRIAL_CALLER ? round->back : round->stored + hearing->plan->data_size);
    if (check_values(hearing, 0, count, excused))
        return true;
    if (trial->received < trial->transcript_size)
        return false;
    if (check_values(hearing, count, count + 1, excused))
        return true;
    for (const struct round *round = trial->rounds; round < trial->rounds + ROUNDS; round++)
        if (check_addresses(hearing, round) || check_stack(hearing, round) ||
            check_kept(hearing, round) || check_crowd(hearing, round))
            return true;
    return false;
}

struct finding judge(const struct trial *trial, const bool *excused)
{
    struct hearing hearing = {.trial = trial,
                              .plan = trial->plan,
                              .machine = trial->plan->machine,
                              .finding = {.trial = trial->kind, .value = SIZE_MAX}};
    const bool finished = trial->received == trial->transcript_size;
    const bool found = trial->kind == TRIAL_LAYOUT ? finished && check_layout(&hearing)
                                                   : check_call(&hearing, excused);
    if (!found && !finished)
        find(&hearing, CHECK_FINISH, "unfinished", "the code", "to return", trial->ending);
    return hearing.finding;
}
