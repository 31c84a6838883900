#include "judge.h"

#include "conform/cases/bytes.h"
#include "describe.h"

#include <inttypes.h>
#include <stdlib.h>

#define SET_TEXT(text, ...) snprintf(text, sizeof(text), __VA_ARGS__)

struct checker {
    const struct trial *trial;
    const struct plan *plan;
    const struct machine *machine;
    size_t rounds; /* that can be judged */
    struct finding finding;
};

static const uint8_t *transcript_at(const struct checker *checker, size_t offset)
{
    return checker->trial->transcript + offset;
}

static uint64_t read_number(const struct checker *checker, const uint8_t *bytes, size_t size)
{
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++)
        number = number << 8 | bytes[checker->machine->info->big_endian ? i : size - 1 - i];
    return number;
}

static uint64_t read_pointer(const struct checker *checker, size_t places, ccs_reg reg)
{
    const struct span span = locate_pointer(checker->machine, reg);
    return read_number(checker, transcript_at(checker, places + span.offset), span.size);
}

/* Records a finding, and returns true as every check does that has one. */
static bool find(struct checker *checker, enum check check, const char *kind, const char *subject,
                 const char *expected, const char *found)
{
    struct finding *finding = &checker->finding;
    finding->check = check;
    SET_TEXT(finding->kind, "%s", kind);
    SET_TEXT(finding->subject, "%s", subject);
    SET_TEXT(finding->expected, "%s", expected);
    SET_TEXT(finding->found, "%s", found);
    return true;
}

static bool find_in_value(struct checker *checker, enum check check, size_t index,
                          struct span bytes, const char *what, const char *expected,
                          const char *found)
{
    const struct prototype *prototype = checker->plan->prototype;
    const char *role = index == prototype->arg_count    ? "result"
                       : index < prototype->named_count ? "argument"
                                                        : "variadic";
    char kind[FINDING_TEXT], value[32] = "result", subject[FINDING_TEXT];
    SET_TEXT(kind, "%s/%s/%s", role, name_type_class(checker->plan->slots[index].type), what);
    if (index < prototype->arg_count)
        SET_TEXT(value, "argument %zu", index + 1);
    if (bytes.size < checker->plan->slots[index].size)
        SET_TEXT(subject, "bytes %" PRIu32 "..%" PRIu32 " of %s", bytes.offset,
                 bytes.offset + bytes.size - 1, value);
    else
        SET_TEXT(subject, "%s", value);
    checker->finding.value = index;
    return find(checker, check, kind, subject, expected, found);
}

static struct span whole(const struct slot *slot)
{
    return (struct span){0, slot->size};
}

/* The first bit of the image, in memory order, that is set; or its length. */
static uint64_t first_bit(const struct checker *checker, const uint8_t *image, uint64_t size)
{
    const bool big_endian = checker->machine->info->big_endian;
    uint64_t bit = 0;
    while (bit < 8 * size && !(image[bit / 8] >> (big_endian ? 7 - bit % 8 : bit % 8) & 1))
        bit++;
    return bit;
}

