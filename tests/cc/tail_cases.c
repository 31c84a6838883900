/* tail_cases TARGET-OPTIONS: writes C functions that end in a call, each named for the library's
 * verdict on making that call a jump. */
#include <ccstate/tail_call.h>

#include "support/tool.h"

enum { MAX_ARGS = 16, MAX_PIECES = 64 };

/* A letter for each type; a list that ends in '.' is variadic. */
static const char letters[] = "vcCsiIldB";
static const char *const names[] = {"void",     "signed char", "unsigned char", "short",     "int",
                                    "unsigned", "long long",   "double",        "struct big"};
static const ccs_type *types[sizeof letters - 1];

static size_t index_of(char letter)
{
    return (size_t)(strchr(letters, letter) - letters);
}

struct function {
    ccs_call call;
    ccs_value args[MAX_ARGS];
    ccs_piece pieces[MAX_PIECES];
};

static void analyze(const ccs_target *target, const char *text, struct function *function)
{
    const ccs_type *args[MAX_ARGS];
    const size_t count = strcspn(text + 1, ".");
    for (size_t i = 0; i < count; i++)
        args[i] = types[index_of(text[i + 1])];
    const ccs_signature signature = {types[index_of(text[0])], args, count, count,
                                     .flags = text[count + 1] ? CCS_VARIADIC : 0};
    must(ccs_analyze(target, &signature, &function->call, function->args, function->pieces,
                     MAX_PIECES));
}

static void write_head(const char *text, const char *name, size_t number)
{
    printf("%s %s_%zu(", names[index_of(text[0])], name, number);
    for (size_t i = 1; text[i]; i++) {
        if (text[i] == '.')
            printf(", ...");
        else
            printf("%s%s a%zu", i > 1 ? ", " : "", names[index_of(text[i])], i);
    }
    putchar(')');
}

static void write_case(const ccs_target *target, const char *from, const char *to)
{
    static size_t number;
    struct function caller, callee;
    ccs_tail_verdict verdict;
    analyze(target, from, &caller);
    analyze(target, to, &callee);
    must(ccs_check_tail_call(target, &caller.call, &callee.call, 0, &verdict));

    write_head(to, "callee", ++number);
    printf("; /* %s to %s */\n", from, to);
    write_head(from, verdict.obstacle ? "refused" : "allowed", number);
    printf(" { %scallee_%zu(", from[0] == 'v' ? "" : "return ", number);
    for (size_t i = 1; to[i] && to[i] != '.'; i++)
        printf("%s%s", i > 1 ? ", " : "", to[i] == 'B' ? "big" : "1");
    puts("); }");
}

int main(int argc, char **argv)
{
    static const ccs_kind kinds[] = {CCS_VOID, CCS_SCHAR, CCS_UCHAR, CCS_SHORT,
                                     CCS_INT,  CCS_UINT,  CCS_LLONG, CCS_DOUBLE};
    static const char *const lists[] = {"ii", "iiiii",       "iiiiii", "iiiiiiiiii",
                                        "iB", "iiiiiiiiii.", "i.",     "dddddddddd"};
    static const char *const results[][2] = {{"vi", "ii"}, {"vi", "di"}, {"vi", "Bi"}, {"Bi", "Bi"},
                                             {"ii", "Ii"}, {"di", "di"}, {"ci", "ci"}, {"ci", "Ci"},
                                             {"si", "ci"}, {"li", "di"}, {"di", "ii"}};

    ccs_target *target = target_from_arguments(argc, argv, 1);
    ccs_types *set;
    must(ccs_types_new(target, NULL, &set));
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        types[i] = ccs_type_scalar(target, kinds[i]);
    const ccs_type *const member = types[index_of('l')];
    must(ccs_type_struct(set, (const ccs_type *[]){member, member, member}, 3,
                         &types[index_of('B')]));

    puts("extern struct big { long long a, b, c; } big;");
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) {
        for (size_t j = 0; j < sizeof lists / sizeof *lists; j++) {
            char from[MAX_ARGS], to[MAX_ARGS];
            snprintf(from, sizeof from, "i%s", lists[i]);
            snprintf(to, sizeof to, "i%s", lists[j]);
            write_case(target, from, to);
        }
    }
    for (size_t i = 0; i < sizeof results / sizeof *results; i++)
        write_case(target, results[i][0], results[i][1]);
    ccs_types_free(set);
    ccs_target_free(target);
    return EXIT_SUCCESS;
}
