/* ccstate constant: the cheapest ARM or Thumb code that puts a value in a register. */
#include "commands.h"
#include "constant/expression.h"
#include "constant/registers.h"
#include "lines.h"
#include "message.h"
#include "options/target.h"

#include <ccstate/arm_constant.h>

#include <glib.h>
#include <inttypes.h>
#include <jansson.h>
#include <string.h>

static const char command[] = "constant";

struct settings {
    struct target_options target;
    ccs_arm_subtarget subtarget;
    ccs_arm_constant_options options;
    bool json;
    struct word_list operands;
};

/* Ample for the longest answer, which is ten instructions. */
enum { MAX_BYTES = 64, MAX_TEXT = 512 };

/* How much of a refused word its message repeats. */
enum { MAX_SHOWN = 40 };

struct output {
    unsigned char bytes[MAX_BYTES];
    char text[MAX_TEXT];
    ccs_code code;
};

static ccs_code *open_output(struct output *output)
{
    output->text[0] = '\0';
    output->code = (ccs_code){.bytes = output->bytes,
                              .bytes_capacity = MAX_BYTES,
                              .text = output->text,
                              .text_capacity = MAX_TEXT};
    return &output->code;
}

struct answer {
    uint32_t value;
    ccs_arm_cost cost;
    struct output code, pool;
};

static json_t *hex_bytes(const ccs_code *code)
{
    char hex[2 * MAX_BYTES + 1] = "";
    for (size_t i = 0; i < code->bytes_size; i++)
        snprintf(hex + 2 * i, 3, "%02x", code->bytes[i]);
    return must_have(json_string(hex));
}

static void print_json(const struct answer *answer)
{
    json_t *lines = must_have(json_array());
    for (const char *line = answer->code.text, *end; (end = strchr(line, '\n')); line = end + 1)
        if (json_array_append_new(lines, json_stringn(line, (size_t)(end - line))) != 0)
            must_have(NULL);
    const ccs_arm_cost *cost = &answer->cost;
    json_t *object = must_have(
        json_pack("{so so so si so si si}", "asm", lines, "code", hex_bytes(&answer->code.code),
                  "pool", hex_bytes(&answer->pool.code), "pool_offset", (int)cost->pool_offset,
                  "value", json_sprintf("0x%08" PRIx32, answer->value), "size", (int)cost->size,
                  "speed", (int)cost->speed));
    json_dumpf(object, stdout, 0);
    putchar('\n');
    json_decref(object);
}

static void print_text(const struct answer *answer)
{
    const ccs_arm_cost *cost = &answer->cost;
    printf("@ 0x%08" PRIx32 ": %" PRIu32 " instruction%s, %" PRIu32 " bytes%s\n", answer->value,
           cost->instructions, cost->instructions == 1 ? "" : "s", cost->size,
           cost->pool_size ? " with the literal" : "");
    for (const char *line = answer->code.text, *end; (end = strchr(line, '\n')); line = end + 1)
        printf("\t%.*s\n", (int)(end - line), line);
    if (cost->pool_size)
        printf("\t@ at offset %" PRId32 ": %s", cost->pool_offset, answer->pool.text);
}

/* `file` is NULL for a value on the command line. */
static bool answer_request(const struct settings *settings, const char *word, const char *file,
                           size_t line)
{
    struct answer answer;
    const char *refusal = parse_constant(word, &answer.value);
    if (refusal) {
        int shown = 0;
        while (shown < MAX_SHOWN && word[shown] && !g_ascii_iscntrl(word[shown]))
            shown++;
        if (file)
            complain("%s:%zu: '%.*s' %s", file, line, shown, word, refusal);
        else
            complain("'%.*s' %s", shown, word, refusal);
        return false;
    }
    ccs_code *pool = open_output(&answer.pool);
    ccs_status status =
        ccs_arm_emit_constant(&settings->subtarget, &settings->options, answer.value, &answer.cost,
                              open_output(&answer.code));
    if (status == CCS_OK && answer.cost.pool_size)
        status = ccs_arm_emit_literal(&settings->subtarget, answer.value, pool);
    if (status != CCS_OK) {
        const char *hint = status == CCS_ERR_NO_REGISTER      ? "; offer one with --scratch"
                           : status == CCS_ERR_NO_INSTRUCTION ? " to save the flags"
                                                              : "";
        complain("0x%08" PRIx32 ": %s%s", answer.value, ccs_status_message(status), hint);
        return false;
    }
    (settings->json ? print_json : print_text)(&answer);
    /* A program at the other end of a pipe may wait for this answer before it asks again. */
    return fflush(stdout) == 0;
}

