#include "commands.h"
#include "lines.h"
#include "message.h"
#include "shuffle/parse.h"
#include "shuffle/report.h"
#include "target_options.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_SCRATCH "v1-v7,v16-v31,x9-x15,p0-p3"

enum { NEON_SIZE = 16 };

static const char command[] = "shuffle";

struct options {
    struct target_options target;
    ccs_aarch64_shuffle_request request; /* all but the mask */
    ccs_sve_subtarget sve;               /* the sizes are 0 without --sve */
    bool json;
    bool help;
    char *words; /* those that are not options, joined by spaces; NULL if there are none */
};

static void print_help(void)
{
    fputs("Usage: ccstate shuffle -t TRIPLE [OPTION]... (SHAPE MASK | -)\n"
          "\n"
          "Prints short AArch64 code for a vector shuffle, and draws where each lane goes.\n"
          "SHAPE is 8b, 4h, 2s, 1d, 16b, 8h, 4s or 2d, or with SVE up to 2048 bits, as in 8s.\n"
          "MASK has an index for each lane, into both inputs laid end to end, or u if any\n"
          "value will do. With -, each line of standard input is a shape and a mask.\n"
          "\n"
          "  --destination REG     where the result goes (v0)\n"
          "  --inputs REG,REG      where the inputs are (v0,v1)\n"
          "  --scratch LIST|none   what else may be overwritten (" DEFAULT_SCRATCH ")\n"
          "  --sve BITS[-BITS]     use SVE, with registers of this length or range of lengths\n"
          "  --sve2, --sve2p1      also use the instructions of SVE2, or of SVE2.1\n"
          "  --json                print one JSON object a line\n",
          stdout);
    fputs(target_options_help, stdout);
    fputs("\nExamples:\n"
          "  ccstate shuffle -t aarch64-linux-gnu 4s 0,4,u,5\n"
          "  ccstate shuffle -t aarch64-linux-gnu --sve 256-2048 4d 1,2,3,4\n",
          stdout);
}

static char *set_destination(const char *value, struct options *options)
{
    return parse_vectors(value, &options->request.destination, 1);
}

static char *set_inputs(const char *value, struct options *options)
{
    return parse_vectors(value, options->request.inputs, 2);
}

static char *set_scratch(const char *value, struct options *options)
{
    return parse_scratch(value, &options->request);
}

static char *set_lengths(const char *value, struct options *options)
{
    return parse_lengths(value, &options->sve);
}

static enum option_result take_setting(struct options *options, int argc, char **argv, int *index)
{
    static const struct {
        const char *name;
        char *(*set)(const char *value, struct options *options);
    } settings[] = {{"--destination", set_destination},
                    {"--inputs", set_inputs},
                    {"--scratch", set_scratch},
                    {"--sve", set_lengths}};
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++) {
        const char *value;
        const enum option_result result =
            take_value_option(command, settings[i].name, argc, argv, index, &value);
        if (result == OPTION_OTHER)
            continue;
        char *error = result == OPTION_TAKEN ? settings[i].set(value, options) : NULL;
        if (!error)
            return result;
        usage_error(command, "%s: %s", settings[i].name, error);
        free(error);
        return OPTION_BAD;
    }
    return take_target_option(&options->target, argc, argv, index);
}

static bool take_switch(struct options *options, const char *word)
{
    if (strcmp(word, "--json") == 0)
        options->json = true;
    else if (strcmp(word, "--sve2") == 0)
        options->sve.flags |= CCS_SVE_HAS_SVE2;
    else if (strcmp(word, "--sve2p1") == 0)
        options->sve.flags |= CCS_SVE_HAS_SVE2P1;
    else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0)
        options->help = true;
    else
        return false;
    return true;
}

static void add_word(struct options *options, const char *word)
{
    char *before = options->words;
    options->words = before ? must_format("%s %s", before, word) : must_format("%s", word);
    free(before);
}

/* Either - alone, or at least two words. */
static bool is_one_request(const char *words)
{
    return words && (words[0] == '-' ? words[1] == '\0' : strpbrk(words, " \t") != NULL);
}

static int read_options(struct options *options, int argc, char **argv)
{
    for (int index = 1; index < argc; index++) {
        const char *word = argv[index];
        /* A mask may start with -1. */
        if (word[0] != '-' || word[1] == '\0' || isdigit((unsigned char)word[1])) {
            add_word(options, word);
        } else if (!take_switch(options, word)) {
            const enum option_result result = take_setting(options, argc, argv, &index);
            if (result == OPTION_OTHER)
                return usage_error(command, "unknown option '%s'", word);
            if (result == OPTION_BAD)
                return EXIT_USAGE;
        }
    }
    if (!options->help && !is_one_request(options->words))
        return usage_error(command, "give a shape and a mask, or - to read them");
    return EXIT_OK;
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
        return must_format("%s", ccs_status_message(status));
    return must_format("this mask needs more --scratch: one spare register of %s is enough",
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
        return must_format("a vector of %u bits needs SVE registers at least that long: "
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
    free(error);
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

static int answer_all(const struct options *options, const ccs_target *target)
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
    if (strcmp(options->words, "-") == 0)
        return answer_lines(&session);
    char *error = answer(&session, options->words);
    if (!error)
        return EXIT_OK;
    complain("%s", error);
    free(error);
    return EXIT_REFUSED;
}

int command_shuffle(int argc, char **argv)
{
    struct options options = {.target.command = command, .request.inputs = {0, 1}};
    free(parse_scratch(DEFAULT_SCRATCH, &options.request));
    ccs_target *target = NULL;
    int status = read_options(&options, argc, argv);
    if (status == EXIT_OK && options.help)
        print_help();
    else if (status == EXIT_OK)
        status = open_target(&options.target, &target);
    if (target)
        status = answer_all(&options, target);
    ccs_target_free(target);
    target_options_release(&options.target);
    free(options.words);
    return status;
}
