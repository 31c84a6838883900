/* The second half of random_calls.c: each compiled case calls run_case before main. */

_Alignas(256) unsigned char sent[VALUE_COUNT][VALUE_SIZE], received[VALUE_COUNT][VALUE_SIZE];
static unsigned cases, failures, libffi_cases;

static size_t size_of(const struct prototype *prototype, size_t index)
{
    const struct ctype *type = value_type(prototype, index);
    return type->kind == CCS_VOID ? 0 : (size_t)facts_of(type)->size;
}

static bool is_big_endian(void)
{
    return ccs_target_describe(ccs_ffi_target())->big_endian;
}

static void fill(const struct prototype *prototype, struct dice *dice)
{
    for (size_t i = 0; i <= prototype->arg_count; i++) {
        for (size_t j = 0; j < size_of(prototype, i); j++)
            sent[i][j] = (uint8_t)roll(dice);
        make_valid(value_type(prototype, i)->type, is_big_endian(), sent[i], size_of(prototype, i));
    }
}

static void compare(const struct prototype *prototype, unsigned long number, const char *way)
{
    for (size_t i = 0; i <= prototype->arg_count; i++) {
        uint8_t mask[VALUE_SIZE] = {0}, wrong = 0;
        mark_value_bits(value_type(prototype, i)->type, is_big_endian(), mask,
                        size_of(prototype, i));
        for (size_t j = 0; j < size_of(prototype, i); j++)
            wrong |= (sent[i][j] ^ received[i][j]) & mask[j];
        if (wrong) {
            printf("case %lu, %s, value %zu: %s\n", number, way, i, describe_prototype(prototype));
            failures++;
        }
    }
}

static void handler(void *result, void *const *args, void *user)
{
    const struct prototype *prototype = user;
    for (size_t i = 0; i < prototype->arg_count; i++)
        if (size_of(prototype, i))
            memcpy(received[i], args[i], size_of(prototype, i));
    if (size_of(prototype, prototype->arg_count))
        memcpy(result, sent[prototype->arg_count], size_of(prototype, prototype->arg_count));
}

#ifdef STAND_IN
#include <ffi.h>

/* NULL if libffi has no such type. */
static ffi_type *for_libffi(struct arena *arena, const struct ctype *type)
{
    static ffi_type *const integers[][9] = {
        {[1] = &ffi_type_uint8, &ffi_type_uint16, [4] = &ffi_type_uint32, [8] = &ffi_type_uint64},
        {[1] = &ffi_type_sint8, &ffi_type_sint16, [4] = &ffi_type_sint32, [8] = &ffi_type_sint64}};
    const ccs_type_info *facts = facts_of(type);
    switch (type->kind) {
    case CCS_VOID: return &ffi_type_void;
    case CCS_POINTER: return &ffi_type_pointer;
    case CCS_FLOAT: return &ffi_type_float;
    case CCS_DOUBLE: return &ffi_type_double;
    case CCS_LONG_DOUBLE: return &ffi_type_longdouble;
    case CCS_COMPLEX:
        return type->element->kind == CCS_FLOAT    ? &ffi_type_complex_float
               : type->element->kind == CCS_DOUBLE ? &ffi_type_complex_double
               : type->element->kind == CCS_LONG_DOUBLE ? &ffi_type_complex_longdouble : NULL;
    case CCS_ARRAY:
    case CCS_STRUCT:
        if (!facts->size || type->flags || type->align || type->pack)
            return NULL;
        ffi_type *record = arena_allocate(arena, 1, sizeof *record);
        record->type = FFI_TYPE_STRUCT;
        record->elements = arena_allocate(arena, type->count + 1, sizeof *record->elements);
        for (size_t i = 0; i < type->count; i++) {
            const struct member member =
                type->kind == CCS_ARRAY ? (struct member){type->element} : type->members[i];
            if (member.flags || member.align || !(record->elements[i] = for_libffi(arena, member.type)))
                return NULL;
        }
        return record;
    default:
        return type->kind <= CCS_ULLONG ? integers[facts->is_signed][facts->size] : NULL;
    }
}

/* Where in an ffi_arg a narrow result lies. */
static size_t result_offset(const ffi_cif *cif)
{
    const bool is_narrow = cif->rtype->size < sizeof(ffi_arg) && cif->rtype->type != FFI_TYPE_VOID &&
                           cif->rtype->type != FFI_TYPE_STRUCT && cif->rtype->type != FFI_TYPE_FLOAT;
    return is_narrow && is_big_endian() ? sizeof(ffi_arg) - cif->rtype->size : 0;
}

static void closure_handler(ffi_cif *cif, void *result, void **args, void *user)
{
    handler((char *)result + result_offset(cif), args, user);
}

static void run_on_libffi(struct arena *arena, const struct prototype *prototype,
                          unsigned long number, void (*callee)(void),
                          void (*caller)(void (*)(void)), void **args, struct dice *dice)
{
    const size_t count = prototype->arg_count;
    ffi_type *types[VALUE_COUNT];
    for (size_t i = 0; i <= count; i++)
        if (prototype->convention || !(types[i] = for_libffi(arena, value_type(prototype, i))))
            return;
    ffi_cif cif;
    void *code;
    ffi_closure *closure = ffi_closure_alloc(sizeof *closure, &code);
    if ((prototype->variadic
             ? ffi_prep_cif_var(&cif, FFI_DEFAULT_ABI, prototype->named_count, count, types[count], types)
             : ffi_prep_cif(&cif, FFI_DEFAULT_ABI, count, types[count], types)) != FFI_OK ||
        ffi_prep_closure_loc(closure, &cif, closure_handler, (void *)prototype, code) != FFI_OK)
        must(CCS_ERR_INVALID);
    fill(prototype, dice);
    ffi_call(&cif, callee, received[count], args);
    memmove(received[count], received[count] + result_offset(&cif), size_of(prototype, count));
    compare(prototype, number, "ffi_call");
    fill(prototype, dice);
    caller((void (*)(void))code);
    compare(prototype, number, "closure");
    ffi_closure_free(closure);
    libffi_cases++;
}
#endif

void run_case(unsigned long number, void (*callee)(void), void (*caller)(void (*)(void)))
{
    struct arena arena = arena_open(ccs_ffi_target());
    const struct prototype *prototype = draw(&arena, number);
    struct dice dice = {prototype->seed};
    void *args[VALUE_COUNT];
    for (size_t i = 0; i < VALUE_COUNT; i++)
        args[i] = sent[i];

    ccs_stub_caller *stub;
    must(ccs_ffi_caller_new(NULL, &prototype->signature, &stub));
    fill(prototype, &dice);
    stub(callee, received[prototype->arg_count], args);
    compare(prototype, number, "call");
    ccs_ffi_caller_free(stub);

    ccs_ffi_function *callback;
    must(ccs_ffi_callback_new(NULL, &prototype->signature, handler, (void *)prototype, &callback));
    fill(prototype, &dice);
    caller(callback);
    compare(prototype, number, "callback");
    ccs_ffi_callback_free(callback);
#ifdef STAND_IN
    run_on_libffi(&arena, prototype, number, callee, caller, args, &dice);
#endif
    arena_release(&arena);
    cases++;
}

int main(void)
{
    printf("%u cases, %u through libffi's interface, %u wrong\n", cases, libffi_cases, failures);
#ifdef STAND_IN
    failures += !libffi_cases;
#endif
    return failures || !cases;
}