static bool answer_lines(const struct settings *settings)
{
    struct line_reader reader = {.stream = stdin, .name = "<stdin>"};
    bool ok = true;
    for (const char *line; ok && (line = next_line(&reader));)
        ok = answer_request(settings, line, reader.name, reader.number);
    ok = ok && !reader.failed;
    line_reader_release(&reader);
    return ok;
}

/* A row's `greatest` is the flag that it sets or clears. */
static char *set_flag(void *field, const struct option_use *use)
{
    ((struct settings *)field)->options.flags |= (uint32_t)use->option->greatest;
    return NULL;
}

static char *clear_flag(void *field, const struct option_use *use)
{
    ((struct settings *)field)->options.flags &= ~(uint32_t)use->option->greatest;
    return NULL;
}

static char *add_scratch(void *field, const struct option_use *use)
{
    uint32_t set;
    const char *refusal = parse_arm_registers(use->value, &set);
    if (refusal)
        return g_strdup_printf("%s '%s': %s", use->name, use->value, refusal);
    *(uint32_t *)field |= set;
    return NULL;
}

static char *set_register(void *field, const struct option_use *use)
{
    if (strchr(use->value, ','))
        return g_strdup_printf("%s '%s': a value goes in one register", use->name, use->value);
    uint32_t set = 0;
    char *error = add_scratch(&set, use);
    if (!error)
        *(uint32_t *)field = (uint32_t)g_bit_nth_lsf(set, -1);
    return error;
}

static const struct cli_option own_options[] = {
    {"-O2 -O -O0 -O1 -O3 -Og -Ofast", NULL,
     "the fastest code, and of that the smallest (the default)", .take = clear_flag,
     .greatest = CCS_ARM_CONSTANT_FOR_SIZE, .label = "-O2"},
    {"-Os -Oz", NULL, "the smallest code, and of that the fastest", .take = set_flag,
     .greatest = CCS_ARM_CONSTANT_FOR_SIZE},
    {"-mexecute-only -mpure-code -mslow-flash-data", NULL, "use no literal pool", .take = set_flag,
     .greatest = CCS_ARM_CONSTANT_EXECUTE_ONLY},
    {"-mno-execute-only -mno-pure-code", NULL, NULL, .take = clear_flag,
     .greatest = CCS_ARM_CONSTANT_EXECUTE_ONLY},
    {"--flags-live", NULL, "leave the condition flags as they are", .take = set_flag,
     .greatest = CCS_ARM_CONSTANT_FLAGS_LIVE},
    {"--register", "REG", "build the value in REG, not r0",
     INTO(set_register, struct settings, options.destination)},
    {"--scratch", "REG,...", "registers that may be overwritten, where Thumb-1 needs one",
     INTO(add_scratch, struct settings, options.scratch)},
    {"--json", NULL, "print one JSON object a line", INTO(set_true, struct settings, json)},
    {OPERAND, "VALUE", NULL, INTO(add_text, struct settings, operands)},
    {"-[(~]*", NULL, NULL, INTO(add_words, struct settings, operands)},
    {0}};

static const struct command_syntax syntax = {
    .name = command,
    .usage = "Usage: ccstate constant -t TRIPLE [OPTION]... (VALUE... | -)\n\n"
             "Prints the cheapest ARM or Thumb code that puts each 32-bit VALUE in a register.\n"
             "A VALUE is an integer expression of C, such as 0x40000000UL or '1 << 31'.\n"
             "With -, each line of standard input is a value.\n",
    .groups = {{"Options", own_options, 0},
               {"Target", target_option_table, offsetof(struct settings, target)},
               {NULL, source_option_table, offsetof(struct settings, target)}},
    .footer = "Example:\n"
              "  ccstate constant -t arm-none-eabi -march=armv6-m -Os -mexecute-only 0xffff8000\n"};

static int answer_operands(struct settings *settings)
{
    if (!settings->operands.count)
        return usage_error(command, "give a value, or - to read values from standard input");
    ccs_target *target;
    const int opened = open_target(&settings->target, &target);
    if (opened != EXIT_OK)
        return opened;
    const ccs_status status = ccs_arm_subtarget_of(target, &settings->subtarget);
    ccs_target_free(target);
    if (status != CCS_OK)
        return usage_error(command, "'%s' is not a 32-bit ARM target", settings->target.triple);

    for (size_t i = 0; i < settings->operands.count; i++) {
        const char *word = settings->operands.items[i];
        if (strcmp(word, "-") == 0 ? !answer_lines(settings)
                                   : !answer_request(settings, word, NULL, 0))
            return EXIT_REFUSED;
    }
    return EXIT_OK;
}

int command_constant(int argc, char **argv)
{
    struct settings settings = {.target.command = command};
    int status;
    if (parse_command_line(&syntax, &settings, argc, argv, &status))
        status = answer_operands(&settings);
    word_list_release(&settings.operands);
    target_options_release(&settings.target);
    return status;
}
