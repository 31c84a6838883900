#include "options/help.h"

#include <glib.h>
#include <stdio.h>
#include <string.h>

enum { HELP_COLUMN = 24, LINE_WIDTH = 80 };

static void print_wrapped(const char *text, int column)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    for (char **word = words; *word; word++) {
        const bool is_first = word == words;
        if (is_first ? column + 2 > HELP_COLUMN : column + 1 + (int)strlen(*word) > LINE_WIDTH) {
            putchar('\n');
            column = 0;
        }
        column += printf("%*s%s", MAX(HELP_COLUMN - column, 1), "", *word);
    }
    putchar('\n');
}

static void print_row(const struct cli_option *option)
{
    g_auto(GStrv) names = g_strsplit(option->names, " ", -1);
    g_autofree char *joined = g_strjoinv(", ", names);
    const int column = option->label
                           ? printf("  %s", option->label)
                           : printf("  %s%s%s", joined, *joined && option->value ? " " : "",
                                    option->value ? option->value : "");
    print_wrapped(option->help, column);
}

void print_command_help(const struct command_syntax *syntax)
{
    fputs(syntax->usage, stdout);
    for (size_t i = 0; i < OPTION_GROUP_LIMIT && syntax->groups[i].options; i++) {
        if (syntax->groups[i].title)
            printf("\n%s:\n", syntax->groups[i].title);
        for (const struct cli_option *option = syntax->groups[i].options; option->names; option++)
            if (option->help)
                print_row(option);
    }
    if (syntax->footer)
        printf("\n%s", syntax->footer);
}

void print_option_names(const struct command_syntax *syntax)
{
    puts("--help");
    for (size_t i = 0; i < OPTION_GROUP_LIMIT && syntax->groups[i].options; i++) {
        for (const struct cli_option *option = syntax->groups[i].options; option->names; option++) {
            g_auto(GStrv) names = g_strsplit(option->names, " ", -1);
            for (char **name = names; option->help && *name; name++)
                if (!strpbrk(*name, "*?["))
                    printf("%s%s%s\n", *name, option->value ? " " : "",
                           option->value ? option->value : "");
        }
    }
}
