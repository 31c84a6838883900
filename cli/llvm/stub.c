/* This is all that a front end does for a call: it knows no family and no rule. Temporary N is %tN,
 * and the IR value number N of the parameters is %pN, and of the results %rN. */
#include "llvm/stub.h"

#include <glib.h>
#include <inttypes.h>
#include <stdio.h>

void print_ir_symbol(const char *prefix, const char *name)
{
    bool is_plain = *prefix || (*name && !g_ascii_isdigit(*name));
    for (const char *letter = name; *letter; letter++)
        is_plain &= g_ascii_isalnum(*letter) || strchr("_.$", *letter);
    printf(is_plain ? "@%s" : "@\"%s", prefix);
    for (const char *letter = name; *letter; letter++)
        printf(g_ascii_isprint(*letter) && !strchr("\"\\", *letter) ? "%c" : "\\%02X",
               (unsigned char)*letter);
    fputs(is_plain ? "" : "\"", stdout);
}

void print_ir_stub_preamble(void)
{
    puts("declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)");
}

/* %uN is the user's memory for value N. */
static void print_temporary(size_t index, const ccs_llvm_temporary *temporary, bool is_result)
{
    if (is_result)
        printf("  %%u%zu = getelementptr i8, ptr %%result, i32 0\n", index);
    else
        printf(
            "  %%a%zu = getelementptr ptr, ptr %%args, i64 %zu\n  %%u%zu = load ptr, ptr %%a%zu\n",
            index, index, index, index);
    if (temporary->is_object)
        printf("  %%t%zu = getelementptr i8, ptr %%u%zu, i32 0\n", index, index);
    else
        printf("  %%t%zu = alloca [%" PRIu64 " x i8], align %" PRIu32 "\n", index, temporary->size,
               temporary->align);
}

static void print_copy(char to, char from, size_t index, const ccs_type *type)
{
    printf("  call void @llvm.memcpy.p0.p0.i64(ptr %%%c%zu, ptr %%%c%zu, i64 %" PRIu64
           ", i1 false)\n",
           to, index, from, index, ccs_type_describe(type)->size);
}

static void print_place(char letter, size_t index, const ccs_llvm_value *value)
{
    printf("  %%%c%zu.place = getelementptr i8, ptr %%t%zu, i64 %" PRIu64 "\n", letter, index,
           value->temporary, value->offset);
}

static void print_load(size_t index, const ccs_llvm_value *value)
{
    const bool is_narrowed = value->memory_type != value->type;
    print_place('p', index, value);
    printf("  %%p%zu%s = load %s, ptr %%p%zu.place, align %" PRIu32 "\n", index,
           is_narrowed ? ".wide" : "", value->memory_type->text, index, value->align);
    if (is_narrowed)
        printf("  %%p%zu = trunc %s %%p%zu.wide to %s\n", index, value->memory_type->text, index,
               value->type->text);
}

static void print_store(size_t index, const ccs_llvm_value *value)
{
    const bool is_narrowed = value->memory_type != value->type;
    print_place('r', index, value);
    if (is_narrowed)
        printf("  %%r%zu.wide = %s %s %%r%zu to %s\n", index, value->is_signed ? "sext" : "zext",
               value->type->text, index, value->memory_type->text);
    printf("  store %s %%r%zu%s, ptr %%r%zu.place, align %" PRIu32 "\n", value->memory_type->text,
           index, is_narrowed ? ".wide" : "", index, value->align);
}

static void print_call(const ccs_llvm_signature *lowered)
{
    const char *assigned = lowered->result_count == 1 ? "%r0 = " : "%returned = ";
    printf("  %scall %s %s %%fn(", lowered->result_count ? assigned : "", lowered->head,
           lowered->types);
    for (size_t i = 0; i < lowered->param_count; i++) {
        const ccs_llvm_value *value = lowered->params[i];
        printf("%s%s ", i ? ", " : "", value->text);
        if (value->role == CCS_LLVM_BYTES)
            printf("%%p%zu", i);
        else if (value->role == CCS_LLVM_ADDRESS)
            printf("%%t%zu", value->temporary);
        else
            fputs("poison", stdout);
    }
    puts(")");
}

void print_ir_stub(const char *name, const ccs_signature *signature,
                   const ccs_llvm_signature *lowered)
{
    const size_t count = signature->arg_count;
    const ccs_llvm_temporary *temporaries = lowered->temporaries;
    fputs("define void ", stdout);
    print_ir_symbol("ccs_call_", name);
    puts("(ptr %fn, ptr %result, ptr %args) uwtable {");
    for (size_t i = 0; i <= count; i++) {
        if (temporaries[i].size)
            print_temporary(i, &temporaries[i], i == count);
        if (temporaries[i].size && !temporaries[i].is_object && i < count)
            print_copy('t', 'u', i, signature->args[i]);
    }
    for (size_t i = 0; i < lowered->param_count; i++)
        if (lowered->params[i]->role == CCS_LLVM_BYTES)
            print_load(i, lowered->params[i]);
    print_call(lowered);
    for (size_t i = 0; i < lowered->result_count; i++) {
        if (lowered->result_count > 1)
            printf("  %%r%zu = extractvalue %s %%returned, %zu\n", i, lowered->result_type->text,
                   i);
        print_store(i, lowered->results[i]);
    }
    if (temporaries[count].size && !temporaries[count].is_object)
        print_copy('u', 't', count, signature->result);
    puts("  ret void\n}");
}
