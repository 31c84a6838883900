/* ccstate conform: chooses the cases, has them run, and reports. */
#include "cases/generate.h"
#include "commands.h"
#include "expect.h"
#include "message.h"
#include "mismatch.h"
#include "report/report.h"
#include "targets/family.h"
#include "tools/scratch.h"

#include <inttypes.h>

enum { DEFAULT_COUNT = 500 };

struct session {
    const struct options *options;
    struct suite suite;
    struct arena arena;
    struct declarations declarations;
    GPtrArray *expectations;
    feature_set features; /* that both the library and the compiler have */
    struct test refusals[FEATURE_COUNT];
    size_t refusal_count;
    struct test *tests;
    size_t count;
};

static void probe_features(struct session *session, feature_set wanted)
{
    struct test samples[FEATURE_COUNT];
    size_t count = 0;
    for (enum feature feature = 0; feature < FEATURE_COUNT; feature++) {
        const struct prototype *sample =
            wanted & FEATURE_BIT(feature) ? feature_sample(&session->arena, feature) : NULL;
        if (sample)
            samples[count++] = (struct test){.prototype = sample, .number = feature};
    }
    run_tests(&session->suite, samples, count, "probing");
    for (struct test *sample = samples; sample < samples + count; sample++) {
        if (sample->verdict == VERDICT_PASSED) {
            session->features |= FEATURE_BIT(sample->number);
            continue;
        }
        sample->name = g_strdup(feature_names[sample->number]);
        session->refusals[session->refusal_count++] = *sample;
    }
    if (!(session->features & FEATURE_BIT(FEATURE_SVE)))
        session->features &= ~SVE_FEATURES;
}

static void generate_tests(struct session *session)
{
    const struct options *options = session->options;
    session->count = options->count == UINT64_MAX ? DEFAULT_COUNT : (size_t)options->count;
    session->tests = arena_allocate(&session->arena, session->count, sizeof *session->tests);
    for (size_t i = 0; i < session->count; i++) {
        const size_t number = (size_t)options->first + i;
        session->tests[i] =
            (struct test){.prototype = generate_prototype(&session->arena, session->features,
                                                          options->seed, number),
                          .name = g_strdup_printf("%" PRIu64 ":%zu", options->seed, number),
                          .number = number};
    }
}

static const struct ctype *adopt_type(struct arena *arena, const ccs_type *type,
                                      const struct c_value *value)
{
    if (ccs_type_describe(type)->kind == CCS_VOID)
        return make_scalar(arena, CCS_VOID);
    const struct ctype adopted = {
        .kind = CCS_POINTER, .spelling = value->spelling, .code = value->code, .type = type};
    return value->code ? arena_copy(arena, &adopted, 1, sizeof adopted) : NULL;
}

static const struct prototype *adopt_function(struct arena *arena,
                                              const struct c_function *function, uint64_t seed)
{
    const ccs_signature *signature = &function->signature;
    const struct ctype **args = arena_allocate(arena, signature->arg_count, sizeof *args);
    for (size_t i = 0; i < signature->arg_count; i++)
        args[i] = adopt_type(arena, signature->args[i], &function->args[i]);
    return make_prototype(
        arena, (struct prototype){.result = adopt_type(arena, signature->result, &function->result),
                                  .args = args,
                                  .arg_count = signature->arg_count,
                                  .named_count = signature->named_count,
                                  .variadic = signature->flags & CCS_VARIADIC,
                                  .unprototyped = function->no_prototype,
                                  .convention = signature->convention,
                                  .seed = seed});
}

/* A case is a free function whose values are made from bytes, which some of C++ cannot be. */
static const char *find_cxx_obstacle(const ccs_target_info *info, const ccs_signature *signature)
{
    for (size_t i = 0; i <= signature->arg_count; i++) {
        const ccs_type *type = i < signature->arg_count ? signature->args[i] : signature->result;
        if (underlying(type)->record_flags & (CCS_RECORD_NONTRIVIAL | CCS_RECORD_DESTRUCTOR))
            return "it passes a class that only its own code can copy or destroy";
    }
    if (signature->flags & CCS_METHOD && info->platform == CCS_PLATFORM_WINDOWS &&
        is_record_kind(underlying(signature->result)->kind))
        return "a method returns a class otherwise than a free function does";
    return NULL;
}

static void adopt_tests(struct session *session)
{
    const struct options *options = session->options;
    const struct declarations *declarations = &session->declarations;
    session->tests = arena_allocate(&session->arena, declarations->count, sizeof *session->tests);
    for (size_t number = (size_t)options->first;
         number < declarations->count && session->count < options->count; number++) {
        const struct c_function *function = &declarations->functions[number];
        struct test *test = &session->tests[session->count++];
        test->name = g_strdup(function->call ? function->call : function->name);
        test->number = number;
        if (function->error) {
            complain_about(function, function->error);
            set_verdict(test, VERDICT_SKIPPED, function->error);
            continue;
        }
        const char *obstacle = find_cxx_obstacle(session->suite.machine.info, &function->signature);
        if (!obstacle)
            test->prototype = adopt_function(&session->arena, function, options->seed + number);
        if (!test->prototype)
            set_verdict(test, VERDICT_SKIPPED,
                        obstacle ? obstacle : "its callee cannot be written in C");
    }
}

static void list_tests(const struct session *session)
{
    for (const struct test *test = session->tests; test < session->tests + session->count; test++) {
        if (!test->prototype)
            continue;
        char *declaration = describe_prototype(test->prototype);
        char *call = describe_call(test->prototype);
        printf("%s\t%s%s%s\n", test->name, declaration, call ? "\t" : "", call ? call : "");
        free(declaration);
        free(call);
    }
}

