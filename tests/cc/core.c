#include "core.h"

#include <stdio.h>

enum { MAX_WORDS = 8, WORD_SIZE = 128 };

static bool next_word(const char **text, char word[WORD_SIZE])
{
    int length = 0;
    const bool found = sscanf(*text, "%127s%n", word, &length) == 1;
    *text += length;
    return found;
}

static bool take(const char **text, const char *wanted)
{
    const char *rest = *text;
    char word[WORD_SIZE];
    if (!next_word(&rest, word) || strcmp(word, wanted) != 0)
        return false;
    *text = rest;
    return true;
}

static uint32_t take_number(const char **text)
{
    char *end;
    const uint32_t number = (uint32_t)strtoul(*text, &end, 10);
    *text = end;
    return number;
}

ccs_status try_target(const char *words, const ccs_allocator *allocator, ccs_target **target)
{
    char triple[WORD_SIZE] = "", texts[MAX_WORDS][WORD_SIZE];
    const char *flags[MAX_WORDS];
    ccs_target_options options = {.compiler_flags = flags, .allocator = allocator};
    next_word(&words, triple);
    for (size_t i = 0; i < MAX_WORDS && next_word(&words, texts[i]); i++) {
        if (strcmp(texts[i], "gcc") == 0)
            options.compiler = CCS_COMPILER_GCC;
        else if (strcmp(texts[i], "clang") == 0)
            options.compiler = CCS_COMPILER_CLANG;
        else if (strncmp(texts[i], "version=", 8) == 0)
            options.compiler_version = (uint32_t)strtoul(texts[i] + 8, NULL, 10);
        else
            flags[options.compiler_flag_count++] = texts[i];
    }
    return ccs_target_new(triple, &options, target);
}

void set_up(struct fixture *fixture, const char *target)
{
    *fixture = (struct fixture){0};
    ck_assert_msg(try_target(target, NULL, &fixture->target) == CCS_OK, "%s is refused", target);
    ck_assert_ok(ccs_types_new(fixture->target, NULL, &fixture->types));
}

void tear_down(struct fixture *fixture)
{
    ccs_types_free(fixture->types);
    ccs_target_free(fixture->target);
}

static const ccs_type *take_type(const struct fixture *fixture, const char **text);

static const ccs_type *take_record(const struct fixture *fixture, const char **text, uint32_t flags)
{
    ccs_field fields[MAX_ARGS] = {{0}};
    ccs_record record = {.fields = fields, .flags = flags};
    while (!take(text, "}"))
        fields[record.field_count++].type = take_type(fixture, text);
    const ccs_type *type;
    ck_assert_ok(ccs_type_record(fixture->types, &record, &type));
    return type;
}

static const ccs_type *take_scalar(const struct fixture *fixture, const char **text)
{
    /* In the order of ccs_kind. */
    static const char *const names[] = {
        "void", "bool",    "char",  "schar", "uchar",  "short",   "ushort",  "int",
        "uint", "long",    "ulong", "llong", "ullong", "int128",  "uint128", "pointer",
        "fp16", "float16", "bf16",  "float", "double", "ldouble", "float128"};
    for (size_t kind = 0; kind < COUNT(names); kind++)
        if (take(text, names[kind]))
            return ccs_type_scalar(fixture->target, (ccs_kind)kind);
    return NULL;
}

static const ccs_type *take_type(const struct fixture *fixture, const char **text)
{
    ccs_types *types = fixture->types;
    const ccs_type *type = NULL;
    if (take(text, "{")) {
        type = take_record(fixture, text, 0);
    } else if (take(text, "union{")) {
        type = take_record(fixture, text, CCS_RECORD_UNION);
    } else if (take(text, "packed{")) {
        type = take_record(fixture, text, CCS_RECORD_PACKED);
    } else if (take(text, "class{")) {
        type = take_record(fixture, text, CCS_RECORD_NONTRIVIAL);
    } else if (take(text, "complex")) {
        ccs_type_complex(types, take_type(fixture, text), &type);
    } else if (take(text, "atomic")) {
        ccs_type_atomic(types, take_type(fixture, text), &type);
    } else if (take(text, "sve")) {
        ccs_type_scalable(types, take_type(fixture, text), 1, 0, &type);
    } else if (take(text, "vector")) {
        const uint32_t lanes = take_number(text);
        ccs_type_vector(types, take_type(fixture, text), lanes, &type);
    } else if (take(text, "array")) {
        const uint32_t count = take_number(text);
        ccs_type_array(types, take_type(fixture, text), count, &type);
    } else if (take(text, "aligned")) {
        const uint32_t align = take_number(text);
        ccs_type_aligned(types, take_type(fixture, text), align, &type);
    } else {
        type = take_scalar(fixture, text);
    }
    require(type, "no type before '%s'", *text);
    return type;
}

