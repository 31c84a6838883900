/* Runs each file named in Duktape, with print(text) and read(path). */
#include "duktape.h"

#include <stdio.h>

static duk_ret_t print(duk_context *context)
{
    puts(duk_to_string(context, 0));
    return 0;
}

static void push_file(duk_context *context, const char *path)
{
    static char text[1 << 19];
    FILE *file = fopen(path, "rb");
    if (!file)
        (void)duk_generic_error(context, "cannot open %s", path);
    duk_push_lstring(context, text, fread(text, 1, sizeof text, file));
    fclose(file);
}

static duk_ret_t read_file(duk_context *context)
{
    push_file(context, duk_require_string(context, 0));
    return 1;
}

int main(int argc, char **argv)
{
    duk_context *context = duk_create_heap_default();
    duk_push_c_function(context, print, 1);
    duk_put_global_string(context, "print");
    duk_push_c_function(context, read_file, 1);
    duk_put_global_string(context, "read");
    for (int i = 1; i < argc; i++) {
        push_file(context, argv[i]);
        if (duk_peval(context) != 0) {
            fprintf(stderr, "%s: %s\n", argv[i], duk_safe_to_stacktrace(context, -1));
            return 1;
        }
        duk_pop(context);
    }
    duk_destroy_heap(context);
    return 0;
}
