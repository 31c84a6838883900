/* Prints a random program in assembly, made of a few fragments that recur. Unlike compiled code it
 * keeps LR, r12, the flags and stack slots live in every combination.
 *
 * Usage: generate arm|thumb SEED [cfi] */
#include "support/random.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FUNCTIONS = 40, FRAGMENTS = 14, LONGEST_FRAGMENT = 9, FRAME = 1040, SLOTS = 6 };

/* In these, R stands for a register, L for a low one, N for a number and S for a stack offset. */
static const char *const plain_patterns[] = {
    "add R, R, R",
    "adds L, L, L",
    "subs L, #N",
    "adc R, R, #N",
    "sbcs R, R, R",
    "eor R, R, R, ror #7",
    "mov R, #N",
    "movs L, #N",
    "mov R, R",
    "movt R, #N",
    "mla R, R, R, R",
    "umlal r0, r3, R, R",
    "rrx R, R",
    "cmp R, R",
    "tst R, #N",
    "ldr R, [sp, #S]",
    "str R, [sp, #S]",
    "ldrh R, [sp, #248]",
    "strb R, [sp, #S]",
    "ldrd r2, r3, [sp]",
    "vldr s0, [sp, #1016]; vmov R, s0",
    "add r1, sp, #4; ldr r1, [r1]",
    "mov r1, sp; ldr r1, [r1, #4]",
    "ldm sp, {r0, r2}",
    "push {r0, r1}<; .cfi_adjust_cfa_offset 8>; pop {r2, r3}<; .cfi_adjust_cfa_offset -8>",
    "?ite hi; addhi R, R, #N; movls R, R",
    "?itt lt; movlt R, #N; strlt R, [sp, #S]",
    "?it eq; cmpeq R, #N",
};

/* A call destroys r12 and the flags. */
static const char *const call_patterns[] = {
    "bl mix; mov ip, r0; cmp r0, R",       "bl mix; bl mix; subs ip, r0, #N",
    "bl mix_stack; adds ip, r0, r1",       "mov r3, r6; blx r3; adds ip, r0, #N; mvn r3, ip",
    "mov ip, r6; blx ip; adds ip, r0, #N",
};

static const unsigned slots[SLOTS] = {0, 4, 248, 1012, 1016, 1020};

struct generator {
    uint64_t seed;
    uint64_t fragments[FRAGMENTS]; /* the seed of each */
    bool thumb;
    bool cfi;
    unsigned labels;
};

/* `?` marks an instruction that only Thumb has, and <> what is printed only with CFI. */
static void print_pattern(const struct generator *generator, const char *pattern, uint64_t *seed)
{
    static const char *const registers[] = {"r0", "r1", "r2", "r3", "r4", "r5", "ip"};
    if (*pattern == '?')
        pattern = generator->thumb ? pattern + 1 : strchr(pattern, ';') + 2;
    putchar('\t');
    for (; *pattern; pattern++)
        if (*pattern == 'R' || *pattern == 'L')
            fputs(registers[random_below(seed, *pattern == 'R' ? 7 : 6)], stdout);
        else if (*pattern == 'N' || *pattern == 'S')
            printf("%u",
                   *pattern == 'N' ? random_below(seed, 256) : slots[random_below(seed, SLOTS)]);
        else if (*pattern == '<' && !generator->cfi)
            pattern = strchr(pattern, '>');
        else if (!strchr("<>", *pattern))
            putchar(*pattern);
    putchar('\n');
}

#define ANY(patterns, seed) (patterns)[random_below(seed, sizeof(patterns) / sizeof *(patterns))]

/* Fragments come whole or cut short. Only the later half make calls. */
static void print_fragment(struct generator *generator, bool leaf)
{
    const unsigned which = random_below(&generator->seed, leaf ? FRAGMENTS / 2 : FRAGMENTS);
    uint64_t seed = generator->fragments[which];
    unsigned length = 3 + random_below(&seed, LONGEST_FRAGMENT - 2);
    length -= random_below(&generator->seed, 4) == 0;
    while (length--) {
        const bool calls = which >= FRAGMENTS / 2 && random_below(&seed, 3) == 0;
        print_pattern(generator, calls ? ANY(call_patterns, &seed) : ANY(plain_patterns, &seed),
                      &seed);
    }
}

static void print_statement(struct generator *generator, bool leaf)
{
    const unsigned label = generator->labels++;
    switch (random_below(&generator->seed, 8)) {
    case 0:
        printf(generator->thumb ? "\tcbz r2, .L%u\n" : "\tbcs .L%u\n", label);
        break;
    case 1:
        printf("\tbge .L%u\n", label);
        break;
    case 2:
        printf("\tmov r7, #3\n.Lloop%u:\n", label);
        print_fragment(generator, leaf);
        printf("\tsubs r7, #1\n\tbne .Lloop%u\n", label);
        return;
    case 3:
        printf("\tand r7, r0, #1\n");
        if (generator->thumb)
            printf("\ttbb [pc, r7]\n.Lt%u:\t.byte (.La%u-.Lt%u)/2\n\t.byte (.L%u-.Lt%u)/2\n", label,
                   label, label, label, label);
        else
            printf("\tldr pc, [pc, r7, lsl #2]\n\t.word 0\n\t.word .La%u, .L%u\n", label, label);
        printf(".La%u:\n", label);
        break;
    case 4:
        print_pattern(generator, ANY(plain_patterns, &generator->seed), &generator->seed);
        break;
    default:
        break;
    }
    print_fragment(generator, leaf);
    printf(".L%u:\n", label);
}

