/* Writes the library's output for one core in forms that other tools can check.
 *
 *   cases                        lists the cores: number, arm or thumb, -march, qemu CPU
 *   cases CORE (little | big) N  writes cases.s, cases.bin and cases.run, with N random constants
 *                                and those on standard input */
#include "cases.h"
#include "values.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void require(ccs_status status, const char *what)
{
    if (status != CCS_OK) {
        fprintf(stderr, "%s: %s\n", what, ccs_status_message(status));
        exit(EXIT_FAILURE);
    }
}

void list_code(struct cases *cases, const ccs_code *code)
{
    fputs(code->text, cases->listing);
    for (const char *at = code->text; (at = strchr(at, '\n')); at++)
        cases->line++;
    fwrite(code->bytes, 1, code->bytes_size, cases->image);
    cases->size += (uint32_t)code->bytes_size;
}

void append_filler(const struct cases *cases, ccs_code *code, enum filler filler)
{
    static const struct {
        uint32_t arm, thumb;
    } encodings[] = {
        [FILL_RETURN] = {0xe49df004, 0xbd00},     /* pop {pc} */
        [FILL_TRAP] = {0xe7f000f0, 0xde00},       /* udf */
        [FILL_COUNT] = {0xe2900001, 0x3001},      /* adds r0, #1 */
        [FILL_JUMP_TO_R8] = {0xe12fff18, 0x4740}, /* bx r8 */
        [FILL_JUMP_TO_R9] = {0xe12fff19, 0x4748}, /* bx r9 */
        [FILL_ZEROS] = {0, 0},                    /* changes no register */
    };
    const ccs_arm_subtarget *subtarget = &cases->subtarget;
    const bool thumb = is_thumb(subtarget);
    const bool be32 = subtarget->flags & CCS_ARM_BIG_ENDIAN && subtarget->arch < CCS_ARM_V6;
    const uint32_t bits = thumb ? encodings[filler].thumb : encodings[filler].arm;
    const unsigned size = least_size(subtarget);
    for (unsigned i = 0; i < size; i++)
        code->bytes[code->bytes_size++] = (unsigned char)(bits >> 8 * (be32 ? size - 1 - i : i));
    code->text_size += (size_t)sprintf(code->text + code->text_size, ".inst%s 0x%" PRIx32 "\n",
                                       thumb ? ".n" : "", bits);
}

static void put_words(struct cases *cases, const uint32_t *words, size_t count)
{
    for (size_t i = 0; i < 4 * count; i++)
        fputc((int)(words[i / 4] >> 8 * (i % 4) & 0xff), cases->records);
}

void put_code(struct cases *cases, uint32_t offset, const ccs_code *code)
{
    put_words(cases, (const uint32_t[]){RECORD_PUT, offset, (uint32_t)code->bytes_size}, 3);
    fwrite(code->bytes, 1, code->bytes_size, cases->records);
}

struct run new_run(struct cases *cases, uint32_t offset)
{
    struct run run = {.entry = offset + is_thumb(&cases->subtarget), .line = cases->line};
    for (unsigned i = 0; i < STATE_WORDS; i++) {
        run.compared[i] = i == STATE_FLAGS ? 0xf0000000 : UINT32_MAX;
        run.before[i] = run.after[i] = (uint32_t)random_next(&cases->seed) & run.compared[i];
    }
    return run;
}

void put_run(struct cases *cases, const struct run *run)
{
    put_words(cases, (const uint32_t[]){RECORD_RUN, run->entry, run->line}, 3);
    put_words(cases, run->before, STATE_WORDS);
    put_words(cases, run->after, STATE_WORDS);
    put_words(cases, run->compared, STATE_WORDS);
}

static void add_cases(struct cases *cases, unsigned long constants)
{
    add_flag_cases(cases);
    add_literal_cases(cases);
    for (unsigned long i = 0; i < constants; i++)
        add_constant_cases(cases, random_value(&cases->seed));
    for (char line[64]; fgets(line, sizeof line, stdin);)
        add_constant_cases(cases, (uint32_t)strtoul(line, NULL, 0));
    add_range_cases(cases);
    for (unsigned i = 0; i < 4; i++)
        add_function_case(cases, i);
    put_words(cases, (const uint32_t[]){RECORD_END}, 1);
}

int main(int argc, char **argv)
{
    if (argc != 4) {
        for (enum core_id id = 0; id < CORE_COUNT; id++)
            printf("%d %s %s %s\n", (int)id, is_thumb(core(id)) ? "thumb" : "arm", cores[id].march,
                   cores[id].qemu_cpu);
        return EXIT_SUCCESS;
    }
    const enum core_id id = (enum core_id)(strtoul(argv[1], NULL, 10) % CORE_COUNT);
    struct cases cases = {.subtarget = *core(id),
                          .seed = id,
                          .listing = fopen("cases.s", "w"),
                          .image = fopen("cases.bin", "wb"),
                          .records = fopen("cases.run", "wb"),
                          .line = 3};
    if (!cases.listing || !cases.image || !cases.records) {
        perror("cases");
        exit(EXIT_FAILURE);
    }
    cases.subtarget.flags = strcmp(argv[2], "big") == 0 ? CCS_ARM_BIG_ENDIAN : 0;
    fprintf(cases.listing, ".syntax unified\n.%s\n.p2align 2\n",
            is_thumb(core(id)) ? "thumb" : "arm");
    add_cases(&cases, strtoul(argv[3], NULL, 10));
    return fclose(cases.listing) | fclose(cases.image) | fclose(cases.records) ? EXIT_FAILURE
                                                                               : EXIT_SUCCESS;
}
