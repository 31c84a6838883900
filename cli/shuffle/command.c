#include "commands.h"
#include "lines.h"
#include "message.h"
#include "options/target.h"
#include "shuffle/parse.h"
#include "shuffle/report.h"

#include <glib.h>
#include <string.h>

#define DEFAULT_SCRATCH "v1-v7,v16-v31,x9-x15,p0-p3"

enum { NEON_SIZE = 16 };

static const char command[] = "shuffle";

struct options {
    struct target_options target;
    ccs_aarch64_shuffle_request request; /* all but the mask */
    ccs_sve_subtarget sve;               /* the sizes are 0 without --sve */
    bool json;
    struct word_list words; /* the operands */
};

/* Puts the option's name before a parser's message. */
static char *naming(const struct option_use *use, char *error)
{
    char *message = error ? g_strdup_printf("%s: %s", use->name, error) : NULL;
    g_free(error);
    return message;
}

static char *set_destination(void *field, const struct option_use *use)
{
    return naming(use, parse_vectors(use->value, field, 1));
}

static char *set_inputs(void *field, const struct option_use *use)
{
    return naming(use, parse_vectors(use->value, field, 2));
}

static char *set_scratch(void *field, const struct option_use *use)
{
    return naming(use, parse_scratch(use->value, field));
}

static char *set_lengths(void *field, const struct option_use *use)
{
    return naming(use, parse_lengths(use->value, field));
}

static char *add_extension(void *field, const struct option_use *use)
{
    *(uint32_t *)field |= strcmp(use->name, "--sve2") == 0 ? CCS_SVE_HAS_SVE2 : CCS_SVE_HAS_SVE2P1;
    return NULL;
}

static const struct cli_option own_options[] = {
    {"--destination", "REG", "where the result goes (v0)",
     INTO(set_destination, struct options, request.destination)},
    {"--inputs", "REG,REG", "where the inputs are (v0,v1)",
     INTO(set_inputs, struct options, request.inputs)},
    {"--scratch", "LIST|none", "what else may be overwritten (" DEFAULT_SCRATCH ")",
     INTO(set_scratch, struct options, request)},
    {"--sve", "BITS[-BITS]", "use SVE, with registers of this length or range of lengths",
     INTO(set_lengths, struct options, sve)},
    {"--sve2 --sve2p1", NULL, "also use the instructions of SVE2, or of SVE2.1",
     INTO(add_extension, struct options, sve.flags)},
    {"--json", NULL, "print one JSON object a line", INTO(set_true, struct options, json)},
    {OPERAND, "WORD", NULL, INTO(add_text, struct options, words)},
    {0}};

static const struct command_syntax syntax = {
    .name = command,
    .usage = "Usage: ccstate shuffle -t TRIPLE [OPTION]... (SHAPE MASK | -)\n"
             "\n"
             "Prints short AArch64 code for a vector shuffle, and draws where each lane goes.\n"
             "SHAPE is 8b, 4h, 2s, 1d, 16b, 8h, 4s or 2d, or with SVE up to 2048 bits, as in 8s.\n"
             "MASK has for each lane an index into both inputs laid end to end, z for zero,\n"
             "or u if any value will do. It may be pasted from C or LLVM IR. With -, each\n"
             "line of standard input is a shape and a mask.\n",
    .groups = {{"Options", own_options, 0},
               {"Target", target_option_table, offsetof(struct options, target)},
               {NULL, source_option_table, offsetof(struct options, target)}},
    .footer = "Examples:\n"
              "  ccstate shuffle -t aarch64-linux-gnu 4s 0,4,u,z\n"
              "  ccstate shuffle -t aarch64-linux-gnu --sve 256-2048 4d 1,2,3,4\n"};

/* Either - alone, or at least two words. */
static bool is_one_request(const char *words)
{
    return words[0] == '-' ? words[1] == '\0' : strpbrk(words, " \t") != NULL;
}

struct session {
    const struct options *options;
    const ccs_target *target;
    ccs_sve_subtarget sve;
    size_t answered;
};

static char *explain_failure(ccs_status status, bool uses_sve)
{
    if (status != CCS_ERR_NO_REGISTER)
        return g_strdup_printf("%s", ccs_status_message(status));
    return g_strdup_printf("this mask needs more --scratch: one spare register of %s is enough",
                           uses_sve ? "each kind (z, x and p0-p7)" : "either kind (v or x)");
}

