#include "json.h"

#include "members.h"
#include "message.h"
#include "reason.h"
#include "words.h"

#include <stdlib.h>

enum { MEMBER_LIMIT = 256 };

void put(json_t *object, const char *key, json_t *value)
{
    must_have(json_object_set_new_nocheck(object, key, value) == 0 ? object : NULL);
}

void append(json_t *array, json_t *value)
{
    must_have(json_array_append_new(array, value) == 0 ? array : NULL);
}

json_t *text_json(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string_nocheck(valid);
}

json_t *texts_json(const GPtrArray *texts)
{
    json_t *array = json_array();
    for (guint i = 0; i < texts->len; i++)
        append(array, text_json(texts->pdata[i]));
    return array;
}

json_t *number_json(uint64_t number)
{
    return json_integer((json_int_t)number);
}

void put_target(json_t *object, const struct target_options *options, const ccs_target *target,
                const struct declarations *declarations)
{
    const ccs_target_info *info = ccs_target_describe(target);
    json_t *flags = json_array();
    for (size_t i = 0; i < options->flag_count; i++)
        append(flags, text_json(options->flags[i]));
    put(object, "target", text_json(options->triple));
    put(object, "compiler", text_json(compiler_name(info->compiler)));
    put(object, "options", flags);
    put(object, "abi", text_json(info->abi));
    put(object, "big_endian", json_boolean(info->big_endian));
    put(object, "compiler_version", number_json(info->compiler_version));
    if (options->compiler_version > info->compiler_version)
        put(object, "asked_version", number_json(options->compiler_version));
    g_autofree char *assumed = target_assumptions(options, target);
    put(object, "assumed", text_json(assumed));
    put(object, "origin", text_json(declarations->origin == C_FROM_DWARF ? "dwarf" : "source"));
}

static json_t *register_json(const ccs_target *target, ccs_reg reg)
{
    g_autofree char *name = register_name(target, reg);
    return text_json(name);
}

static json_t *piece_json(const struct placed_value *value, const ccs_piece *piece)
{
    const ccs_target *target = value->placement->target;
    json_t *object = json_object();
    put(object, "offset", number_json(piece->offset));
    put(object, "size", number_json(piece->size));
    if (piece->reg.reg_class == CCS_REG_NONE) {
        put(object, "stack", number_json(piece->stack_offset));
    } else {
        put(object, "reg", register_json(target, piece->reg));
        put(object, "shift", number_json(piece->shift));
    }
    if (piece->extend == CCS_EXTEND_NAN_BOX) {
        put(object, "nan_boxed", json_true());
    } else if (piece->extend != CCS_EXTEND_NONE) {
        put(object, "extend", text_json(piece->extend == CCS_EXTEND_SIGN ? "sign" : "zero"));
        put(object, "extend_to", number_json(piece->extend_to));
    }
    if (piece->scalable)
        put(object, "scalable", json_true());
    g_autoptr(GPtrArray) members = list_members(value, piece, MEMBER_LIMIT);
    if (members->len)
        put(object, "members", texts_json(members));
    return object;
}

/* `also` is CCS_PIECE_ALSO or 0. */
static json_t *pieces_json(const struct placed_value *value, unsigned also)
{
    json_t *array = json_array();
    for (uint32_t i = 0; i < value->value->piece_count; i++)
        if ((value->value->pieces[i].flags & CCS_PIECE_ALSO) == also)
            append(array, piece_json(value, &value->value->pieces[i]));
    return array;
}

static json_t *flags_json(const struct placed_value *value)
{
    const unsigned flags = value->value->flags;
    json_t *array = json_array();
    if (flags & CCS_WAS_F128)
        append(array, text_json("was_f128"));
    if (flags & CCS_WAS_FLOAT)
        append(array, text_json("was_float"));
    if (flags & (value->is_result ? CCS_RET_WAS_FLOAT_VECTOR : CCS_WAS_FLOAT_VECTOR))
        append(array, text_json("was_float_vector"));
    if (flags & CCS_IS_FIXED && !value->is_result)
        append(array, text_json("fixed"));
    return array;
}

static json_t *rule_json(const ccs_rule_info *rule)
{
    json_t *object = json_object();
    put(object, "rule", text_json(rule->name));
    put(object, "text", text_json(rule->text));
    if (rule->clause)
        put(object, "clause", text_json(rule->clause));
    return object;
}

