#include "commands.h"
#include "message.h"

#include <ccstate/base.h>

#include <errno.h>
#include <signal.h>
#include <string.h>

static const struct command {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *summary;
} commands[] = {
    {"explain", command_explain, "where each argument and result of a C function goes"},

    {"diff", command_diff, "which calls break between two releases, compilers or targets"},

    {"llvm", command_llvm, "LLVM IR that declares C functions as Clang does"},

    {"stub", command_stub, "assembly that calls a C function, or is called as one"},

    {"conform", command_conform, "test a C compiler's calling convention by running its code"},

    {"constant", command_constant, "the shortest ARM sequence for a 32-bit value"},

    {"shuffle", command_shuffle, "the shortest AArch64 sequence for a vector shuffle"},

    {"outline", command_outline, "shrink ARM assembly by sharing repeated sequences"},

    {"targets", command_targets, "the targets that -t takes"},
    {NULL, NULL, NULL},
};

static void print_help(FILE *stream)
{
    fputs("Usage: ccstate COMMAND [OPTION]...\n\nCommands:\n", stream);
    for (const struct command *command = commands; command->name; command++)
        fprintf(stream, "  %-9s %s\n", command->name, command->summary);
    fputs("\nExample:\n"
          "  ccstate explain -t arm64 -e 'double ldexp(double x, int n);'\n"
          "\n'ccstate COMMAND --help' lists a command's options; 'ccstate --version' gives the\n"
          "version. The manual is ccstate(1).\n",
          stream);
}

static int run(int argc, char **argv)
{
    if (argc < 2) {
        print_help(stderr);
        return EXIT_USAGE;
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0) {
        print_help(stdout);
        return EXIT_OK;
    }
    if (strcmp(argv[1], "--version") == 0) {
        printf("ccstate %s\n", ccs_version());
        return EXIT_OK;
    }
    if (strcmp(argv[1], "--list-options") == 0) {
        puts("--help\n--version");
        for (const struct command *command = commands; command->name; command++)
            puts(command->name);
        return EXIT_OK;
    }
    for (const struct command *command = commands; command->name; command++)
        if (strcmp(argv[1], command->name) == 0)
            return command->run(argc - 1, argv + 1);
    return usage_error("", "unknown command '%s'", argv[1]);
}

int main(int argc, char **argv)
{
    /* A closed pipe becomes a write error, reported below like a full disk. */
    signal(SIGPIPE, SIG_IGN);
    const int status = run(argc, argv);
    errno = 0;
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    complain("cannot write to standard output%s%s", errno ? ": " : "",
             errno ? strerror(errno) : "");
    return status == EXIT_OK ? EXIT_REFUSED : status;
}
