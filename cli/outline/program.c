#include "outline/program.h"

static void function_free(void *data)
{
    struct function *function = data;
    g_free(function->nodes);
    g_free(function->instructions);
    g_clear_pointer(&function->blocks, g_array_unref);
    g_free(function);
}

struct program *program_new(const char *file, const struct source *source,
                            const struct settings *settings, GStringChunk *texts)
{
    struct program *program = g_new(struct program, 1);
    *program = (struct program){
        .file = file,
        .settings = settings,
        .source = *source,
        .texts = texts,
        .symbols = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .sections = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
        .functions = g_ptr_array_new_with_free_func(function_free),
        .statement_sections = g_new0(struct section *, source->count),
        .cfi_sections = "",
        .is_position_independent = settings->position_independent,
    };
    return program;
}

void program_free(struct program *program)
{
    release_statements(&program->source);
    g_hash_table_unref(program->symbols);
    g_hash_table_unref(program->sections);
    g_ptr_array_unref(program->functions);
    g_free((void *)program->statement_sections);
    g_free(program);
}

const char *intern(const struct program *program, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_string_chunk_insert_const(program->texts, text);
}

struct symbol *lookup_symbol(const struct program *program, const char *name, size_t length)
{
    g_autofree char *key = g_strndup(name, length);
    return g_hash_table_lookup(program->symbols, key);
}

const struct symbol *find_symbol(const struct program *program, const char *name, size_t length)
{
    static const struct symbol unknown = {.name = ""};
    const struct symbol *symbol = lookup_symbol(program, name, length);
    return symbol ? symbol : &unknown;
}

struct symbol *add_symbol(struct program *program, const char *name, size_t length)
{
    struct symbol *symbol = lookup_symbol(program, name, length);
    if (!symbol) {
        char *key = g_strndup(name, length);
        symbol = g_new0(struct symbol, 1);
        symbol->name = key;
        g_hash_table_insert(program->symbols, key, symbol);
    }
    return symbol;
}
