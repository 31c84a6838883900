/* A small front end on LLVM's C API. The code that it compiles calls a C function with structs, and
 * is called back with others. It knows no ABI rule.
 *
 *     cc llvm.c $(pkg-config --cflags --libs ccstate) $(llvm-config --cflags --ldflags --libs) */
#include <ccstate/ccstate.h>
#include <ccstate/llvm.h>

#include <llvm-c/Analysis.h>
#include <llvm-c/Core.h>
#include <llvm-c/ExecutionEngine.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

enum { MOST = 32 }; /* of parameters or members, in this program */

/* The C side. */

struct point {
    float x, y;
};

struct total {
    double length;
    int count;
};

struct triangle {
    struct point corners[3];
};

static struct total walk(struct triangle shape, struct total total,
                         struct total (*visit)(struct point, struct total))
{
    for (size_t i = 0; i < COUNT(shape.corners); i++)
        total = visit(shape.corners[i], total);
    return total;
}

/* The part that any front end needs. It keeps each C value in a temporary. */

static LLVMBuilderRef builder;

static void must(ccs_status status)
{
    if (status != CCS_OK) {
        fprintf(stderr, "llvm: %s\n", ccs_status_message(status));
        exit(EXIT_FAILURE);
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the type */
static LLVMTypeRef type_of(const ccs_llvm_type *type)
{
    static LLVMTypeRef (*const plain[])(void) = {
        [CCS_LLVM_VOID] = LLVMVoidType,     [CCS_LLVM_HALF] = LLVMHalfType,
        [CCS_LLVM_BFLOAT] = LLVMBFloatType, [CCS_LLVM_FLOAT] = LLVMFloatType,
        [CCS_LLVM_DOUBLE] = LLVMDoubleType, [CCS_LLVM_X86_FP80] = LLVMX86FP80Type,
        [CCS_LLVM_FP128] = LLVMFP128Type};
    const unsigned count = (unsigned)type->count;
    LLVMTypeRef members[MOST];
    switch (type->kind) {
    case CCS_LLVM_INTEGER:
        return LLVMIntType(count);
    case CCS_LLVM_POINTER:
        return LLVMPointerTypeInContext(LLVMGetGlobalContext(), 0);
    case CCS_LLVM_VECTOR:
        return LLVMVectorType(type_of(type->members[0]), count);
    case CCS_LLVM_ARRAY:
        return LLVMArrayType2(type_of(type->members[0]), count);
    case CCS_LLVM_STRUCT:
        for (unsigned i = 0; i < count; i++)
            members[i] = type_of(type->members[i]);
        return LLVMStructType(members, count, type->is_packed);
    default:
        return plain[type->kind]();
    }
}

static LLVMTypeRef function_type(const ccs_llvm_signature *lowered)
{
    LLVMTypeRef params[MOST];
    for (size_t i = 0; i < lowered->named_count; i++)
        params[i] = type_of(lowered->params[i]->type);
    return LLVMFunctionType(type_of(lowered->result_type), params, (unsigned)lowered->named_count,
                            lowered->is_variadic);
}

static void add_attribute(LLVMValueRef holder, unsigned index, const char *name, uint64_t number,
                          const ccs_llvm_type *type)
{
    const unsigned kind = LLVMGetEnumAttributeKindForName(name, strlen(name));
    LLVMAttributeRef attribute =
        type ? LLVMCreateTypeAttribute(LLVMGetGlobalContext(), kind, type_of(type))
             : LLVMCreateEnumAttribute(LLVMGetGlobalContext(), kind, number);
    (LLVMIsACallInst(holder) ? LLVMAddCallSiteAttribute : LLVMAddAttributeAtIndex)(holder, index,
                                                                                   attribute);
}

static void add_value_attributes(LLVMValueRef holder, unsigned index, const ccs_llvm_value *value)
{
    if (value->attributes & CCS_LLVM_SIGNEXT)
        add_attribute(holder, index, "signext", 0, NULL);
    if (value->attributes & CCS_LLVM_ZEROEXT)
        add_attribute(holder, index, "zeroext", 0, NULL);
    if (value->attributes & CCS_LLVM_INREG)
        add_attribute(holder, index, "inreg", 0, NULL);
    if (value->stack_align)
        add_attribute(holder, index, "alignstack", value->stack_align, NULL);
    if (value->pointee) {
        add_attribute(holder, index, value->attributes & CCS_LLVM_SRET ? "sret" : "byval", 0,
                      value->pointee);
        add_attribute(holder, index, "align", value->align, NULL);
    }
}

/* A function and each call of it need the same attributes. */
static void add_attributes(LLVMValueRef holder, const ccs_llvm_signature *lowered, size_t count)
{
    (LLVMIsACallInst(holder) ? LLVMSetInstructionCallConv
                             : LLVMSetFunctionCallConv)(holder, lowered->convention);
    if (lowered->result_count)
        add_value_attributes(holder, LLVMAttributeReturnIndex, lowered->results[0]);
    for (unsigned i = 0; i < count; i++)
        add_value_attributes(holder, i + 1, lowered->params[i]);
}

static LLVMValueRef number(uint64_t value)
{
    return LLVMConstInt(LLVMInt64Type(), value, false);
}

static LLVMValueRef at(LLVMValueRef address, uint64_t offset)
{
    return LLVMBuildGEP2(builder, LLVMInt8Type(), address, (LLVMValueRef[]){number(offset)}, 1, "");
}

static void copy(LLVMValueRef to, LLVMValueRef from, uint64_t size)
{
    LLVMBuildMemCpy(builder, to, 1, from, 1, number(size));
}

static LLVMValueRef load(const ccs_llvm_value *value, const LLVMValueRef *temporaries)
{
    LLVMValueRef loaded = LLVMBuildLoad2(builder, type_of(value->memory_type),
                                         at(temporaries[value->temporary], value->offset), "");
    LLVMSetAlignment(loaded, value->align);
    return value->memory_type == value->type
               ? loaded
               : LLVMBuildTrunc(builder, loaded, type_of(value->type), "");
}

static void store(const ccs_llvm_value *value, LLVMValueRef stored, const LLVMValueRef *temporaries)
{
    if (value->memory_type != value->type)
        stored =
            LLVMBuildIntCast2(builder, stored, type_of(value->memory_type), value->is_signed, "");
    LLVMSetAlignment(
        LLVMBuildStore(builder, stored, at(temporaries[value->temporary], value->offset)),
        value->align);
}

static void make_temporaries(const ccs_llvm_signature *lowered, LLVMValueRef *temporaries)
{
    for (size_t i = 0; i < lowered->temporary_count; i++) {
        const ccs_llvm_temporary *room = &lowered->temporaries[i];
        temporaries[i] = LLVMBuildArrayAlloca(builder, LLVMInt8Type(), number(room->size), "");
        LLVMSetAlignment(temporaries[i], room->align);
    }
}

/* The arguments are in their temporaries, and the result is left in the last. */
static void call(const ccs_llvm_signature *lowered, LLVMValueRef callee,
                 const LLVMValueRef *temporaries)
{
    LLVMValueRef operands[MOST];
    for (size_t i = 0; i < lowered->param_count; i++) {
        const ccs_llvm_value *value = lowered->params[i];
        operands[i] = value->role == CCS_LLVM_BYTES     ? load(value, temporaries)
                      : value->role == CCS_LLVM_ADDRESS ? temporaries[value->temporary]
                                                        : LLVMGetPoison(type_of(value->type));
    }
    LLVMValueRef result = LLVMBuildCall2(builder, function_type(lowered), callee, operands,
                                         (unsigned)lowered->param_count, "");
    add_attributes(result, lowered, lowered->param_count);
    for (unsigned i = 0; i < lowered->result_count; i++)
        store(lowered->results[i],
              lowered->result_count > 1 ? LLVMBuildExtractValue(builder, result, i, "") : result,
              temporaries);
}

/* Starts a function, whose body finds its arguments in `temporaries`, and fills in the last. */
static LLVMValueRef begin(LLVMModuleRef module, const char *name, const ccs_llvm_signature *lowered,
                          LLVMValueRef *temporaries)
{
    LLVMValueRef function = LLVMAddFunction(module, name, function_type(lowered));
    add_attributes(function, lowered, lowered->named_count);
    LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlock(function, ""));
    make_temporaries(lowered, temporaries);
    for (unsigned i = 0; i < lowered->named_count; i++) {
        const ccs_llvm_value *value = lowered->params[i];
        if (value->role == CCS_LLVM_BYTES)
            store(value, LLVMGetParam(function, i), temporaries);
        else if (value->attributes & CCS_LLVM_BYVAL) /* it may be aligned less than its type */
            copy(temporaries[value->temporary], LLVMGetParam(function, i), value->size);
        else if (value->role == CCS_LLVM_ADDRESS)
            temporaries[value->temporary] = LLVMGetParam(function, i);
    }
    return function;
}

static void end(const ccs_llvm_signature *lowered, const LLVMValueRef *temporaries)
{
    LLVMValueRef members[MOST] = {NULL};
    for (size_t i = 0; i < lowered->result_count; i++)
        members[i] = load(lowered->results[i], temporaries);
    if (lowered->result_count > 1)
        LLVMBuildAggregateRet(builder, members, (unsigned)lowered->result_count);
    else
        LLVMBuildRet(builder, members[0]);
}

/* What this front end compiles. */

static ccs_llvm_signature *lower(const ccs_target *target, const ccs_type *result,
                                 const ccs_type *const *args, size_t count)
{
    const ccs_signature signature = {.result = result, .args = args, .arg_count = count};
    ccs_llvm_signature *lowered;
    must(ccs_llvm_signature_new(target, &signature, NULL, &lowered));
    return lowered;
}

static LLVMValueRef get(LLVMTypeRef type, LLVMValueRef address, uint64_t offset)
{
    return LLVMBuildLoad2(builder, type, at(address, offset), "");
}

/* struct total visit(struct point p, struct total t) { return {t.length + p.y, t.count + 1}; } */
static LLVMValueRef compile_visit(LLVMModuleRef module, const ccs_llvm_signature *lowered)
{
    LLVMValueRef values[MOST] = {NULL};
    LLVMValueRef function = begin(module, "visit", lowered, values);
    LLVMValueRef y = get(LLVMFloatType(), values[0], offsetof(struct point, y));
    LLVMValueRef count = get(LLVMInt32Type(), values[1], offsetof(struct total, count));
    LLVMBuildStore(builder,
                   LLVMBuildFAdd(builder, get(LLVMDoubleType(), values[1], 0),
                                 LLVMBuildFPExt(builder, y, LLVMDoubleType(), ""), ""),
                   values[2]);
    LLVMBuildStore(builder,
                   LLVMBuildAdd(builder, count, LLVMConstInt(LLVMInt32Type(), 1, false), ""),
                   at(values[2], offsetof(struct total, count)));
    end(lowered, values);
    return function;
}

/* void run(walk, struct triangle *shape, struct total *t) { *t = walk(*shape, *t, visit); } */
static void compile_run(LLVMModuleRef module, const ccs_llvm_signature *lowered, LLVMValueRef visit)
{
    LLVMTypeRef pointer = LLVMTypeOf(visit), params[] = {pointer, pointer, pointer};
    LLVMValueRef run =
        LLVMAddFunction(module, "run", LLVMFunctionType(LLVMVoidType(), params, 3, 0));
    LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlock(run, ""));
    LLVMValueRef values[MOST] = {NULL};
    make_temporaries(lowered, values);
    copy(values[0], LLVMGetParam(run, 1), sizeof(struct triangle));
    copy(values[1], LLVMGetParam(run, 2), sizeof(struct total));
    LLVMBuildStore(builder, visit, values[2]);
    call(lowered, LLVMGetParam(run, 0), values);
    copy(LLVMGetParam(run, 2), values[3], sizeof(struct total));
    LLVMBuildRetVoid(builder);
}

