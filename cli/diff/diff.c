/* ccstate diff */
#include "commands.h"
#include "comparison.h"
#include "explain/grid.h"
#include "explain/json.h"
#include "explain/words.h"
#include "message.h"

#include <stdlib.h>
#include <string.h>

struct side {
    struct target_options options;
    ccs_target *target;
    struct declarations declarations;
};

struct diff {
    struct side sides[2];
    struct input_options input;
    const char *against;
    char *against_words; /* which the right side's options borrow */
    unsigned ignored;
    bool json, why, help;

    char *titles[2];
    struct layout_memo memo;
    size_t compared, reported;
    size_t open_ended; /* declarations that leave operands unnamed */
};

static void print_help(void)
{
    printf(
        "Usage: ccstate diff -t TRIPLE [OPTION]... (FILE... | - | -e 'C') [-- FLAG...]\n"
        "Names the C functions whose arguments or result two compilers, or two targets, place or\n"
        "lay out differently.\n"
        "\nTarget:\n%s"
        "  --against 'OPTIONS'   the other side's target options; without -t they add to the\n"
        "                        first side's. The default is GCC against Clang\n"
        "\nInput:\n%s\nOutput:\n"
        "  --ignore KIND         pass over place, extension, layout or alignment; repeatable\n"
        "  --why                 give the rules that placed each value that differs\n"
        "  --json                print JSON\n"
        "\nExample:\n"
        "  ccstate diff -t arm-linux-gnueabi --against '-t arm-linux-gnueabihf' api.h\n"
        "\nThe exit status is 1 if a function differs or cannot be analysed.\n"
        "The manual is ccstate-diff(1).\n",
        target_options_help, input_options_help);
}

static enum option_result take_ignore(struct diff *diff, int argc, char **argv, int *index)
{
    const char *kind = NULL;
    const enum option_result result =
        take_value_option("diff", "--ignore", argc, argv, index, &kind);
    if (result != OPTION_TAKEN)
        return result;
    for (size_t i = 0; i < DIFFERENCE_KIND_COUNT; i++) {
        if (strcmp(kind, difference_kind_names[i]) == 0) {
            diff->ignored |= 1U << i;
            return OPTION_TAKEN;
        }
    }
    usage_error("diff", "--ignore takes place, extension, layout or alignment, not '%s'", kind);
    return OPTION_BAD;
}

static int read_options(struct diff *diff, int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        enum option_result result = OPTION_TAKEN;
        if (strcmp(argv[i], "--json") == 0)
            diff->json = true;
        else if (strcmp(argv[i], "--why") == 0)
            diff->why = true;
        else if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0)
            diff->help = true;
        else
            result = take_value_option("diff", "--against", argc, argv, &i, &diff->against);
        if (result == OPTION_OTHER)
            result = take_ignore(diff, argc, argv, &i);
        if (result == OPTION_OTHER)
            result = take_input_option(&diff->input, argc, argv, &i);
        if (result == OPTION_OTHER)
            result = take_target_option(&diff->sides[0].options, argc, argv, &i);
        if (result == OPTION_OTHER)
            return usage_error("diff", "unknown option '%s'", argv[i]);
        if (result == OPTION_BAD)
            return EXIT_USAGE;
    }
    return EXIT_OK;
}

static int read_against(struct diff *diff)
{
    struct target_options *options = &diff->sides[1].options;
    diff->against_words = must_format("%s", diff->against);
    char **words = must_allocate(strlen(diff->against) + 1, sizeof *words);
    int count = 0, status = EXIT_OK;
    for (char *word = diff->against_words; (word = strtok(word, " \t\r\n")); word = NULL)
        words[count++] = word;
    if (count == 0)
        status = usage_error("diff", "--against needs a target option");
    for (int i = 0; i < count && status == EXIT_OK; i++) {
        const enum option_result result = take_target_option(options, count, words, &i);
        if (result == OPTION_OTHER && words[i][0] != '-' && !options->triple)
            options->triple = words[i];
        else if (result == OPTION_OTHER)
            status = usage_error("diff", "--against: '%s' is not a target option", words[i]);
        else if (result == OPTION_BAD)
            status = EXIT_USAGE;
    }
    free(words);
    return status;
}

