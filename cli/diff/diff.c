/* ccstate diff */
#include "commands.h"
#include "explain/grid.h"
#include "explain/json.h"
#include "explain/words.h"
#include "input/dwarf/dwarf_input.h"
#include "input/input.h"
#include "message.h"
#include "partners.h"
#include "report.h"
#include "versions.h"

struct side {
    struct target_options options;
    struct input_options input; /* borrows from the whole input */
    ccs_target *target;
    struct declarations declarations;
};

struct diff {
    struct side sides[2];
    struct input_options input;
    const char *against;
    bool has_new;
    size_t old_count; /* of the files, if there is --new */
    unsigned ignored;
    bool json, why;

    char *titles[2];
    struct comparer comparer;
    struct type_graph *graph;
    size_t compared, reported;
    size_t open_ended; /* declarations that leave operands unnamed */
};

static char *take_new(void *field, const struct option_use *use)
{
    struct diff *diff = field;
    if (diff->has_new)
        return g_strdup_printf("%s may be given once", use->name);
    diff->has_new = true;
    diff->old_count = diff->input.file_count;
    return NULL;
}

static char *take_ignore(void *field, const struct option_use *use)
{
    for (size_t i = 0; i < DIFFERENCE_KIND_COUNT; i++) {
        if (g_str_equal(use->value, difference_kind_names[i])) {
            *(unsigned *)field |= 1U << i;
            return NULL;
        }
    }
    g_autofree char *kinds = g_strjoinv(", ", (char **)difference_kind_names);
    return g_strdup_printf("--ignore takes one of %s; not '%s'", kinds, use->value);
}

static const struct cli_option side_options[] = {
    {"--new", NULL, "the input that follows is a new version of the input before it",
     .take = take_new},
    {"--against", "'OPTIONS'",
     "the right side's target and preprocessor options; without -t or --cc they add to the left "
     "side's. With neither this nor --new, GCC is compared with Clang",
     INTO(set_text, struct diff, against)},
    {0},
};

static const struct cli_option output_options[] = {
    {"--ignore", "KIND",
     "pass over place, extension, layout, alignment, type, pointee, callback, link_name or "
     "convention; repeatable",
     INTO(take_ignore, struct diff, ignored)},
    {"--why", NULL, "give the rules that placed each value that differs",
     INTO(set_true, struct diff, why)},
    {"--json", NULL, "print JSON", INTO(set_true, struct diff, json)},
    {0},
};

static const struct command_syntax syntax = {
    .name = "diff",
    .usage = "Usage: ccstate diff [-t TRIPLE] [OPTION]... OLD... --new NEW...\n"
             "       ccstate diff [-t TRIPLE] [OPTION]... [--against 'OPTIONS'] INPUT...\n"
             "Names the functions that two versions, compilers or targets call differently.\n"
             "An input is C or C++ source, or an ELF file with DWARF.\n",
    .groups = {{"Sides", side_options, 0},
               {"Target", target_option_table, offsetof(struct diff, sides[0].options)},
               {"Input", input_option_table, offsetof(struct diff, input)},
               {NULL, source_option_table, offsetof(struct diff, sides[0].options)},
               {"Output", output_options, 0}},
    .footer = "Examples:\n"
              "  ccstate diff v1/api.h --new v2/api.h\n"
              "  ccstate diff -t arm-linux-gnueabi --against '-t arm-linux-gnueabihf' api.h\n"
              "\nThe exit status is 1 if a function differs or cannot be analysed, or if none is\n"
              "compared. The manual is ccstate-diff(1).\n",
};

static int choose_inputs(struct diff *diff)
{
    struct input_options *left = &diff->sides[0].input, *right = &diff->sides[1].input;
    const unsigned distant = DIFFERS_IN_POINTEE | DIFFERS_IN_CALLBACK;
    diff->input.follow_pointers = (diff->ignored & distant) != distant;
    diff->input.keeps_undescribed = diff->has_new;
    *left = *right = diff->input;
    right->was_read = true;
    if (!diff->has_new && !diff->against && count_binaries(&diff->input))
        return usage_error("diff", "a binary is compared with another: write OLD --new NEW");
    const char *versions[2];
    if (!diff->has_new && find_versions(&diff->input, versions)) {
        complain("%s and %s look like two versions of one interface; to compare them, write: "
                 "%s --new %s",
                 versions[0], versions[1], versions[0], versions[1]);
        return EXIT_REFUSED;
    }
    if (!diff->has_new)
        return EXIT_OK;
    if (diff->old_count == 0 || diff->old_count == diff->input.file_count)
        return usage_error("diff", "--new needs the old input before it and the new one after it");
    left->file_count = diff->old_count;
    right->files += diff->old_count;
    right->file_count -= diff->old_count;
    /* A function that has moved to an included header is not removed. */
    if (!count_binaries(right)) {
        right->selection.all = true;
        right->selection.folders = (struct word_list){0};
    }
    return EXIT_OK;
}