static void print_cfi(const struct generator *generator, const char *directives)
{
    if (generator->cfi)
        printf("\t%s\n", directives);
}

static void begin_function(const struct generator *generator, const char *name, unsigned section)
{
    printf(section ? "\t.section .text.unlikely.,\"ax\",%%progbits\n" : "\t.text\n");
    printf("\t.p2align 2\n\t.type %s, %%function\n%s%s:\n", name,
           generator->thumb ? "\t.thumb_func\n" : "", name);
    print_cfi(generator, ".cfi_startproc");
}

static void end_function(const struct generator *generator, const char *name)
{
    print_cfi(generator, ".cfi_endproc");
    printf("\t.size %s, .-%s\n", name, name);
}

static void print_prologue(const struct generator *generator, bool leaf)
{
    printf("\tpush {r4-r7%s}\n", leaf ? "" : ", r8, lr");
    print_cfi(generator, leaf ? ".cfi_def_cfa_offset 16"
                              : ".cfi_def_cfa_offset 24; .cfi_offset r8, -8; .cfi_offset lr, -4");
    print_cfi(generator, ".cfi_rel_offset r4, 0; .cfi_rel_offset r5, 4; .cfi_rel_offset r6, 8; "
                         ".cfi_rel_offset r7, 12");
    printf("\tsub sp, sp, #%d\n", FRAME);
    if (generator->cfi)
        printf("\t.cfi_adjust_cfa_offset %d\n", FRAME);
}

static void print_epilogue(const struct generator *generator, bool leaf, bool tail_call)
{
    printf("\tadd sp, sp, #%d\n", FRAME);
    print_cfi(generator, leaf ? ".cfi_def_cfa_offset 16" : ".cfi_def_cfa_offset 24");
    printf("\tpop {%s}\n", leaf ? "r4-r7" : tail_call ? "r4-r8, lr" : "r4-r8, pc");
    if (!leaf && !tail_call)
        return;
    print_cfi(generator, ".cfi_def_cfa_offset 0; .cfi_restore r4; .cfi_restore r5; "
                         ".cfi_restore r6; .cfi_restore r7; .cfi_restore r8; .cfi_restore lr");
    printf(tail_call ? "\tb mix\n" : "\tbx lr\n");
}

static void print_function(struct generator *generator, unsigned number)
{
    char name[16];
    snprintf(name, sizeof name, "f%u", number);
    const bool leaf = number % 2;
    begin_function(generator, name, random_below(&generator->seed, 2));
    print_prologue(generator, leaf);
    printf("\tmovw r6, #:lower16:mix\n\tmovt r6, #:upper16:mix\n");
    printf("\tmvn r1, r0\n\tror r2, r0, #5\n\tmul r3, r0, r2\n\tadd r4, r3, #%u\n", number);
    printf("\teor r5, r4, r0\n\tadds ip, r5, r2\n");
    for (unsigned i = 0; i < SLOTS; i++)
        printf("\tstr r%u, [sp, #%u]\n", i, slots[i]);
    for (unsigned count = 1 + random_below(&generator->seed, 8); count--;)
        print_statement(generator, leaf);
    if (random_below(&generator->seed, 2))
        printf("\tadc r0, r0, ip\n");
    if (random_below(&generator->seed, 2))
        printf("\tcmp r6, r7\n"); /* leaves no register for LR */
    for (unsigned i = 1; i < SLOTS; i++)
        printf("\teor r0, r%u, r0, ror #3\n\tldr r1, [sp, #%u]\n\tadd r0, r1\n", i, slots[i]);
    print_epilogue(generator, leaf, random_below(&generator->seed, 2));
    end_function(generator, name);
}

/* Each adds the low bits of SP, which a call must leave aligned. */
static void print_callees(const struct generator *generator)
{
    begin_function(generator, "mix", 0);
    printf("\t@ args = 0, pretend = 0, frame = 0\n\t@ frame_needed = 0, uses_anonymous_args = 0\n"
           "\tsub ip, sp, #8\n\tand ip, ip, #7\n\tadd r0, ip\n\tadd r0, r1, r0, ror #9\n\tbx lr\n");
    end_function(generator, "mix");
    begin_function(generator, "mix_stack", 0);
    printf("\tldr ip, [sp, #4]\n\teor r0, r0, ip\n\tb mix\n");
    end_function(generator, "mix_stack");
}

int main(int argc, char **argv)
{
    if (argc != 3 && argc != 4)
        return 2;
    struct generator generator = {.seed = strtoull(argv[2], NULL, 10),
                                  .thumb = strcmp(argv[1], "thumb") == 0,
                                  .cfi = argc == 4};
    for (unsigned i = 0; i < FRAGMENTS; i++)
        generator.fragments[i] = random_next(&generator.seed);
    printf("\t.arch armv7-a\n\t.fpu vfpv3-d16\n\t.syntax unified\n\t.%s\n", argv[1]);
    printf("\t.eabi_attribute 30, 4\n"); /* for size, so that loops are outlined too */
    print_cfi(&generator, ".cfi_sections .debug_frame");
    print_callees(&generator);
    for (unsigned i = 0; i < FUNCTIONS; i++)
        print_function(&generator, i);
    printf("\t.data\n\t.global functions\nfunctions:\n");
    for (unsigned i = 0; i < FUNCTIONS; i++)
        printf("\t.word f%u\n", i);
    printf("\t.word 0\n\t.section .note.GNU-stack,\"\",%%progbits\n");
    return fflush(stdout) != 0;
}