static bool check_fact(struct checker *checker, const struct layout_fact *fact, uint64_t found,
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
        found = first_bit(checker, image, info->size);
    if (found == expected)
        return false;
    struct finding *finding = &checker->finding;
    char *type = describe_type(checker->plan->prototype, fact->type);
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

static bool check_layout(struct checker *checker)
{
    const struct plan *plan = checker->plan;
    const uint8_t *image = transcript_at(checker, 4 * (plan->fact_count + 1));
    for (size_t i = 0; i < plan->fact_count; i++) {
        const struct layout_fact *fact = &plan->facts[i];
        if (check_fact(checker, fact, read_number(checker, transcript_at(checker, 4 * i), 4),
                       image))
            return true;
        if (fact->kind == FACT_BITS)
            image += facts_of(fact->type)->size;
    }
    return false;
}

static bool is_result(const struct checker *checker, size_t index)
{
    return index == checker->plan->prototype->arg_count;
}

/* The places at the moment when the value was places_at_handover over. */
static const uint8_t *places_at_handover(const struct checker *checker, const struct round *round,
                                         size_t index)
{
    return transcript_at(checker, is_result(checker, index) ? round->back : round->call);
}

/* `bytes[round]` is the value as the compiled code gave it or took it. */
static bool find_misplaced(struct checker *checker, size_t index, uint32_t byte,
                           const uint8_t *const bytes[ROUNDS])
{
    const struct plan *plan = checker->plan;
    const struct slot *slot = &plan->slots[index];
    struct span part;
    const struct place_name expected = name_expected(plan, slot, byte, &part);
    const uint32_t first = part.offset;
    struct search search = {.mask = plan->mask + slot->offset + byte,
                            .size = first + part.size - byte,
                            .likely = is_result(checker, index) ? &plan->frame.results
                                                                : &plan->frame.arguments};
    for (size_t i = 0; i < ROUNDS; i++) {
        const size_t round = i < checker->rounds ? i : 0;
        search.places[i] = places_at_handover(checker, &checker->trial->rounds[round], index);
        search.bytes[i] = bytes[round] + byte;
    }
    struct place_name found = name_found(plan, &search);
    char what[FINDING_TEXT / 2], text[FINDING_TEXT];
    SET_TEXT(what, "%s-%s", expected.kind, found.kind);
    if (byte > first)
        SET_TEXT(text, "byte %" PRIu32 " %s", byte, found.text);
    else
        SET_TEXT(text, "%s", found.text);
    return find_in_value(checker, CHECK_PLACE, index, part, what, expected.text, text);
}

/* The first byte of the value that differs in any round, or its size. */
static uint32_t first_difference(const struct checker *checker, const struct slot *slot,
                                 const uint8_t *const bytes[ROUNDS])
{
    for (uint32_t byte = 0; byte < slot->size; byte++)
        for (size_t i = 0; i < checker->rounds; i++)
            if ((bytes[i][byte] ^ checker->trial->rounds[i].values[slot->offset + byte]) &
                checker->plan->mask[slot->offset + byte])
                return byte;
    return slot->size;
}

static bool is_filled(const uint8_t *bytes, size_t size, uint8_t fill)
{
    while (size && bytes[size - 1] == fill)
        size--;
    return !size;
}

static bool check_extension(struct checker *checker, size_t index, const ccs_piece *piece)
{
    const struct plan *plan = checker->plan;
    const bool by_address = plan->slots[index].value->pass == CCS_PASS_INDIRECT;
    const struct span place = locate_piece(plan, piece);
    const struct span extension = locate_extension(plan, piece, place);
    static const char *const names[] = {[CCS_EXTEND_SIGN] = "sign-extended",
                                        [CCS_EXTEND_ZERO] = "zero-extended",
                                        [CCS_EXTEND_NAN_BOX] = "NaN-boxed"};
    for (size_t i = 0; extension.size && i < checker->rounds; i++) {
        const struct round *round = &checker->trial->rounds[i];
        const uint8_t *places = by_address ? transcript_at(checker, round->call)
                                           : places_at_handover(checker, round, index);
        if (is_filled(places + extension.offset, extension.size,
                      extension_byte(plan, piece->extend, places + place.offset, place.size)))
            continue;
        const uint32_t start = place.offset < extension.offset ? place.offset : extension.offset;
        char expected[FINDING_TEXT], found[FINDING_TEXT];
        SET_TEXT(expected, "%s to %d bytes", names[piece->extend], piece->extend_to);
        SET_TEXT(found, "0x%0*" PRIx64, 2 * piece->extend_to,
                 read_number(checker, places + start, piece->extend_to));
        return find_in_value(checker, CHECK_EXTENSION, index, whole(&plan->slots[index]),
                             "extension", expected, found);
    }
    return false;
}

/* Compiled code took the value from the script. */
static bool check_consumed(struct checker *checker, size_t index)
{
    const struct slot *slot = &checker->plan->slots[index];
    const uint32_t excess = slot->widened ? WIDE_SIZE - slot->size : 0;
    const bool big_endian = checker->machine->info->big_endian;
    const bool is_signed = underlying(slot->type)->is_signed;
    const uint8_t *stored[ROUNDS] = {NULL};
    bool widened_well = true;
    for (size_t i = 0; i < checker->rounds; i++) {
        const uint8_t *wide =
            transcript_at(checker, checker->trial->rounds[i].stored + slot->offset);
        stored[i] = big_endian ? wide + excess : wide;
        if (excess)
            widened_well &= is_filled(big_endian ? wide : wide + slot->size, excess,
                                      extension_byte(checker->plan,
                                                     is_signed ? CCS_EXTEND_SIGN : CCS_EXTEND_ZERO,
                                                     stored[i], slot->size));
    }
    const uint32_t byte = first_difference(checker, slot, stored);
    if (byte < slot->size)
        return find_misplaced(checker, index, byte, stored);
    if (slot->value->pass == CCS_PASS_INDIRECT) /* a caller produces its result's address */
        return check_extension(checker, index, slot->value->pieces);
    return !widened_well &&
           find_in_value(checker, CHECK_EXTENSION, index, whole(slot), "widening",
                         is_signed ? "to be widened by its sign" : "to be widened with zeros",
                         "other upper bits");
}

/* Collects the value from the places that the library names, preferring any `second_copy`. */
static void gather(const struct checker *checker, const struct round *round, size_t index,
                   bool second_copy, uint8_t *bytes)
{
    const struct slot *slot = &checker->plan->slots[index];
    if (slot->value->pass == CCS_PASS_INDIRECT) {
        memcpy(bytes, transcript_at(checker, round->addressed + slot->offset), slot->size);
        return;
    }
    for (uint32_t byte = 0; byte < slot->size; byte++)
        bytes[byte] = (uint8_t)~round->values[slot->offset + byte];
    for (size_t i = 0; i < slot->value->piece_count; i++) {
        if (slot->value->pieces[i].flags & CCS_PIECE_ALSO && !second_copy)
            continue;
        const struct span place = locate_piece(checker->plan, &slot->value->pieces[i]);
        const uint32_t start = piece_start(checker->plan, &slot->value->pieces[i]);
        for (uint32_t byte = 0; byte < place.size && start + byte < slot->size; byte++)
            bytes[start + byte] = places_at_handover(checker, round, index)[place.offset + byte];
    }
}

/* Compiled code gave the value to the script. */
static bool check_produced(struct checker *checker, size_t index)
{
    const struct slot *slot = &checker->plan->slots[index];
    g_autofree uint8_t *buffer = g_malloc0_n(ROUNDS, slot->size + 1);
    const uint8_t *gathered[ROUNDS] = {NULL}, *values[ROUNDS] = {NULL};
    for (int second_copy = false; second_copy <= true; second_copy++) {
        for (size_t i = 0; i < checker->rounds; i++) {
            gather(checker, &checker->trial->rounds[i], index, second_copy,
                   buffer + i * slot->size);
            gathered[i] = buffer + i * slot->size;
            values[i] = checker->trial->rounds[i].values + slot->offset;
        }
        const uint32_t byte = first_difference(checker, slot, gathered);
        if (byte < slot->size) /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): g_autofree */
            return second_copy ? find_in_value(checker, CHECK_PLACE, index, whole(slot), "also",
                                               "in a second register too", "it in one")
                               : find_misplaced(checker, index, byte, values);
    }
    for (size_t i = 0; i < slot->value->piece_count; i++)
        if (check_extension(checker, index, &slot->value->pieces[i]))
            return true;
    return false;
}

