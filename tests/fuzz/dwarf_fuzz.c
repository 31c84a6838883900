/* The reader of ELF files. */
#include "input/dwarf/functions.h"
#include "input/dwarf/pointees.h"

#include <glib/gstdio.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void read_all(const struct binary *binary)
{
    struct target_options options = {.command = "explain"};
    ccs_target *target = NULL;
    adopt_binary_options(binary, &options);
    if (try_target(&options, options.flag_count, &target) == CCS_OK) {
        struct declarations declarations;
        declarations_init(&declarations, target);
        struct unit_targets targets = new_unit_targets(binary, &options, target, &declarations);
        list_dwarf_functions(&targets, &(struct selection){.all = true, .callbacks = true}, true);
        follow_dwarf_pointers(&targets, &(struct word_list){0});
        unit_targets_release(&targets);
        declarations_release(&declarations);
    }
    ccs_target_free(target);
    target_options_release(&options);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *path = NULL;
    const int descriptor = g_file_open_tmp(NULL, &path, NULL);
    g_assert(descriptor >= 0);
    struct binary *binary =
        write(descriptor, data, size) == (ssize_t)size ? open_binary(path) : NULL;
    if (binary)
        read_all(binary);
    close_binary(binary);
    close(descriptor);
    g_unlink(path);
    return 0;
}
