#include "dwarf_input.h"

#include "functions.h"
#include "message.h"
#include "pointees.h"

#include <ar.h>
#include <string.h>

/* Reading a pipe would take its first bytes from the reader of source. */
static bool is_binary(const struct input_file *file)
{
    char magic[SARMAG] = "";
    FILE *stream = file->kind == INPUT_FILE && g_file_test(file->argument, G_FILE_TEST_IS_REGULAR)
                       ? fopen(file->argument, "rb")
                       : NULL;
    const bool found = stream && fread(magic, 1, sizeof magic, stream) >= SELFMAG &&
                       (memcmp(magic, ELFMAG, SELFMAG) == 0 || memcmp(magic, ARMAG, SARMAG) == 0);
    if (stream)
        fclose(stream);
    return found;
}

size_t count_binaries(const struct input_options *input)
{
    size_t count = 0;
    for (size_t i = 0; i < input->file_count; i++)
        count += is_binary(&input->files[i]);
    return count;
}

static void release_binary(void *binary)
{
    close_binary(binary);
}

/* The declarations point into it, so it stays open with the input. */
static const struct binary *load_binary(struct input_file *file)
{
    if (!file->contents) {
        file->contents = open_binary(file->argument);
        file->release_contents = release_binary;
    }
    return file->contents;
}

int choose_binary_target(struct input_options *input, struct target_options *options)
{
    if (count_binaries(input) < input->file_count)
        return usage_error(input->command, "ELF files and source cannot be read together");
    if (input->calls.count)
        return usage_error(input->command, "--call needs source, and the input is an ELF file");
    if (input->selection.folders.count && !input->follow_pointers && !input->keeps_undescribed)
        return usage_error(input->command, "--under needs source, and the input is an ELF file");
    if (options->cc || options->build_directory)
        return usage_error(input->command, "an ELF file names its own compiler: omit --cc and -p");
    const struct binary *binary = load_binary(&input->files[0]);
    if (!binary)
        return EXIT_REFUSED;
    const bool names_compiler = options->compiler_version;
    adopt_binary_options(binary, options);
    if (!names_compiler && options->compiler_version && is_producer_too_old(binary)) {
        complain("%s: its compiler, %s-%u, is older than any that is modelled; to read it as a "
                 "later version's, name that with --compiler",
                 binary->file->path, compiler_name(options->compiler), options->compiler_version);
        return EXIT_REFUSED;
    }
    return EXIT_OK;
}

static void append_unmatched(const struct word_list *patterns, struct declarations *declarations)
{
    const size_t count = declarations->count;
    for (size_t i = 0; i < patterns->count; i++) {
        size_t match = 0;
        while (match < count &&
               !matches_pattern(patterns->items[i], declarations->functions[match].name))
            match++;
        const struct c_function missing = {.name = patterns->items[i],
                                           .identifier = "",
                                           .file = "--function",
                                           .error = "no function of this name is defined"};
        if (match == count)
            declarations_append(declarations, &missing);
    }
}

int read_binaries(struct input_options *input, const struct target_options *options,
                  const ccs_target *target, struct declarations *declarations)
{
    declarations->origin = C_FROM_DWARF;
    for (size_t i = 0; i < input->file_count; i++) {
        const struct binary *binary = load_binary(&input->files[i]);
        if (!binary || !check_binary_target(binary, options, target))
            return EXIT_REFUSED;
        declarations->is_cxx |= binary->index.has_cxx;
        struct unit_targets targets = new_unit_targets(binary, options, target, declarations);
        const size_t undescribed =
            list_dwarf_functions(&targets, &input->selection, input->keeps_undescribed);
        if (input->follow_pointers)
            follow_dwarf_pointers(&targets, &input->selection.folders);
        unit_targets_release(&targets);
        if (undescribed && !input->was_read)
            complain("note: %s: DWARF does not describe %zu of its functions in C or C++",
                     binary->file->path, undescribed);
    }
    append_unmatched(&input->selection.patterns, declarations);
    if (!declarations->count && !input->was_read)
        complain("the input defines no global function; --all adds the local ones");
    return EXIT_OK;
}
