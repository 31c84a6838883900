/* ccstate explain */
#include "commands.h"
#include "grid.h"
#include "input/input.h"
#include "json.h"
#include "message.h"
#include "picture.h"
#include "text.h"
#include "words.h"

struct explain_options {
    struct target_options target;
    struct input_options input;
    bool json, why, picture;
};

static const struct cli_option output_options[] = {
    {"--why", NULL, "give the rule that placed each value",
     INTO(set_true, struct explain_options, why)},
    {"--picture", NULL, "draw the registers and the stack",
     INTO(set_true, struct explain_options, picture)},
    {"--json", NULL, "print JSON", INTO(set_true, struct explain_options, json)},
    {0},
};

static const struct command_syntax syntax = {
    .name = "explain",
    .usage = "Usage: ccstate explain [-t TRIPLE] [OPTION]... (FILE... | - | -e 'C') [-- FLAG...]\n"
             "Says where a call of each function puts every byte of its arguments and result.\n"
             "A FILE is C or C++ source, or an ELF file with DWARF.\n",
    .groups = {{"Target", target_option_table, offsetof(struct explain_options, target)},
               {"Input", input_option_table, offsetof(struct explain_options, input)},
               {NULL, source_option_table, offsetof(struct explain_options, target)},
               {"Output", output_options, 0}},
    .footer = "Example:\n"
              "  ccstate explain -t arm-linux-gnueabihf -e '#include <stdio.h>' \\\n"
              "      --call 'printf(char *, float, long long)'\n"
              "\nThe exit status is 1 if the input is refused or a function cannot be analysed.\n"
              "The manual is ccstate-explain(1).\n",
};

static void print_head(const struct explain_options *options, const ccs_target *target,
                       const struct declarations *declarations)
{
    if (options->json) {
        json_t *head = json_object();
        put(head, "schema", number_json(JSON_SCHEMA));
        put_target(head, &options->target, target, declarations);
        begin_report(head);
        return;
    }
    g_autofree char *title = report_title(&options->target, target, declarations);
    print_styled(STYLE_FAINT, title);
    putchar('\n');
}

/* A script that reads only the places would otherwise hide them from its user. */
static void complain_of_warnings(const struct placement *placement)
{
    for (size_t i = 0; i < count_values(placement); i++) {
        const struct placed_value value = value_at(placement, i);
        char *text = warning_text(&value, NULL);
        if (!text)
            continue;
        text = join(g_strdup_printf("warning"), ": ", text);
        complain_about(placement->function, text);
        g_free(text);
    }
}

static int report(const struct explain_options *options, const ccs_target *target,
                  const struct declarations *declarations)
{
    int status = EXIT_OK;
    if (options->json || declarations->count)
        print_head(options, target, declarations);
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
        end_report(NULL);
    return status;
}

static int explain(struct explain_options *options)
{
    ccs_target *target = NULL;
    struct declarations declarations = {0};
    int status = open_input_target(&options->input, &options->target, &target);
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
    int status = EXIT_OK;
    if (parse_command_line(&syntax, &options, argc, argv, &status))
        status = options.json && options.picture
                     ? usage_error("explain", "--picture and --json exclude each other")
                     : explain(&options);
    input_options_release(&options.input);
    target_options_release(&options.target);
    return status;
}