/* Returns what is wrong with the request, or NULL once it is answered. */
static char *answer(struct session *session, const char *text)
{
    const struct options *options = session->options;
    int lanes[CCS_MASK_MAX_SIZE];
    ccs_aarch64_shuffle_request request = options->request;
    char *error = parse_mask(text, lanes, &request.mask);
    if (error)
        return error;
    const unsigned size = request.mask.lane_count * request.mask.lane_size;
    const bool uses_sve = options->sve.min_size || size > NEON_SIZE;
    if (uses_sve && size > session->sve.min_size)
        return g_strdup_printf("a vector of %u bits needs SVE registers at least that long: "
                               "give --sve %u or --sve %u-2048",
                               8 * size, 8 * size, 8 * size);
    ccs_aarch64_shuffle shuffle;
    ccs_status status =
        uses_sve ? ccs_aarch64_shuffle_sve(session->target, &session->sve, &request, &shuffle)
                 : ccs_aarch64_shuffle_neon(session->target, &request, &shuffle);
    if (status == CCS_OK) {
        const struct shuffle_report report = {&request, &shuffle, uses_sve};
        if (session->answered++ && !options->json)
            putchar('\n');
        status = options->json ? print_shuffle_json(&report) : print_shuffle_text(&report);
    }
    return status == CCS_OK ? NULL : explain_failure(status, uses_sve);
}

/* It stops at the first refusal, so that the Nth answer is always to the Nth request. */
static int answer_lines(struct session *session)
{
    struct line_reader reader = {.stream = stdin, .name = "<stdin>"};
    char *error = NULL;
    /* A program at the other end of a pipe may wait for one answer before it asks again. */
    for (const char *line;
         !error && !fflush(stdout) && !ferror(stdout) && (line = next_line(&reader));)
        error = answer(session, line);
    if (error)
        complain("%s:%zu: %s", reader.name, reader.number, error);
    const int status = error || reader.failed ? EXIT_REFUSED : EXIT_OK;
    g_free(error);
    line_reader_release(&reader);
    return status;
}

/* What the last -march promises. Missing an extension only makes the code longer. */
static uint32_t features_of_march(const struct target_options *target)
{
    const char *march = "";
    for (size_t i = 0; i < target->flag_count; i++)
        if (strncmp(target->flags[i], "-march=", strlen("-march=")) == 0)
            march = target->flags[i];
    if (strstr(march, "+nosve"))
        return 0;
    if (strstr(march, "+sve2p1"))
        return CCS_SVE_HAS_SVE2P1;
    return strstr(march, "+sve2") || strstr(march, "=armv9") ? CCS_SVE_HAS_SVE2 : 0;
}

static int answer_all(const struct options *options, const ccs_target *target, const char *words)
{
    const ccs_target_info *info = ccs_target_describe(target);
    if (strcmp(info->family, "aarch64") != 0)
        return usage_error(command, "%s is not an AArch64 target", info->triple);
    struct session session = {options, target, options->sve, 0};
    if (!session.sve.min_size)
        session.sve.min_size = session.sve.max_size = info->scalable_size;
    if (session.sve.flags && !session.sve.min_size)
        return usage_error(command, "--sve2 and --sve2p1 need the register length: give --sve");
    session.sve.flags |= features_of_march(&options->target);
    if (strcmp(words, "-") == 0)
        return answer_lines(&session);
    char *error = answer(&session, words);
    if (!error)
        return EXIT_OK;
    complain("%s", error);
    g_free(error);
    return EXIT_REFUSED;
}

static int run(struct options *options)
{
    g_autofree char *words =
        options->words.count ? g_strjoinv(" ", (char **)options->words.items) : g_strdup("");
    if (!is_one_request(words))
        return usage_error(command, "give a shape and a mask, or - to read them");
    ccs_target *target = NULL;
    int status = open_target(&options->target, &target);
    if (status == EXIT_OK)
        status = answer_all(options, target, words);
    ccs_target_free(target);
    return status;
}

int command_shuffle(int argc, char **argv)
{
    struct options options = {.target.command = command, .request.inputs = {0, 1}};
    g_free(parse_scratch(DEFAULT_SCRATCH, &options.request));
    int status;
    if (parse_command_line(&syntax, &options, argc, argv, &status))
        status = run(&options);
    target_options_release(&options.target);
    word_list_release(&options.words);
    return status;
}
