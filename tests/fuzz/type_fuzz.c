/* The bytes choose a target, then calls of the type builders. Each type that is built must have a
 * sound layout, and a call with it must keep within the value and the registers. */
#include <ccstate/ccstate.h>
#include <ccstate/llvm.h>
#include <ccstate/stub.h>

#include <stdlib.h>

enum { POOL = 16, MAX_FIELDS = 6, MAX_ARGS = 4, MAX_PIECES = 256, QUICK_SIZE = 4096 };

struct input {
    const uint8_t *next, *end;
    ccs_target *target;
    ccs_types *types;
    const ccs_type *pool[POOL];
    size_t built;
};

static void require(bool condition)
{
    if (!condition)
        abort();
}

static uint8_t take_byte(struct input *input)
{
    return input->next < input->end ? *input->next++ : 0;
}

/* A small number, or one next to a power of two. */
static uint64_t take_number(struct input *input)
{
    const unsigned byte = take_byte(input);
    return byte < 64 ? byte : (UINT64_C(1) << byte % 64) + byte / 64 - 2;
}

static uint32_t take_word(struct input *input)
{
    return (uint32_t)take_number(input);
}

static const ccs_type *take_type(struct input *input)
{
    const unsigned byte = take_byte(input);
    return byte < 128 ? ccs_type_scalar(input->target, (ccs_kind)(byte % (CCS_FLOAT32 + 1)))
                      : input->pool[byte % POOL];
}

static ccs_status build_record(struct input *input, const ccs_type **type)
{
    ccs_field fields[MAX_FIELDS] = {{0}};
    ccs_record record = {.fields = fields, .field_count = take_byte(input) % (MAX_FIELDS + 1)};
    record.flags = take_byte(input) % 32 | (take_word(input) & 0xfe0);
    record.pack = take_word(input);
    record.align = take_word(input);
    record.natural_align = take_word(input);
    record.size = take_number(input);
    for (size_t i = 0; i < record.field_count; i++) {
        fields[i].type = take_type(input);
        fields[i].flags = take_byte(input) % 8;
        fields[i].bit_width = fields[i].flags & CCS_FIELD_BITS ? take_word(input) : 0;
        fields[i].align = take_word(input);
        fields[i].bit_offset = record.flags & CCS_RECORD_LAID_OUT ? take_number(input) : 0;
    }
    return ccs_type_record(input->types, &record, type);
}

static ccs_status build(struct input *input, const ccs_type **type)
{
    const unsigned builder = take_byte(input) % 10;
    if (builder > 6)
        return build_record(input, type);
    const ccs_type *element = take_type(input);
    const uint64_t number = take_number(input);
    switch (builder) {
    case 0:
        return ccs_type_bitint(input->types, (uint32_t)number, take_byte(input) % 2, type);
    case 1:
        return ccs_type_complex(input->types, element, type);
    case 2:
        return ccs_type_vector(input->types, element, (uint32_t)number, type);
    case 3:
        return ccs_type_scalable(input->types, element, (uint32_t)number, take_word(input), type);
    case 4:
        return ccs_type_array(input->types, element, number == 63 ? CCS_FLEXIBLE : number, type);
    case 5:
        return ccs_type_atomic(input->types, element, type);
    default:
        return ccs_type_aligned(input->types, element, (uint32_t)number, type);
    }
}

static void check_layout(const ccs_type_info *info)
{
    require(info->size < UINT64_C(1) << 60 && info->align && !(info->align & (info->align - 1)));
    for (uint64_t i = 0; info->fields && i < info->count; i++) {
        const ccs_field *field = &info->fields[i];
        const uint64_t bits = field->flags & CCS_FIELD_BITS
                                  ? field->bit_width
                                  : 8 * ccs_type_describe(field->type)->size;
        require(field->bit_offset + bits <= 8 * info->size);
    }
}

