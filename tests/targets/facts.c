/* Reads lines of "COMPILER TRIPLE FLAG...", and prints for each what the library makes of it, in
 * the words of data/facts.h, or "refused". */
#include <ccstate/arm.h>
#include <ccstate/ccstate.h>

#include <stdio.h>
#include <string.h>

enum { MAX_WORDS = 16 };

static void print_facts(const ccs_target *target)
{
    const ccs_target_info *info = ccs_target_describe(target);
    ccs_arm_subtarget arm;
    if (ccs_arm_subtarget_of(target, &arm) == CCS_OK)
        printf("v%d %c ", arm.arch / 10, "ARM"[arm.profile]);
    if (strcmp(info->family, "riscv") == 0)
        printf("%s ", info->abi);
    printf("%s float%u vector%u pointer%u long_double%u %s %s %s\n",
           info->hard_float ? "hard" : "soft", info->float_size, info->vector_size,
           info->pointer_size,
           (unsigned)ccs_type_describe(ccs_type_scalar(target, CCS_LONG_DOUBLE))->size,
           info->big_endian ? "big" : "little", info->char_is_signed ? "signed" : "unsigned",
           info->short_enums ? "short" : "int");
}

int main(void)
{
    for (char line[256]; fgets(line, sizeof line, stdin);) {
        const char *words[MAX_WORDS];
        size_t count = 0;
        for (char *word = line; count < MAX_WORDS && (word = strtok(word, " \n")); word = NULL)
            words[count++] = word;
        if (count < 2)
            return 1;
        const ccs_target_options options = {
            .compiler = strcmp(words[0], "gcc") == 0 ? CCS_COMPILER_GCC : CCS_COMPILER_CLANG,
            .compiler_flags = words + 2,
            .compiler_flag_count = count - 2};
        ccs_target *target;
        if (ccs_target_new(words[1], &options, &target) == CCS_OK)
            print_facts(target);
        else
            puts("refused");
        ccs_target_free(target);
    }
    return 0;
}
