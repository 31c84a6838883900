/* An interpreter of the library's variadic data, for a freestanding program on the target.
 *
 * Each case is called twice by compiled code, and its operands are read three ways:
 *   ours   the library's save area, va_start and va_arg
 *   start  the library's save area and va_start, with the compiler's va_arg
 *   arg    the compiler's va_start, with the library's va_arg
 * The library's va_arg runs as steps, and again in SSA form on a copy of the list. */
#include <ccstate/varargs.h>
#include <stdarg.h>

void print(const char *text);
void *memcpy(void *to, const void *from, size_t size);
void *memset(void *to, int byte, size_t size);

struct operand {
    const char *bytes, *mask;
    size_t size;
    const ccs_va_step *steps;
    const ccs_va_instruction *instructions;
    size_t align;
};

struct va_case {
    const char *text;
    void (*call)(void (*callee)(void));
    void (*compiled_callee)(void);
    void (*compiled_reader)(va_list *list);
    const struct operand *operands;
    size_t operand_count;
    ccs_va_area area;
    const ccs_va_save *saves;
    const ccs_va_value *start;
};

extern const ccs_va_list layout;
extern const struct va_case *const cases[];

static const struct va_case *current;
static const char *way;
static size_t readings, failures;

__attribute__((noinline)) static void compare(size_t index, const void *got)
{
    const struct operand *operand = &current->operands[index];
    int differs = 0;
    for (size_t i = 0; i < operand->size; i++)
        differs |= (((const char *)got)[i] ^ operand->bytes[i]) & operand->mask[i];
    readings++;
    if (differs && failures++ < 20) {
        const char letter[] = {(char)('A' + index), ' ', 0};
        print(way), print(": wrong operand "), print(letter), print(current->text), print("\n");
    }
}

static intptr_t get_field(va_list *list, uint32_t index)
{
    const char *at = (char *)list + layout.fields[index].offset;
    return layout.fields[index].kind == CCS_INT ? *(const int *)at : *(const intptr_t *)at;
}

static void set_field(va_list *list, uint32_t index, intptr_t value)
{
    char *at = (char *)list + layout.fields[index].offset;
    if (layout.fields[index].kind == CCS_INT)
        *(int *)at = (int)value;
    else
        *(intptr_t *)at = value;
}

static void run_steps(va_list *list, const ccs_va_step *steps, char *value)
{
    intptr_t at = 0;
    for (size_t next = 0;;) {
        const ccs_va_step *step = &steps[next++];
        switch (step->op) {
        case CCS_VA_DONE: return;
        case CCS_VA_LOAD: at = get_field(list, step->field); break;
        case CCS_VA_ADD: at += get_field(list, step->field); break;
        case CCS_VA_ALIGN: at = (at + step->amount - 1) & -step->amount; break;
        case CCS_VA_STORE: set_field(list, step->field, at + step->amount); break;
        case CCS_VA_BRANCH: next = at > step->amount ? step->next : next; break;
        case CCS_VA_FOLLOW: at = *(intptr_t *)(at + step->amount); break;
        case CCS_VA_COPY: memcpy(value + step->offset, (char *)at + step->amount, step->size);
        }
    }
}

static const char *run_instructions(va_list *list, const ccs_va_instruction *code, char *temporary)
{
    static intptr_t values[512];
    for (size_t n = 0;; n++) {
        const intptr_t left = values[code[n].left], right = values[code[n].right];
        switch (code[n].opcode) {
        case CCS_VA_SSA_LIST: values[n] = (intptr_t)list; break;
        case CCS_VA_SSA_TEMPORARY: values[n] = (intptr_t)temporary; break;
        case CCS_VA_SSA_CONSTANT: values[n] = code[n].constant; break;
        case CCS_VA_SSA_ADD: values[n] = left + right; break;
        case CCS_VA_SSA_AND: values[n] = left & right; break;
        case CCS_VA_SSA_LOAD: values[n] = code[n].size == 4 ? *(int *)left : *(intptr_t *)left; break;
        case CCS_VA_SSA_STORE:
            if (code[n].size == 4)
                *(int *)left = (int)right;
            else
                *(intptr_t *)left = right;
            break;
        case CCS_VA_SSA_COPY: memcpy((char *)left, (char *)right, code[n].size); break;
        case CCS_VA_SSA_BRANCH:
            while (left > right && code[n].opcode != CCS_VA_SSA_RESULT)
                n++;
            break;
        case CCS_VA_SSA_RESULT: return (char *)left;
        }
    }
}