static void put_reason(json_t *object, const struct placed_value *value)
{
    char *text = reason_text(value, NULL);
    put(object, "why", text_json(text));
    g_free(text);
    json_t *rules = json_array();
    const ccs_rule codes[] = {value->reason->class_rule, value->reason->place_rule};
    for (size_t i = 0; i < sizeof codes / sizeof *codes; i++) {
        const ccs_rule_info *rule = ccs_rule_describe(value->placement->target, codes[i]);
        if (rule)
            append(rules, rule_json(rule));
    }
    put(object, "rules", rules);
}

json_t *value_json(const struct placed_value *value)
{
    static const char *const passes[] = {[CCS_PASS_IGNORE] = "ignore",
                                         [CCS_PASS_DIRECT] = "direct",
                                         [CCS_PASS_INDIRECT] = "indirect"};
    const ccs_target *target = value->placement->target;
    const ccs_type_info *type = ccs_type_describe(value->type);
    json_t *object = json_object();
    if (!value->is_result)
        put(object, "name", text_json(value->source->name));
    put(object, "type", text_json(value->source->spelling));
    put(object, "size", number_json(type->size));
    put(object, "align", number_json(type->align));
    if (value->value->scalable)
        put(object, "scalable", json_true());
    put(object, "pass", text_json(passes[value->value->pass]));
    put(object, "flags", flags_json(value));
    put(object, "pieces", pieces_json(value, 0));
    json_t *also = pieces_json(value, CCS_PIECE_ALSO);
    if (json_array_size(also))
        put(object, "also", json_incref(also));
    json_decref(also);

    const ccs_reg returned = value->placement->call.summary.returned_address;
    if (value->is_result && returned.reg_class != CCS_REG_NONE)
        put(object, "address_returned_in", register_json(target, returned));
    const ccs_rule_info *warning = ccs_rule_describe(target, value->value->warning);
    if (warning)
        put(object, "warnings", json_pack("[o]", rule_json(warning)));
    if (value->reason)
        put_reason(object, value);
    return object;
}

json_t *identity_json(const struct c_function *function)
{
    json_t *object = json_object();
    put(object, "name", text_json(function->name));
    if (function->link_name)
        put(object, "link_name", text_json(function->link_name));
    if (function->symbol_version)
        put(object, "symbol_version", text_json(function->symbol_version));
    if (function->kind != C_FUNCTION)
        put(object, "kind", text_json(function->kind == C_TYPEDEF ? "typedef" : "member"));
    if (function->call)
        put(object, "call", text_json(function->call));
    if (function->line) {
        put(object, "file", text_json(function->file));
        put(object, "line", number_json(function->line));
    }
    return object;
}

json_t *function_json(const struct placement *placement)
{
    const struct c_function *function = placement->function;
    json_t *object = identity_json(function);
    if (placement->error) {
        put(object, "error", text_json(placement->error));
        return object;
    }
    const ccs_summary *summary = &placement->call.summary;
    if (function->signature.flags & CCS_VARIADIC)
        put(object, "variadic", json_true());
    if (function->no_prototype)
        put(object, "no_prototype", json_true());
    if (summary->convention != CCS_CONV_DEFAULT)
        put(object, "convention", text_json(convention_name(summary->convention)));
    put(object, "stack_size", number_json(summary->stack_size));
    if (summary->stack_align)
        put(object, "stack_align", number_json(summary->stack_align));
    if (summary->vector_count_register.reg_class != CCS_REG_NONE)
        put(object, "vector_count", number_json(summary->vector_count));
    const struct placed_value result = value_at(placement, placement->call.arg_count);
    put(object, "return", value_json(&result));
    json_t *args = json_array();
    for (size_t i = 0; i < placement->call.arg_count; i++) {
        const struct placed_value value = value_at(placement, i);
        append(args, value_json(&value));
    }
    put(object, "args", args);
    return object;
}

static void print_json(json_t *json, size_t flags)
{
    char *text = must_have(json_dumps(json, flags));
    fputs(text, stdout);
    free(text);
    json_decref(json);
}

void begin_report(json_t *head)
{
    putchar('{');
    print_json(head, JSON_EMBED);
    fputs(", \"functions\": [", stdout);
}

void print_entry(json_t *entry, bool is_first)
{
    fputs(is_first ? "\n  " : ",\n  ", stdout);
    print_json(entry, 0);
}

void end_report(json_t *tail)
{
    fputs(tail ? "\n], " : "\n]", stdout);
    if (tail)
        print_json(tail, JSON_EMBED);
    puts("}");
}