static bool find_in_register(struct checker *checker, enum check check, const char *kind,
                             ccs_reg reg, const char *expected, const char *found)
{
    const struct place_name name = name_register(checker->machine, reg, 0);
    return find(checker, check, kind, name.text + strlen("in "), expected, found);
}

static bool check_addresses(struct checker *checker, const struct round *round)
{
    const struct plan *plan = checker->plan;
    const ccs_summary *summary = &plan->call.summary;
    if (checker->trial->kind == TRIAL_CALLEE)
        return plan->call.result.pass == CCS_PASS_INDIRECT && summary->returned_address.reg_class &&
               read_pointer(checker, round->back, summary->returned_address) !=
                   read_pointer(checker, round->call, summary->hidden_result) &&
               find_in_register(checker, CHECK_ADDRESS, "result/address", summary->returned_address,
                                "to return the result's address", "something else");
    for (size_t i = 0; i < plan->prototype->arg_count; i++) {
        const struct slot *slot = &plan->slots[i];
        if (memcmp(transcript_at(checker, round->originals + slot->offset),
                   round->values + slot->offset, slot->size) != 0)
            return find_in_value(checker, CHECK_ADDRESS, i, whole(slot), "copy", "to be copied",
                                 "the address of the original");
    }
    return false;
}

static bool check_stack(struct checker *checker, const struct round *round)
{
    const struct plan *plan = checker->plan;
    const ccs_reg sp = plan->frame.stack_pointer;
    const uint64_t before = read_pointer(checker, round->entry, sp);
    const uint64_t after = read_pointer(checker, round->exit, sp);
    char text[FINDING_TEXT];
    SET_TEXT(text, "it moved by %" PRId64, (int64_t)(after - before));
    if (after != before)
        return find(checker, CHECK_STACK, "stack/pointer", "sp", "to be restored", text);
    SET_TEXT(text, "to be a multiple of %" PRIu32, plan->stack_align);
    if (read_pointer(checker, round->call, sp) % plan->stack_align)
        return find(checker, CHECK_STACK, "stack/alignment", "sp at the call", text, "it is not");
    const uint32_t owned = checker->trial->kind == TRIAL_CALLEE ? plan->call.summary.stack_size
                                                                : checker->machine->frame.home_size;
    for (uint32_t offset = owned; offset < plan->stack_window; offset++) {
        const size_t place = checker->machine->image_size + offset;
        if (*transcript_at(checker, round->entry + place) ==
            *transcript_at(checker, round->exit + place))
            continue;
        SET_TEXT(text, "sp+%" PRIu32 ", above the arguments", offset);
        return find(checker, CHECK_STACK, "stack/size", text, "to be kept", "it changed");
    }
    return false;
}