static void spoil(char *value, const struct operand *operand)
{
    for (size_t n = 0; n < operand->size; n++)
        value[n] = (char)~operand->bytes[n];
}

__attribute__((noinline)) static void read_operands(va_list *list)
{
    static _Alignas(256) char value[1 << 16];
    va_list copy;
    memcpy(&copy, list, sizeof copy);
    for (size_t i = 0; i < current->operand_count; i++) {
        const struct operand *operand = &current->operands[i];
        spoil(value, operand);
        run_steps(list, operand->steps, value);
        compare(i, value);

        spoil(value, operand);
        const char *address = run_instructions(&copy, operand->instructions, value);
        compare(i, address);
        if ((uintptr_t)address & (operand->align - 1))
            failures++, print("misaligned: "), print(current->text), print("\n");
    }
}

/* `capture` takes any call. It stores the argument registers, general ones first, leaves 256 bytes
 * free below the stack arguments, and calls `enter`. */
void capture(void) __asm__("capture");
void enter(const char *registers, char *entry_stack) __asm__("enter");

#ifdef __x86_64__
enum { FLOATS_OFFSET = 80 };
#else
enum { FLOATS_OFFSET = 64 };
#endif

#if defined(__aarch64__)
enum { FIRST_ARGUMENT = 0 };
__asm__(".text\n .p2align 2\n .globl capture\n capture: sub sp, sp, 512\n"
        "stp x0, x1, [sp]\n stp x2, x3, [sp, 16]\n stp x4, x5, [sp, 32]\n stp x6, x7, [sp, 48]\n"
        "stp q0, q1, [sp, 64]\n stp q2, q3, [sp, 96]\n stp q4, q5, [sp, 128]\n"
        "stp q6, q7, [sp, 160]\n str x30, [sp, 192]\n mov x0, sp\n add x1, sp, 512\n bl enter\n"
        "ldr x30, [sp, 192]\n add sp, sp, 512\n ret\n");
#elif defined(__x86_64__)
/* General registers lie by their numbers. */
enum { FIRST_ARGUMENT = 0 };
__asm__(".text\n .globl capture\n capture: subq $552, %rsp\n"
        "movq %rcx, 40(%rsp)\n movq %rdx, 48(%rsp)\n movq %rsi, 80(%rsp)\n movq %rdi, 88(%rsp)\n"
        "movq %r8, 96(%rsp)\n movq %r9, 104(%rsp)\n movups %xmm0, 112(%rsp)\n"
        "movups %xmm1, 128(%rsp)\n movups %xmm2, 144(%rsp)\n movups %xmm3, 160(%rsp)\n"
        "movups %xmm4, 176(%rsp)\n movups %xmm5, 192(%rsp)\n movups %xmm6, 208(%rsp)\n"
        "movups %xmm7, 224(%rsp)\n"
#ifdef _WIN32
        "leaq 32(%rsp), %rcx\n leaq 552(%rsp), %rdx\n"
#else
        "leaq 32(%rsp), %rdi\n leaq 552(%rsp), %rsi\n"
#endif
        "call enter\n addq $552, %rsp\n ret\n");
