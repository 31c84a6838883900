/* Writes C functions PREFIXcallee and PREFIXcaller for a prototype. Value N is the variable aN, and
 * the program defines what FILL(N), CHECK(N) and CHECK_INTEGER(N) do with it. */
#ifndef TESTS_SUPPORT_CALLEES_H
#define TESTS_SUPPORT_CALLEES_H

#include "conform/cases/spell.h"

static inline bool has_result(const struct prototype *prototype)
{
    return prototype->result->kind != CCS_VOID;
}

static inline void write_variable(FILE *out, const struct spelling *spelling, size_t index)
{
    fputs("    ", out);
    write_type(out, spelling, value_type(spelling->prototype, index));
    fprintf(out, " a%zu", index);
}

static inline void write_filled(FILE *out, const struct spelling *spelling, size_t index)
{
    write_variable(out, spelling, index);
    fprintf(out, "; FILL(%zu);\n", index);
}

static inline void write_check(FILE *out, const struct prototype *prototype, size_t index)
{
    const struct ctype *type = value_type(prototype, index);
    const bool widens = is_integer_kind(type->kind) && facts_of(type)->size < 8;
    fprintf(out, "    %s(%zu);\n", widens ? "CHECK_INTEGER" : "CHECK", index);
}

static inline void write_callee(FILE *out, const struct spelling *spelling)
{
    const struct prototype *prototype = spelling->prototype;
    write_function(out, spelling, "callee", PARAMETERS_NAMED);
    fputs("\n{\n", out);
    if (prototype->variadic)
        fprintf(out, "    va_list rest; va_start(rest, a%zu);\n", prototype->named_count - 1);
    for (size_t i = 0; i < prototype->arg_count; i++) {
        if (i >= prototype->named_count) {
            write_variable(out, spelling, i);
            fprintf(out, " = va_arg(rest, __typeof__(a%zu));\n", i);
        }
        write_check(out, prototype, i);
    }
    if (has_result(prototype)) {
        write_filled(out, spelling, prototype->arg_count);
        fprintf(out, "    return a%zu;\n", prototype->arg_count);
    }
    fputs("}\n", out);
}

static inline void write_caller(FILE *out, const struct spelling *spelling)
{
    const struct prototype *prototype = spelling->prototype;
    fprintf(out, "static void %scaller(void (*function)(void))\n{\n", spelling->prefix);
    for (size_t i = 0; i < prototype->arg_count; i++)
        write_filled(out, spelling, i);
    if (has_result(prototype)) {
        write_variable(out, spelling, prototype->arg_count);
        fputs(" =", out);
    }
    fprintf(out, "    ((__typeof__(%scallee) *)function)(", spelling->prefix);
    for (size_t i = 0; i < prototype->arg_count; i++)
        fprintf(out, "%sa%zu", i ? ", " : "", i);
    fputs(");\n", out);
    if (has_result(prototype))
        write_check(out, prototype, prototype->arg_count);
    fputs("}\n", out);
}

#endif
