#include "options/table.h"

#include "message.h"
#include "options/help.h"

#include <fnmatch.h>
#include <glib.h>
#include <inttypes.h>
#include <string.h>

char *set_true(void *field, const struct option_use *use)
{
    (void)use;
    *(bool *)field = true;
    return NULL;
}

char *set_text(void *field, const struct option_use *use)
{
    *(const char **)field = use->value;
    return NULL;
}

char *set_number(void *field, const struct option_use *use)
{
    const struct cli_option *option = use->option;
    guint64 number;
    if (!g_ascii_string_to_unsigned(use->value, 10, option->least, option->greatest, &number, NULL))
        return g_strdup_printf("%s takes a number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                               use->name, option->least, option->greatest, use->value);
    *(uint64_t *)field = number;
    return NULL;
}

char *add_text(void *field, const struct option_use *use)
{
    word_list_add(field, use->value);
    return NULL;
}

char *add_words(void *field, const struct option_use *use)
{
    for (size_t i = 0; i < use->word_count; i++)
        word_list_add(field, use->words[i]);
    return NULL;
}

struct parser {
    const struct command_syntax *syntax;
    void *settings;
    bool is_command_line;                               /* --help and @FILE have their meanings */
    void (*print)(const struct command_syntax *syntax); /* what was asked for in place of a run */
};

struct match {
    const struct option_group *group;
    struct option_use use;
    size_t strength; /* 0 for no match */
};

/* How many characters of `word` the name accounts for; one more if that is the whole word. */
static size_t match_name(const struct cli_option *option, const char *name, const char *word,
                         struct option_use *use)
{
    const size_t length = strcspn(name, "*?[");
    *use = (struct option_use){.option = option, .name = word};
    if (strncmp(word, name, length) != 0)
        return 0;
    if (name[length])
        return fnmatch(name, word, 0) == 0 ? length : 0;
    if (!word[length])
        return length + 1;
    const bool is_long = name[1] == '-';
    if (!option->value || strcmp(name, "--") == 0 ||
        (is_long ? word[length] != '=' : option->separate))
        return 0;
    use->name = intern_word(name);
    use->value = word + length + is_long;
    return length;
}

static struct match find_option(const struct command_syntax *syntax, const char *word)
{
    struct match best = {0};
    for (size_t i = 0; i < OPTION_GROUP_LIMIT && syntax->groups[i].options; i++) {
        for (const struct cli_option *option = syntax->groups[i].options; option->names; option++) {
            g_auto(GStrv) names = g_strsplit(option->names, " ", -1);
            for (char **name = names; *name; name++) {
                struct match match = {.group = &syntax->groups[i]};
                match.strength = match_name(option, *name, word, &match.use);
                if (match.strength > best.strength)
                    best = match;
            }
        }
    }
    return best;
}

static char *take(const struct parser *parser, const struct option_group *group,
                  const struct option_use *use)
{
    char *field = (char *)parser->settings + group->offset + use->option->offset;
    return use->option->take ? use->option->take(field, use) : NULL;
}

static char *take_and_tell(const struct parser *parser, const struct match *match)
{
    char *error = take(parser, match->group, &match->use);
    if (!error && parser->syntax->observe)
        parser->syntax->observe(parser->settings, &match->use);
    return error;
}

static char *take_operand(const struct parser *parser, const char *const *word)
{
    const struct option_group *groups = parser->syntax->groups;
    struct option_use use = {.name = OPERAND, .value = *word, .words = word, .word_count = 1};
    char *error = NULL;
    for (size_t i = 0; i < OPTION_GROUP_LIMIT && groups[i].options; i++) {
        for (const struct cli_option *row = groups[i].options; !error && row->names; row++) {
            if (!*row->names) {
                use.option = row;
                error = take(parser, &groups[i], &use);
            }
        }
    }
    if (!use.option)
        return g_strdup_printf("unexpected argument '%s'", *word);
    if (!error && parser->syntax->observe)
        parser->syntax->observe(parser->settings, &use);
    return error;
}

/* The words that follow `--`. */
static char *take_rest(const struct parser *parser, struct match match, const char *const *words)
{
    char *error = NULL;
    for (; !error && *words; words++) {
        match.use.value = *words;
        match.use.words = words;
        error = match.strength ? take_and_tell(parser, &match) : take_operand(parser, words);
    }
    return error;
}

static char *take_all(struct parser *parser, const struct word_list *words);

static char *take_response_file(struct parser *parser, const char *word)
{
    struct word_list words = {0};
    char *error = expand_response_file(word, NULL, &words);
    if (!error)
        error = take_all(parser, &words);
    word_list_release(&words);
    return error;
}

/* Takes the option or operand at `words`, and sets `*count` to the number of words in it. */
static char *take_next(struct parser *parser, const char *const *words, size_t *count)
{
    const char *word = words[0];
    *count = 1;
    if (parser->is_command_line) {
        if (word[0] == '@' && word[1])
            return take_response_file(parser, word);
        if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0)
            parser->print = print_command_help;
        if (strcmp(word, "--list-options") == 0)
            parser->print = print_option_names;
        if (parser->print)
            return NULL;
    }
    if (word[0] != '-' || !word[1] || g_ascii_isdigit(word[1]))
        return take_operand(parser, words);

    struct match match = find_option(parser->syntax, word);
    match.use.words = words;
    match.use.word_count = 1;
    if (strcmp(word, "--") == 0 && (!match.strength || match.use.option->value)) {
        *count = g_strv_length((char **)words);
        return take_rest(parser, match, words + 1);
    }
    if (!match.strength)
        return g_strdup_printf("unknown option '%s'", word);
    if (match.use.option->value && !match.use.value) {
        if (!words[1])
            return g_strdup_printf("%s needs a value", word);
        match.use.value = words[1];
        *count = match.use.word_count = 2;
    }
    return take_and_tell(parser, &match);
}

static char *take_all(struct parser *parser, const struct word_list *words)
{
    char *error = NULL;
    for (size_t i = 0, count; !error && !parser->print && i < words->count; i += count)
        error = take_next(parser, words->items + i, &count);
    return error;
}

char *parse_words(const struct command_syntax *syntax, void *settings,
                  const struct word_list *words)
{
    return take_all(&(struct parser){.syntax = syntax, .settings = settings}, words);
}

bool parse_command_line(const struct command_syntax *syntax, void *settings, int argc,
                        char *const *argv, int *status)
{
    struct parser parser = {.syntax = syntax, .settings = settings, .is_command_line = true};
    struct word_list words = {0};
    for (int i = 1; i < argc; i++)
        word_list_add(&words, argv[i]);
    g_autofree char *error = take_all(&parser, &words);
    word_list_release(&words);
    *status = error ? usage_error(syntax->name, "%s", error) : EXIT_OK;
    if (parser.print)
        parser.print(syntax);
    return !error && !parser.print;
}