/* The right side's own flags come last, and so win. */
static void inherit(struct target_options *right, const struct target_options *left)
{
    const size_t count = left->flag_count + right->flag_count;
    const char **flags = must_allocate(count, sizeof *flags);
    for (size_t i = 0; i < count; i++)
        flags[i] = i < left->flag_count ? left->flags[i] : right->flags[i - left->flag_count];
    free(right->flags);
    right->flags = flags;
    right->flag_count = right->flag_capacity = count;
    right->triple = left->triple;
    if (right->compiler == CCS_COMPILER_DEFAULT)
        right->compiler = left->compiler;
}

static int choose_sides(struct diff *diff)
{
    struct target_options *left = &diff->sides[0].options, *right = &diff->sides[1].options;
    if (diff->against) {
        const int status = read_against(diff);
        if (status != EXIT_OK)
            return status;
    } else {
        if (left->compiler == CCS_COMPILER_DEFAULT)
            left->compiler = CCS_COMPILER_GCC;
        right->compiler =
            left->compiler == CCS_COMPILER_GCC ? CCS_COMPILER_CLANG : CCS_COMPILER_GCC;
    }
    if (!right->triple)
        inherit(right, left);
    const int status = open_target(left, &diff->sides[0].target);
    return status == EXIT_OK ? open_target(right, &diff->sides[1].target) : status;
}

/* Each title says only what tells the sides apart. */
static void choose_titles(struct diff *diff)
{
    const struct side *sides = diff->sides;
    char *targets[] = {target_title(&sides[0].options), target_title(&sides[1].options)};
    const bool same_target = strcmp(targets[0], targets[1]) == 0;
    const bool same_compiler = ccs_target_describe(sides[0].target)->compiler ==
                               ccs_target_describe(sides[1].target)->compiler;
    for (size_t i = 0; i < 2; i++) {
        if (same_target)
            *targets[i] = '\0';
        const char *compiler = same_target || !same_compiler ? compiler_title(sides[i].target) : "";
        diff->titles[i] = join(targets[i], ", ", must_format("%s", compiler));
    }
}

static void report_function(struct diff *diff, const struct comparison *comparison)
{
    if (diff->json)
        print_entry(comparison_json(comparison), diff->reported == 0);
    else
        print_comparison(comparison, diff->titles);
    diff->reported++;
    for (size_t i = 0; i < 2; i++) {
        const struct placement *side = comparison->sides[i];
        if (side && side->error) {
            char *message = must_format("%s (%s)", side->error, diff->titles[i]);
            complain_about(side->function, message);
            free(message);
        }
    }
}

/* One of the functions may be NULL. */
static void compare_pair(struct diff *diff, const struct c_function *left,
                         const struct c_function *right)
{
    const struct c_function *functions[] = {left, right};
    struct placement placements[2] = {0};
    struct comparison comparison = {0};
    for (size_t i = 0; i < 2; i++) {
        if (!functions[i])
            continue;
        const struct side *side = &diff->sides[i];
        place_function(&placements[i], side->target, &side->declarations, functions[i], diff->why);
        comparison.sides[i] = &placements[i];
    }
    diff->compared++;
    diff->open_ended += left && !left->call && !left->error &&
                        (left->signature.flags & CCS_VARIADIC || left->no_prototype);
    if (compare_function(&comparison, &diff->memo, diff->ignored))
        report_function(diff, &comparison);
    comparison_release(&comparison);
    placement_release(&placements[0]);
    placement_release(&placements[1]);
}

/* A function of the right side that waits for its partner. */
struct candidate {
    const struct c_function *function; /* NULL once it is matched */
    struct candidate *namesake;        /* a later overload */
};