static int open_sides(struct diff *diff)
{
    struct side *left = &diff->sides[0], *right = &diff->sides[1];
    if (!diff->against && !diff->has_new && left->options.compiler == CCS_COMPILER_DEFAULT &&
        !left->options.cc && !left->options.build_directory)
        left->options.compiler = CCS_COMPILER_GCC;
    int status = read_other_side(&left->options, diff->against, &right->options);
    if (status != EXIT_OK)
        return status;
    /* With -p, each side has the flags of its own files. */
    for (struct side *side = left; side <= right; side++) {
        side->options.files.count = 0;
        for (size_t i = 0; i < side->input.file_count; i++)
            if (side->input.files[i].kind == INPUT_FILE)
                word_list_add(&side->options.files, side->input.files[i].argument);
    }
    status = open_input_target(&left->input, &left->options, &left->target);
    if (status == EXIT_OK && !diff->against && !diff->has_new) {
        const bool is_gcc = ccs_target_describe(left->target)->compiler == CCS_COMPILER_GCC;
        right->options.compiler = is_gcc ? CCS_COMPILER_CLANG : CCS_COMPILER_GCC;
        right->options.compiler_version = 0;
    }
    return status == EXIT_OK ? open_input_target(&right->input, &right->options, &right->target)
                             : status;
}

static char *input_title(const struct input_options *input)
{
    const struct input_file *first = &input->files[0];
    const char *name = first->kind == INPUT_TEXT ? "-e" : first->argument;
    return input->file_count == 1 ? g_strdup(name)
                                  : g_strdup_printf("%s and %zu more", name, input->file_count - 1);
}

/* The words of those flags that the other side lacks. */
static char *own_flags_title(const struct word_list *own, const struct word_list *other)
{
    size_t start = 0, end = own->count, other_end = other->count;
    while (start < MIN(end, other_end) && g_str_equal(own->items[start], other->items[start]))
        start++;
    while (start < MIN(end, other_end) &&
           g_str_equal(own->items[end - 1], other->items[other_end - 1]))
        end--, other_end--;
    char *title = g_strdup("");
    for (size_t i = start; i < end; i++)
        title = join(title, " ", g_strdup(own->items[i]));
    return title;
}

/* Each title says only what tells the sides apart. */
static void choose_titles(struct diff *diff)
{
    enum { ASPECT_COUNT = 4 };
    char *aspects[2][ASPECT_COUNT];
    for (size_t i = 0; i < 2; i++) {
        const struct side *side = &diff->sides[i], *other = &diff->sides[1 - i];
        aspects[i][0] = input_title(&side->input);
        aspects[i][1] = target_title(&side->options);
        aspects[i][2] = compiler_title(side->target);
        aspects[i][3] = own_flags_title(&side->options.preprocessor, &other->options.preprocessor);
        diff->titles[i] = g_strdup("");
    }
    for (size_t aspect = 0; aspect < ASPECT_COUNT; aspect++) {
        if (g_str_equal(aspects[0][aspect], aspects[1][aspect]))
            *aspects[0][aspect] = *aspects[1][aspect] = '\0';
        for (size_t i = 0; i < 2; i++)
            diff->titles[i] = join(diff->titles[i], ", ", aspects[i][aspect]);
    }
    static const char *const fallbacks[][2] = {{"as given", "the other side"}, {"old", "new"}};
    for (size_t i = 0; i < 2; i++)
        if (!*diff->titles[i])
            diff->titles[i] = join(diff->titles[i], "", g_strdup(fallbacks[diff->has_new][i]));
}

/* Long paths would push the right side off the screen. The last line has them. */
static const char *const *column_titles(const struct diff *diff)
{
    enum { WIDEST_TITLE = 24 };
    static const char *const ages[] = {"old", "new"};
    const size_t width = MAX(text_width(diff->titles[0]), text_width(diff->titles[1]));
    return diff->has_new && width > WIDEST_TITLE ? ages : (const char *const *)diff->titles;
}

static void report_function(struct diff *diff, const struct comparison *comparison)
{
    if (diff->json)
        print_entry(comparison_json(comparison), diff->reported == 0);
    else
        print_comparison(comparison, column_titles(diff));
    diff->reported++;
    for (size_t i = 0; i < 2; i++) {
        const struct placement *side = comparison->sides[i];
        if (side && side->error) {
            g_autofree char *message = g_strdup_printf("%s (%s)", side->error, diff->titles[i]);
            complain_about(side->function, message);
        }
    }
}

