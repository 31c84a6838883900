#include "declarations.h"

#include "message.h"

enum { STRING_BLOCK_SIZE = 4096 };

void declarations_init(struct declarations *declarations, const ccs_target *target)
{
    *declarations = (struct declarations){
        .list = g_array_new(false, false, sizeof(struct c_function)),
        .blocks = g_ptr_array_new_with_free_func(g_free),
        .strings = g_string_chunk_new(STRING_BLOCK_SIZE),
    };
    if (ccs_types_new(target, NULL, &declarations->types) != CCS_OK)
        g_error("out of memory");
}

void declarations_release(struct declarations *declarations)
{
    if (declarations->list) {
        ccs_types_free(declarations->types);
        g_array_unref(declarations->list);
        g_ptr_array_unref(declarations->blocks);
        g_string_chunk_free(declarations->strings);
    }
    *declarations = (struct declarations){0};
}

void declarations_append(struct declarations *declarations, const struct c_function *function)
{
    g_array_append_vals(declarations->list, function, 1);
    declarations->functions = &g_array_index(declarations->list, struct c_function, 0);
    declarations->count = declarations->list->len;
}

void *declarations_keep(struct declarations *declarations, void *block)
{
    g_ptr_array_add(declarations->blocks, block);
    return block;
}

/* Zeroed, and never NULL. */
void *declarations_allocate(struct declarations *declarations, size_t count, size_t size)
{
    return declarations_keep(declarations, g_malloc0_n(MAX(count, 1), size));
}

const char *declarations_intern(struct declarations *declarations, const char *text)
{
    return g_string_chunk_insert_const(declarations->strings, text);
}

const char *declarations_format(struct declarations *declarations, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return declarations_keep(declarations, text);
}

char *stub_name(const struct c_function *function)
{
    return function->call ? g_strdup_printf("%s_%u", function->identifier, function->call_number)
                          : g_strdup(function->identifier);
}

void complain_about(const struct c_function *function, const char *message)
{
    const char *subject = function->call ? function->call : function->name;
    if (function->line)
        complain("%s:%u: %s: %s", function->file, function->line, subject, message);
    else
        complain("%s: %s: %s", function->file, subject, message);
}
