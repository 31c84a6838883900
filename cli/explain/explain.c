/* ccstate explain */
#include "commands.h"
#include "grid.h"
#include "json.h"
#include "message.h"
#include "text.h"
#include "words.h"

#include <stdlib.h>
#include <string.h>

struct explain_options {
    struct target_options target;
    struct input_options input;
    bool json, why, picture, help;
};

static void print_help(void)
{
    printf("Usage: ccstate explain -t TRIPLE [OPTION]... (FILE... | - | -e 'C') [-- FLAG...]\n"
           "Says where a call of each C function puts every byte of its arguments and result.\n"
           "\nTarget:\n%s\nInput:\n%s\nOutput:\n"
           "  --why                 give the rule that placed each value\n"
           "  --picture             draw the registers and the stack\n"
           "  --json                print JSON\n"
           "\nExample:\n"
           "  ccstate explain -t arm-linux-gnueabihf -e '#include <stdio.h>' \\\n"
           "      --call 'printf(char *, float, long long)'\n"
           "\nThe exit status is 1 if the input is refused or a function cannot be analysed.\n"
           "The manual is ccstate-explain(1).\n",
           target_options_help, input_options_help);
}

static int read_options(struct explain_options *options, int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        enum option_result result = OPTION_TAKEN;
        if (strcmp(argv[i], "--json") == 0)
            options->json = true;
        else if (strcmp(argv[i], "--why") == 0)
            options->why = true;
        else if (strcmp(argv[i], "--picture") == 0)
            options->picture = true;
        else if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0)
            options->help = true;
        else
            result = take_input_option(&options->input, argc, argv, &i);
        if (result == OPTION_OTHER)
            result = take_target_option(&options->target, argc, argv, &i);
        if (result == OPTION_OTHER)
            return usage_error("explain", "unknown option '%s'", argv[i]);
        if (result == OPTION_BAD)
            return EXIT_USAGE;
    }
    if (options->json && options->picture)
        return usage_error("explain", "--picture and --json exclude each other");
    return EXIT_OK;
}

static void print_head(const struct explain_options *options, const ccs_target *target)
{
    if (options->json) {
        json_t *head = json_object();
        put(head, "schema", number_json(JSON_SCHEMA));
        put_target(head, &options->target, target);
        begin_report(head);
        return;
    }
    char *title = join(target_title(&options->target), ", following ",
                       must_format("%s", compiler_title(target)));
    print_styled(STYLE_FAINT, title);
    putchar('\n');
    free(title);
}

/* A script that reads only the places would otherwise hide them from its user. */
static void complain_of_warnings(const struct placement *placement)
{
    for (size_t i = 0; i < count_values(placement); i++) {
        const struct placed_value value = value_at(placement, i);
        char *text = warning_text(&value, NULL);
        if (!text)
            continue;
        text = join(must_format("warning"), ": ", text);
        complain_about(placement->function, text);
        free(text);
    }
}

static int report(const struct explain_options *options, const ccs_target *target,
                  const struct declarations *declarations)
{
    int status = EXIT_OK;
    if (options->json || declarations->count)
        print_head(options, target);
    for (size_t i = 0; i < declarations->count && !ferror(stdout); i++) {
        struct placement placement;
        place_function(&placement, target, declarations, &declarations->functions[i], options->why);
        if (options->json)
            print_entry(function_json(&placement), i == 0);
        else
            print_function(&placement);
        if (placement.error) {
            complain_about(placement.function, placement.error);
            status = EXIT_REFUSED;
        } else if (options->picture) {
            print_picture(&placement);
        } else if (options->json) {
            complain_of_warnings(&placement);
        }
        placement_release(&placement);
    }
    if (options->json)
        end_report();
    return status;
}

static int explain(struct explain_options *options)
{
    ccs_target *target = NULL;
    struct declarations declarations = {0};
    int status = open_target(&options->target, &target);
    if (status == EXIT_OK)
        status = read_declarations(&options->input, &options->target, target, &declarations);
    if (status == EXIT_OK)
        status = report(options, target, &declarations);
    declarations_release(&declarations);
    ccs_target_free(target);
    return status;
}

int command_explain(int argc, char **argv)
{
    struct explain_options options = {.target.command = "explain", .input.command = "explain"};
    int status = read_options(&options, argc, argv);
    if (status == EXIT_OK && options.help)
        print_help();
    else if (status == EXIT_OK)
        status = explain(&options);
    input_options_release(&options.input);
    target_options_release(&options.target);
    return status;
}