static int run_and_report(struct session *session)
{
    static void (*const writers[])(const struct report *) = {[FORMAT_TEXT] = write_text_report,
                                                             [FORMAT_TAP] = write_tap_report,
                                                             [FORMAT_JSON] = write_json_report};
    const struct options *options = session->options;
    run_tests(&session->suite, session->tests, session->count, "testing");
    bool any_ran = false;
    for (size_t i = 0; i < session->count; i++)
        any_ran |= session->tests[i].verdict < VERDICT_SKIPPED;
    apply_expectations(session->expectations, session->tests, session->count);
    g_autoptr(GPtrArray) groups = group_failures(&session->suite, &session->arena, session->tests,
                                                 session->count, !options->no_shrink);
    const struct report report = {.options = options,
                                  .target = session->suite.machine.info,
                                  .tests = session->tests,
                                  .count = session->count,
                                  .refusals = session->refusals,
                                  .refusal_count = session->refusal_count,
                                  .groups = groups};
    writers[options->format](&report);
    if (!any_ran) {
        complain("no case was run");
        return EXIT_CANNOT_RUN;
    }
    const bool crashes_count = options->strict && count_verdicts(&report, VERDICT_CRASHED);
    return count_verdicts(&report, VERDICT_FAILED) || crashes_count ? EXIT_REFUSED : EXIT_OK;
}

static int test_compiler(struct session *session, const ccs_target *target)
{
    const struct options *options = session->options;
    struct suite *suite = &session->suite;
    const struct harness *harness = family_of(target)->harness;
    machine_open(&suite->machine, target, harness, true);
    if (!options->target.cc && !options->list)
        warn_of_mismatches(options->cc, &options->target, target);
    scratch_open();
    if (!check_compiler(&suite->tools, &suite->machine))
        return EXIT_CANNOT_RUN;
    const bool from_input = has_input(&options->input);
    feature_set wanted = (from_input ? FEATURE_BIT(FEATURE_SVE) : ALL_FEATURES) & ~options->without;
    if (harness->untestable)
        wanted &= ~harness->untestable(suite->machine.info);
    probe_features(session, wanted);
    machine_open(&suite->machine, target, harness, session->features & FEATURE_BIT(FEATURE_SVE));
    (from_input ? adopt_tests : generate_tests)(session);
    if (options->list) {
        list_tests(session);
        return EXIT_OK;
    }
    return toolchain_open(&suite->tools, &suite->machine) ? run_and_report(session)
                                                          : EXIT_CANNOT_RUN;
}

static gboolean locate_include(const GMatchInfo *match, GString *result, gpointer unused)
{
    (void)unused;
    g_autofree char *name = g_match_info_fetch(match, 0);
    g_autofree char *path = g_canonicalize_filename(name, NULL);
    g_string_append(result, g_file_test(path, G_FILE_TEST_IS_REGULAR) ? path : name);
    return false;
}

/* The text of - and -e includes "x.h" from the current directory, but is compiled in another. */
static char *relocate_prelude(const char *prelude)
{
    g_autoptr(GRegex) include =
        g_regex_new("#\\s*include\\s*\"\\K[^\"/\\n][^\"\\n]*", G_REGEX_RAW, 0, NULL);
    return g_regex_replace_eval(include, prelude, -1, 0, 0, locate_include, NULL, NULL);
}

static int read_input(struct session *session, struct options *options, const ccs_target *target)
{
    const struct declarations *declarations = &session->declarations;
    const int status =
        read_declarations(&options->input, &options->target, target, &session->declarations);
    if (status != EXIT_OK)
        return status;
    if (!declarations->prelude) {
        complain("conform compiles its input, so it needs source and not a binary");
        return EXIT_REFUSED;
    }
    session->suite.tools.is_cxx = declarations->is_cxx;
    session->suite.tools.prelude = relocate_prelude(declarations->prelude);
    return EXIT_OK;
}

static int run_session(struct options *options, const ccs_target *target)
{
    /* The compiler needs the flags with which the input is read. */
    g_autoptr(GString) cc = g_string_new(options->cc);
    for (size_t i = 0; i < options->target.preprocessor.count; i++)
        append_word(cc, options->target.preprocessor.items[i]);
    struct session session = {.options = options,
                              .expectations = g_ptr_array_new_with_free_func(g_free),
                              .arena = arena_open(target),
                              .suite = {.tools = {.cc = cc->str,
                                                  .linker = options->linker,
                                                  .runner = options->runner,
                                                  .seconds = (unsigned)options->seconds,
                                                  .megabytes = (unsigned)options->megabytes},
                                        .jobs = (unsigned)options->jobs,
                                        .strict = options->strict}};
    int status = EXIT_OK;
    if (options->expected && !read_expectations(options->expected, session.expectations))
        status = EXIT_REFUSED;
    if (status == EXIT_OK && has_input(&options->input))
        status = read_input(&session, options, target);
    if (status == EXIT_OK)
        status = test_compiler(&session, target);

    for (size_t i = 0; i < session.count; i++)
        test_release(&session.tests[i]);
    for (size_t i = 0; i < session.refusal_count; i++)
        test_release(&session.refusals[i]);
    toolchain_release(&session.suite.tools);
    g_ptr_array_unref(session.expectations);
    arena_release(&session.arena);
    declarations_release(&session.declarations);
    return status;
}

int command_conform(int argc, char **argv)
{
    struct options options;
    ccs_target *target = NULL;
    int status = EXIT_OK;
    if (read_options(argc, argv, &options, &status))
        status = open_target(&options.target, &target);
    if (status == EXIT_OK && target)
        status = run_session(&options, target);
    ccs_target_free(target);
    options_release(&options);
    return status;
}
