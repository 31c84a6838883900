/* ccstate constant: the cheapest ARM or Thumb code that puts a value in a register. */
#include "commands.h"
#include "constant/parse.h"
#include "lines.h"
#include "message.h"
#include "target_options.h"

#include <ccstate/arm_constant.h>

#include <ctype.h>
#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char command[] = "constant";

static const char help[] =
    "Usage: ccstate constant -t TRIPLE [OPTION]... (VALUE... | -)\n\n"
    "Prints the cheapest ARM or Thumb code that puts each 32-bit VALUE in a register.\n"
    "With -, each line of standard input is a value.\n\n"
    "Example:\n"
    "  ccstate constant -t arm-none-eabi -march=armv6-m -Os -mexecute-only 0xffff8000\n\n"
    "Options:\n"
    "  -O2                 the fastest code, and of that the smallest (the default)\n"
    "  -Os, -Oz            the smallest code, and of that the fastest\n"
    "  -mexecute-only      use no literal pool (also -mpure-code, -mslow-flash-data)\n"
    "  --flags-live        leave the condition flags as they are\n"
    "  --register REG      build the value in REG, not r0\n"
    "  --scratch REG,...   registers that may be overwritten, where Thumb-1 needs one\n"
    "  --json              print one JSON object a line\n";

struct settings {
    struct target_options target;
    ccs_arm_subtarget subtarget;
    ccs_arm_constant_options options;
    bool json;
    bool help;
    const char **operands;
    size_t operand_count;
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
        while (shown < MAX_SHOWN && word[shown] && !iscntrl((unsigned char)word[shown]))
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

static bool take_switch(struct settings *settings, const char *word)
{
    static const struct {
        const char *word;
        uint32_t set, clear;
    } switches[] = {
        {"-O", 0, CCS_ARM_CONSTANT_FOR_SIZE},
        {"-O1", 0, CCS_ARM_CONSTANT_FOR_SIZE},
        {"-O2", 0, CCS_ARM_CONSTANT_FOR_SIZE},
        {"-O3", 0, CCS_ARM_CONSTANT_FOR_SIZE},
        {"-Os", CCS_ARM_CONSTANT_FOR_SIZE, 0},
        {"-Oz", CCS_ARM_CONSTANT_FOR_SIZE, 0},
        {"-mexecute-only", CCS_ARM_CONSTANT_EXECUTE_ONLY, 0},
        {"-mpure-code", CCS_ARM_CONSTANT_EXECUTE_ONLY, 0},
        {"-mslow-flash-data", CCS_ARM_CONSTANT_EXECUTE_ONLY, 0},
        {"-mno-execute-only", 0, CCS_ARM_CONSTANT_EXECUTE_ONLY},
        {"-mno-pure-code", 0, CCS_ARM_CONSTANT_EXECUTE_ONLY},
        {"--flags-live", CCS_ARM_CONSTANT_FLAGS_LIVE, 0},
    };
    for (size_t i = 0; i < sizeof switches / sizeof *switches; i++) {
        if (strcmp(word, switches[i].word) == 0) {
            settings->options.flags =
                (settings->options.flags & ~switches[i].clear) | switches[i].set;
            return true;
        }
    }
    if (strcmp(word, "--json") == 0)
        return settings->json = true;
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0)
        return settings->help = true;
    return false;
}

static enum option_result take_registers(ccs_arm_constant_options *options, int argc,
                                         char *const *argv, int *index)
{
    const char *value;
    enum option_result result = take_value_option(command, "--scratch", argc, argv, index, &value);
    const bool scratch = result != OPTION_OTHER;
    if (!scratch)
        result = take_value_option(command, "--register", argc, argv, index, &value);
    if (result != OPTION_TAKEN)
        return result;

    uint32_t set;
    const char *refusal = parse_arm_registers(value, &set);
    if (!refusal && !scratch && strchr(value, ','))
        refusal = "a value goes in one register";
    if (refusal) {
        usage_error(command, "%s '%s': %s", scratch ? "--scratch" : "--register", value, refusal);
        return OPTION_BAD;
    }
    if (scratch)
        options->scratch |= set;
    else
        options->destination = (uint32_t)ffs((int)set) - 1;
    return OPTION_TAKEN;
}

static int read_arguments(struct settings *settings, int argc, char **argv)
{
    bool only_operands = false;
    for (int i = 1; i < argc; i++) {
        const char *word = argv[i];
        if (only_operands || word[0] != '-' || !word[1] || isdigit((unsigned char)word[1])) {
            settings->operands[settings->operand_count++] = word;
        } else if (strcmp(word, "--") == 0) {
            only_operands = true;
        } else if (!take_switch(settings, word)) {
            enum option_result result = take_registers(&settings->options, argc, argv, &i);
            if (result == OPTION_OTHER)
                result = take_target_option(&settings->target, argc, argv, &i);
            if (result == OPTION_OTHER)
                return usage_error(command, "unknown option '%s'", word);
            if (result == OPTION_BAD)
                return EXIT_USAGE;
        }
    }
    if (!settings->operand_count && !settings->help)
        return usage_error(command, "give a value, or - to read values from standard input");
    return EXIT_OK;
}

static int answer_operands(struct settings *settings)
{
    ccs_target *target;
    const int opened = open_target(&settings->target, &target);
    if (opened != EXIT_OK)
        return opened;
    const ccs_status status = ccs_arm_subtarget_of(target, &settings->subtarget);
    ccs_target_free(target);
    if (status != CCS_OK)
        return usage_error(command, "'%s' is not a 32-bit ARM target", settings->target.triple);

    for (size_t i = 0; i < settings->operand_count; i++) {
        const char *word = settings->operands[i];
        if (strcmp(word, "-") == 0 ? !answer_lines(settings)
                                   : !answer_request(settings, word, NULL, 0))
            return EXIT_REFUSED;
    }
    return EXIT_OK;
}

int command_constant(int argc, char **argv)
{
    struct settings settings = {.target.command = command};
    settings.operands = must_allocate((size_t)argc, sizeof *settings.operands);
    int status = read_arguments(&settings, argc, argv);
    if (status == EXIT_OK && settings.help)
        printf("%s%s", help, target_options_help);
    else if (status == EXIT_OK)
        status = answer_operands(&settings);
    free(settings.operands);
    target_options_release(&settings.target);
    return status;
}