/* Conditionals can give each side functions of its own, so they are matched by name. */
static void compare_all(struct diff *diff)
{
    const struct declarations *left = &diff->sides[0].declarations;
    const struct declarations *right = &diff->sides[1].declarations;
    const size_t calls = diff->input.calls.count;
    const size_t left_count = left->count - calls, right_count = right->count - calls;
    struct candidate *candidates = must_allocate(right_count, sizeof *candidates);
    g_autoptr(GHashTable) waiting = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = right_count; i--;) {
        const struct c_function *function = &right->functions[i];
        candidates[i] = (struct candidate){function, g_hash_table_lookup(waiting, function->name)};
        g_hash_table_insert(waiting, (char *)function->name, &candidates[i]);
    }
    for (size_t i = 0; i < left_count && !ferror(stdout); i++) {
        struct candidate *partner = g_hash_table_lookup(waiting, left->functions[i].name);
        compare_pair(diff, &left->functions[i], partner ? partner->function : NULL);
        if (partner) {
            g_hash_table_insert(waiting, (char *)left->functions[i].name, partner->namesake);
            partner->function = NULL;
        }
    }
    for (size_t i = 0; i < right_count && !ferror(stdout); i++)
        if (candidates[i].function)
            compare_pair(diff, NULL, candidates[i].function);
    for (size_t i = 0; i < calls; i++)
        compare_pair(diff, &left->functions[left_count + i], &right->functions[right_count + i]);
    free(candidates);
}

static void begin_json(const struct diff *diff)
{
    json_t *head = json_object();
    put(head, "schema", number_json(JSON_SCHEMA));
    for (size_t i = 0; i < 2; i++) {
        json_t *target = json_object();
        put_target(target, &diff->sides[i].options, diff->sides[i].target);
        put(head, i ? "right" : "left", target);
    }
    begin_report(head);
}

static void begin_text(const struct diff *diff)
{
    for (size_t i = 0; i < 2; i++) {
        const struct side *side = &diff->sides[i];
        char *title =
            join(target_title(&side->options), " ",
                 must_format("(%s)%s", compiler_title(side->target), i ? "" : " against "));
        print_styled(STYLE_FAINT, title);
        free(title);
    }
    putchar('\n');
}

static void end_text(const struct diff *diff)
{
    printf("%sFunctions that differ: %zu of %zu\n", diff->reported ? "\n" : "", diff->reported,
           diff->compared);
    if (diff->open_ended && !diff->input.calls.count)
        printf("Variadic or without a prototype: %zu; --call compares their further operands\n",
               diff->open_ended);
}

static int run_diff(struct diff *diff)
{
    int status = choose_sides(diff);
    for (size_t i = 0; i < 2 && status == EXIT_OK; i++) {
        struct side *side = &diff->sides[i];
        status = read_declarations(&diff->input, &side->options, side->target, &side->declarations);
    }
    if (status != EXIT_OK)
        return status;
    choose_titles(diff);
    if (diff->json)
        begin_json(diff);
    else
        begin_text(diff);
    compare_all(diff);
    if (diff->json)
        end_report();
    else
        end_text(diff);
    return diff->reported ? EXIT_REFUSED : EXIT_OK;
}

int command_diff(int argc, char **argv)
{
    struct diff diff = {.sides = {{.options.command = "diff"}, {.options.command = "diff"}},
                        .input.command = "diff"};
    int status = read_options(&diff, argc, argv);
    if (status == EXIT_OK && diff.help)
        print_help();
    else if (status == EXIT_OK)
        status = run_diff(&diff);
    for (size_t i = 0; i < 2; i++) {
        declarations_release(&diff.sides[i].declarations);
        ccs_target_free(diff.sides[i].target);
        target_options_release(&diff.sides[i].options);
        free(diff.titles[i]);
    }
    layout_memo_release(&diff.memo);
    input_options_release(&diff.input);
    free(diff.against_words);
    return status;
}