static void check_value(const ccs_target *target, const ccs_value *value, uint32_t stack_size)
{
    require((value->pass == CCS_PASS_IGNORE) == !value->piece_count);
    for (uint32_t i = 0; i < value->piece_count; i++) {
        const ccs_piece *piece = &value->pieces[i];
        ccs_reg_info reg;
        require(value->pass == CCS_PASS_INDIRECT ||
                (uint64_t)piece->offset + piece->size <= value->size);
        if (ccs_reg_describe(target, piece->reg, &reg) == CCS_OK)
            require(reg.scalable || piece->shift + 8 * piece->size <= 8 * reg.size);
        else
            require((uint64_t)piece->stack_offset + piece->size <= stack_size);
    }
}

/* Each IR value lies within its temporary. */
static void check_llvm(const ccs_target *target, const ccs_signature *signature)
{
    ccs_llvm_signature *lowered;
    if (ccs_llvm_signature_new(target, signature, NULL, &lowered) != CCS_OK)
        return;
    for (size_t i = 0; i < lowered->param_count + lowered->result_count; i++) {
        const ccs_llvm_value *value = i < lowered->param_count
                                          ? lowered->params[i]
                                          : lowered->results[i - lowered->param_count];
        require(value->role != CCS_LLVM_BYTES || value->offset + value->memory_type->size <=
                                                     lowered->temporaries[value->temporary].size);
    }
    ccs_llvm_signature_free(lowered);
}

static void check_call(struct input *input, const ccs_type *type)
{
    const ccs_type *args[MAX_ARGS] = {take_type(input), type, NULL, type};
    args[2] = take_type(input);
    ccs_signature signature = {.result = type, .args = args, .arg_count = MAX_ARGS};
    signature.named_count = take_byte(input) % (MAX_ARGS + 2);
    signature.flags = signature.named_count <= MAX_ARGS ? CCS_VARIADIC : 0;
    ccs_call call;
    ccs_value values[MAX_ARGS];
    ccs_piece pieces[MAX_PIECES];
    ccs_reason result, reasons[MAX_ARGS];
    const ccs_status status =
        ccs_analyze(input->target, &signature, &call, values, pieces, MAX_PIECES);
    require(ccs_explain(input->target, &signature, &result, reasons) ==
            (status == CCS_ERR_NO_ROOM ? CCS_OK : status));
    if (status == CCS_ERR_UNSUPPORTED || (status == CCS_OK && call.summary.stack_size < QUICK_SIZE))
        check_llvm(input->target, &signature);
    if (status != CCS_OK)
        return;
    ccs_stub_call(input->target, &call, NULL, &(ccs_code){0}, NULL);
    ccs_stub_entry(input->target, &call, NULL, &(ccs_code){0}, NULL);
    check_value(input->target, &call.result, 0);
    for (size_t i = 0; i < MAX_ARGS; i++)
        check_value(input->target, &values[i], call.summary.stack_size);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const flags[] = {"-fPIC",
                                        "-msoft-float",
                                        "-mmsa",
                                        "-mavx",
                                        "-mabi=lp64",
                                        "-mabi=ilp32f",
                                        "-mfpu=vfp",
                                        "-msingle-float",
                                        "-msve-vector-bits=256",
                                        "-mfloat-abi=softfp"};
    struct input input = {.next = data, .end = data + size};
    const char *triple = ccs_known_triple(take_byte(&input) % 32);
    ccs_target_options options = {.compiler = (ccs_compiler)(take_byte(&input) % 3),
                                  .compiler_flag_count = 1};
    options.compiler_flags = &flags[take_byte(&input) % (sizeof flags / sizeof *flags)];
    if (ccs_target_new(triple, &options, &input.target) != CCS_OK)
        return 0;
    require(ccs_types_new(input.target, NULL, &input.types) == CCS_OK);
    while (input.next < input.end) {
        const ccs_type *type;
        const ccs_status status = build(&input, &type);
        require((status == CCS_OK) == (type != NULL));
        if (type) {
            input.pool[input.built++ % POOL] = type;
            check_layout(ccs_type_describe(type));
            check_call(&input, type);
        }
    }
    ccs_types_free(input.types);
    ccs_target_free(input.target);
    return 0;
}