#elif defined(__riscv)
#if __riscv_xlen == 64
#define STORE "sd "
#define LOAD "ld "
#define SLOT "*8(sp)\n"
#else
#define STORE "sw "
#define LOAD "lw "
#define SLOT "*4(sp)\n"
#endif
enum { FIRST_ARGUMENT = 10 };
__asm__(".text\n .p2align 2\n .globl capture\n capture: addi sp, sp, -512\n"
        ".irp n, 0, 1, 2, 3, 4, 5, 6, 7\n" STORE "a\\n, \\n" SLOT ".endr\n" STORE "ra, 8" SLOT
        "mv a0, sp\n addi a1, sp, 512\n call enter\n" LOAD "ra, 8" SLOT "addi sp, sp, 512\n ret\n");
#elif defined(__arm__)
enum { FIRST_ARGUMENT = 0 };
__asm__(".text\n .p2align 2\n .globl capture\n .type capture, %function\n"
        "capture: sub sp, sp, #512\n stm sp, {r0-r3, lr}\n mov r0, sp\n add r1, sp, #512\n"
        "bl enter\n ldr lr, [sp, #16]\n add sp, sp, #512\n bx lr\n");
#elif _MIPS_SIM == _ABIO32
enum { FIRST_ARGUMENT = 4 };
__asm__(".text\n .p2align 2\n .set push\n .set reorder\n .globl capture\n"
        "capture: addiu $sp, -512\n sw $4, 16($sp)\n sw $5, 20($sp)\n sw $6, 24($sp)\n"
        "sw $7, 28($sp)\n sw $31, 32($sp)\n addiu $4, $sp, 16\n addiu $5, $sp, 512\n jal enter\n"
        "lw $31, 32($sp)\n addiu $sp, 512\n jr $31\n .set pop\n");
#else
enum { FIRST_ARGUMENT = 4 };
__asm__(".text\n .p2align 2\n .set push\n .set reorder\n .globl capture\n"
        "capture: daddiu $sp, -512\n sd $4, 0($sp)\n sd $5, 8($sp)\n sd $6, 16($sp)\n"
        "sd $7, 24($sp)\n sd $8, 32($sp)\n sd $9, 40($sp)\n sd $10, 48($sp)\n sd $11, 56($sp)\n"
        "sd $31, 64($sp)\n move $4, $sp\n daddiu $5, $sp, 512\n jal enter\n"
        "ld $31, 64($sp)\n daddiu $sp, 512\n jr $31\n .set pop\n");
#endif

static void start(va_list *list, char *entry_stack, char *area)
{
    for (uint32_t i = 0; i < layout.field_count; i++) {
        const ccs_va_value *value = &current->start[i];
        const char *base = value->base == CCS_VA_ENTRY_STACK ? entry_stack
                           : value->base == CCS_VA_SAVE_AREA ? area
                                                             : NULL;
        set_field(list, i, (intptr_t)base + value->offset);
    }
}

void enter(const char *registers, char *entry_stack)
{
    char *area = current->area.is_fixed ? entry_stack + current->area.offset
                                        : (char *)((uintptr_t)entry_stack - 240 & -16);
    memset(area, 0x5a, current->area.size);
    for (size_t i = 0; i < current->area.save_count; i++) {
        const ccs_va_save *save = &current->saves[i];
        const size_t place = save->reg.reg_class == CCS_REG_GENERAL
                                 ? (save->reg.number - FIRST_ARGUMENT) * save->size
                                 : FLOATS_OFFSET + save->reg.number * save->size;
        memcpy(area + save->offset, registers + place, save->size);
        if (save->offset + save->size > current->area.size ||
            (uintptr_t)area & (current->area.align - 1))
            failures++, print("bad save area: "), print(current->text), print("\n");
    }

    va_list list;
    way = "ours";
    start(&list, entry_stack, area);
    read_operands(&list);
    way = "start";
    start(&list, entry_stack, area);
    current->compiled_reader(&list);
}

int main(void)
{
    size_t operands = 0;
    for (size_t i = 0; cases[i]; i++) {
        current = cases[i];
        current->call(capture);
        way = "arg";
        current->call(current->compiled_callee);
        operands += current->operand_count;
    }
    return failures || !operands || readings != 5 * operands;
}