static void compare_partners(struct diff *diff, const struct partners *partners)
{
    const struct c_function *left = partners->sides[0];
    /* No program of the old version calls an added function, nor links to a static one. */
    if (diff->has_new && (!left || (left->is_static && !diff->input.selection.patterns.count)))
        return;
    if (left && left->is_undescribed && partners->sides[1] && !diff->input.selection.patterns.count)
        return;
    struct placement placements[2] = {0};
    for (size_t i = 0; i < 2; i++)
        if (partners->sides[i])
            place_function(&placements[i], diff->sides[i].target, NULL, partners->sides[i],
                           diff->why);
    diff->compared++;
    diff->open_ended += left && !left->call && !left->error &&
                        (left->signature.flags & CCS_VARIADIC || left->no_prototype);
    struct comparison comparison =
        compare_placements(&diff->comparer, diff->graph, left ? &placements[0] : NULL,
                           partners->sides[1] ? &placements[1] : NULL);
    if (has_differences(&comparison))
        report_function(diff, &comparison);
    comparison_release(&comparison);
    placement_release(&placements[0]);
    placement_release(&placements[1]);
}

static void compare_sides(struct diff *diff)
{
    diff->comparer = (struct comparer){.targets = {diff->sides[0].target, diff->sides[1].target},
                                       .ignored = diff->ignored,
                                       .layouts = new_layout_memo(diff->ignored & DIFFERS_IN_LAYOUT,
                                                                  diff->ignored & DIFFERS_IN_TYPE)};
    diff->graph = new_type_graph(&diff->comparer);
    g_autoptr(GArray) pairs =
        find_partners(&diff->sides[0].declarations, &diff->sides[1].declarations);
    for (guint i = 0; i < pairs->len && !ferror(stdout); i++)
        compare_partners(diff, &g_array_index(pairs, struct partners, i));
    free_type_graph(diff->graph);
    layout_memo_release(&diff->comparer.layouts);
}

static void report_as_json(struct diff *diff)
{
    json_t *head = json_object(), *tail = json_object();
    put(head, "schema", number_json(JSON_SCHEMA));
    for (size_t i = 0; i < 2; i++) {
        const struct side *side = &diff->sides[i];
        json_t *object = json_object();
        put_target(object, &side->options, side->target, &side->declarations);
        put(object, "title", text_json(diff->titles[i]));
        put(head, i ? "right" : "left", object);
    }
    begin_report(head);
    compare_sides(diff);
    put(tail, "compared", number_json(diff->compared));
    end_report(tail);
}

static void report_as_text(struct diff *diff)
{
    char *heads[2];
    for (size_t i = 0; i < 2; i++)
        heads[i] = report_title(&diff->sides[i].options, diff->sides[i].target,
                                &diff->sides[i].declarations);
    if (g_str_equal(heads[0], heads[1]))
        *heads[1] = '\0';
    g_autofree char *head = join(heads[0], "; against ", heads[1]);
    print_styled(STYLE_FAINT, head);
    putchar('\n');
    compare_sides(diff);
    if (diff->reported)
        putchar('\n');
    if (diff->open_ended && !diff->input.calls.count)
        printf("Variadic or without a prototype: %zu; --call compares their further operands\n",
               diff->open_ended);
    g_autofree char *input = input_title(&diff->input);
    g_autofree char *last = g_strdup_printf(
        "Functions that differ: %zu of %zu (%s%s%s against %s)", diff->reported, diff->compared,
        diff->has_new ? "" : input, diff->has_new ? "" : ": ", diff->titles[0], diff->titles[1]);
    print_styled(STYLE_PLAIN, last);
    putchar('\n');
}

static int run_diff(struct diff *diff)
{
    int status = choose_inputs(diff);
    if (status == EXIT_OK)
        status = open_sides(diff);
    for (size_t i = 0; i < 2 && status == EXIT_OK; i++) {
        struct side *side = &diff->sides[i];
        status = read_declarations(&side->input, &side->options, side->target, &side->declarations);
    }
    if (status != EXIT_OK)
        return status;
    choose_titles(diff);
    if (diff->json)
        report_as_json(diff);
    else
        report_as_text(diff);
    if (!diff->compared)
        complain("no function was compared");
    return diff->reported || !diff->compared ? EXIT_REFUSED : EXIT_OK;
}

int command_diff(int argc, char **argv)
{
    struct diff diff = {.sides[0].options.command = "diff", .input.command = "diff"};
    int status = EXIT_OK;
    if (parse_command_line(&syntax, &diff, argc, argv, &status))
        status = run_diff(&diff);
    for (size_t i = 0; i < 2; i++) {
        declarations_release(&diff.sides[i].declarations);
        ccs_target_free(diff.sides[i].target);
        target_options_release(&diff.sides[i].options);
        g_free(diff.titles[i]);
    }
    input_options_release(&diff.input);
    return status;
}