static LLVMModuleRef compile(void)
{
    ccs_target *target;
    ccs_types *types;
    must(ccs_target_new_host(&(ccs_target_options){.compiler = CCS_COMPILER_CLANG}, &target));
    must(ccs_types_new(target, NULL, &types));
    const ccs_type *single = ccs_type_scalar(target, CCS_FLOAT);
    const ccs_type *real = ccs_type_scalar(target, CCS_DOUBLE);
    const ccs_type *integer = ccs_type_scalar(target, CCS_INT);
    const ccs_type *pointer = ccs_type_scalar(target, CCS_POINTER);
    const ccs_type *point, *total, *corners, *triangle;
    must(ccs_type_struct(types, (const ccs_type *[]){single, single}, 2, &point));
    must(ccs_type_struct(types, (const ccs_type *[]){real, integer}, 2, &total));
    must(ccs_type_array(types, point, 3, &corners));
    must(ccs_type_struct(types, &corners, 1, &triangle));
    ccs_llvm_signature *visit = lower(target, total, (const ccs_type *[]){point, total}, 2);
    ccs_llvm_signature *walk =
        lower(target, total, (const ccs_type *[]){triangle, total, pointer}, 3);
    ccs_types_free(types);
    ccs_target_free(target);

    LLVMModuleRef module = LLVMModuleCreateWithName("example");
    builder = LLVMCreateBuilder();
    compile_run(module, walk, compile_visit(module, visit));
    LLVMDisposeBuilder(builder);
    ccs_llvm_signature_free(visit);
    ccs_llvm_signature_free(walk);
    return module;
}

int main(void)
{
    LLVMModuleRef module = compile();
    LLVMVerifyModule(module, LLVMAbortProcessAction, NULL);
    LLVMLinkInMCJIT();
    LLVMInitializeNativeTarget();
    LLVMInitializeNativeAsmPrinter();
    LLVMExecutionEngineRef engine;
    char *error;
    if (LLVMCreateMCJITCompilerForModule(&engine, module, NULL, 0, &error)) {
        fprintf(stderr, "llvm: %s\n", error);
        return EXIT_FAILURE;
    }

    typedef void runner(void (*)(void), const struct triangle *, struct total *);
    runner *run = (runner *)(uintptr_t)LLVMGetFunctionAddress(engine, "run");
    struct total total = {0.5, 10};
    run((void (*)(void))walk, &(struct triangle){{{0, 1}, {0, 2}, {0, 4}}}, &total);
    printf("length %.1f, count %d\n", total.length, total.count);
    LLVMDisposeExecutionEngine(engine);
    return EXIT_SUCCESS;
}