const ccs_type *read_type(const struct fixture *fixture, const char *text)
{
    return take_type(fixture, &text);
}

const ccs_signature *read_prototype(struct fixture *fixture, const char *text)
{
    ccs_signature *signature = &fixture->signature;
    *signature = (ccs_signature){.result = take_type(fixture, &text), .args = fixture->args};
    while (*text) {
        if (take(&text, "...")) {
            signature->flags = CCS_VARIADIC;
            signature->named_count = signature->arg_count;
            continue;
        }
        uint32_t count = take_number(&text);
        if (!take(&text, "*"))
            count = 1;
        for (const ccs_type *type = take_type(fixture, &text); count; count--)
            fixture->args[signature->arg_count++] = type;
    }
    return signature;
}

ccs_status place(const ccs_target *target, const ccs_signature *signature, struct placed *placed)
{
    return ccs_analyze(target, signature, &placed->call, placed->args, placed->pieces, MAX_PIECES);
}

const char *places(const ccs_target *target, const ccs_value *values, size_t count)
{
    static const char *const marks[] = {[CCS_PASS_IGNORE] = "-", "", "&"};
    static char text[16 * MAX_PIECES];
    char *end = text;
    *end = '\0';
    for (size_t i = 0; i < count; i++) {
        end += sprintf(end, "%s%s", i ? " " : "", marks[values[i].pass]);
        for (uint32_t j = 0; j < values[i].piece_count; j++) {
            const ccs_piece *piece = &values[i].pieces[j];
            ccs_reg_info reg;
            if (ccs_reg_describe(target, piece->reg, &reg) == CCS_OK)
                end += sprintf(end, "%s%s", j ? "," : "", reg.name);
            else
                end += sprintf(end, "%ssp+%u", j ? "," : "", piece->stack_offset);
        }
    }
    return text;
}

#define SAME(member) (first->member == second->member)
#define SAME_REG(member) (memcmp(&first->member, &second->member, sizeof(ccs_reg)) == 0)
#define SAME_SET(member) (memcmp(&first->member, &second->member, sizeof(ccs_regset)) == 0)

static bool same_piece(const ccs_piece *first, const ccs_piece *second)
{
    return SAME(offset) && SAME(size) && SAME(machine_type) && SAME(extend) && SAME(extend_to) &&
           SAME(scalable) && SAME_REG(reg) && SAME(shift) && SAME(stack_offset) &&
           SAME(slot_offset) && SAME(slot_size) && SAME(flags);
}

bool same_value(const ccs_value *first, const ccs_value *second)
{
    bool same = SAME(piece_count) && SAME(align) && SAME(size) && SAME(pass) && SAME(copy) &&
                SAME(scalable) && SAME(flags) && SAME(warning);
    for (uint32_t i = 0; same && i < first->piece_count; i++)
        same = same_piece(&first->pieces[i], &second->pieces[i]);
    return same;
}

bool same_summary(const ccs_summary *first, const ccs_summary *second)
{
    return SAME(stack_size) && SAME(named_stack_size) && SAME(convention) && SAME(flags) &&
           SAME_REG(hidden_result) && SAME_REG(returned_address) && SAME_REG(callee_address) &&
           SAME_SET(argument_registers) && SAME_SET(result_registers) &&
           SAME_SET(named_registers) && SAME_REG(vector_count_register) && SAME(vector_count) &&
           SAME(stack_align);
}

bool same_call(const ccs_call *first, const ccs_call *second)
{
    bool same = SAME(arg_count) && SAME(piece_count) &&
                same_value(&first->result, &second->result) &&
                same_summary(&first->summary, &second->summary);
    for (size_t i = 0; same && i < first->arg_count; i++)
        same = same_value(&first->args[i], &second->args[i]);
    return same;
}