static bool find_in_count(struct checker *checker, const char *kind, const char *subject,
                          unsigned expected, unsigned found)
{
    char texts[2][FINDING_TEXT];
    SET_TEXT(texts[0], "%u", expected);
    SET_TEXT(texts[1], "%u", found);
    return found != expected && find(checker, CHECK_REGISTERS, kind, subject, texts[0], texts[1]);
}

/* x86-64 counts the vector registers of a variadic call, and keeps only results on the x87 stack.
 */
static bool check_counts(struct checker *checker, const struct round *round)
{
    const ccs_summary *summary = &checker->plan->call.summary;
    const bool is_callee = checker->trial->kind == TRIAL_CALLEE;
    if (summary->vector_count_register.reg_class &&
        find_in_count(checker, "registers/vector-count", "the count of vector registers",
                      summary->vector_count,
                      (uint8_t)read_pointer(checker, round->call, summary->vector_count_register)))
        return true;
    return find_in_count(checker, "registers/x87", "values left on the x87 stack",
                         is_callee ? checker->plan->x87_results : 0,
                         *transcript_at(checker, round->exit + IMAGE_X87_DEPTH));
}

static bool check_kept(struct checker *checker, const struct round *round)
{
    /* A caller has the default convention, which may keep less than the one that it calls. */
    const uint8_t *kept =
        checker->trial->kind == TRIAL_CALLEE ? checker->plan->kept : checker->plan->kept_by_caller;
    for (ccs_reg reg = {0}; next_register(checker->machine, &reg);) {
        const struct span span = locate_register(checker->machine, reg);
        for (size_t place = span.offset; place < span.offset + span.size; place++)
            if ((*transcript_at(checker, round->entry + place) ^
                 *transcript_at(checker, round->exit + place)) &
                kept[place])
                return find_in_register(checker, CHECK_REGISTERS, "registers/kept", reg,
                                        "to be kept", "it changed");
    }
    return false;
}

static bool check_crowd(struct checker *checker, const struct round *round)
{
    const struct plan *plan = checker->plan;
    for (uint32_t offset = plan->crowd_offset, i = 0; offset < plan->data_size; offset += 8, i++)
        if (memcmp(transcript_at(checker, round->stored + offset), round->values + offset,
                   i % 2 ? 8 : checker->machine->info->pointer_size) != 0)
            return find(checker, CHECK_REGISTERS, "registers/trusted", "a local variable",
                        "to outlive the call", "it was left in a register that is not kept");
    return false;
}

static bool check_values(struct checker *checker, size_t first, size_t end, const bool *excused)
{
    for (size_t i = first; checker->rounds && i < end; i++) {
        const bool consumed = is_result(checker, i) == (checker->trial->kind == TRIAL_CALLER);
        if (!excused[i] && (consumed ? check_consumed : check_produced)(checker, i))
            return true;
    }
    return false;
}

static bool check_call(struct checker *checker, const bool *excused)
{
    const struct trial *trial = checker->trial;
    const size_t count = checker->plan->prototype->arg_count;
    /* A caller shows its arguments even if it dies later. */
    for (const struct round *round = trial->rounds; round < trial->rounds + ROUNDS; round++)
        checker->rounds +=
            trial->received >=
            (trial->kind == TRIAL_CALLER ? round->back : round->stored + checker->plan->data_size);
    if (check_values(checker, 0, count, excused))
        return true;
    if (trial->received < trial->transcript_size)
        return false;
    if (check_values(checker, count, count + 1, excused))
        return true;
    for (const struct round *round = trial->rounds; round < trial->rounds + ROUNDS; round++)
        if (check_addresses(checker, round) || check_stack(checker, round) ||
            check_counts(checker, round) || check_kept(checker, round) ||
            check_crowd(checker, round))
            return true;
    return false;
}

struct finding judge(const struct trial *trial, const bool *excused)
{
    struct checker checker = {.trial = trial,
                              .plan = trial->plan,
                              .machine = trial->plan->machine,
                              .finding = {.trial = trial->kind, .value = SIZE_MAX}};
    const bool finished = trial->received == trial->transcript_size;
    const bool found = trial->kind == TRIAL_LAYOUT ? finished && check_layout(&checker)
                                                   : check_call(&checker, excused);
    if (!found && !finished)
        find(&checker, CHECK_FINISH, "unfinished", "the code", "to return", trial->ending);
    return checker.finding;
}
