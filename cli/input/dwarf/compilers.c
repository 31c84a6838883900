#include "compilers.h"

#include "message.h"
#include "producer.h"
#include "targets/family.h"

static GPtrArray *main_flags(const struct binary *binary)
{
    GPtrArray *flags = g_ptr_array_copy(binary->flags, NULL, NULL);
    ccs_target *target = NULL;
    make_producer_target(binary->triple, binary->index.main_producer, flags, &target);
    ccs_target_free(target);
    return flags;
}

static bool is_of_family(const char *triple, const struct elf_family *family)
{
    ccs_target *target = NULL;
    const bool found =
        ccs_target_new(triple, NULL, &target) == CCS_OK && family_of(target)->elf == family;
    ccs_target_free(target);
    return found;
}

void adopt_binary_options(const struct binary *binary, struct target_options *options)
{
    const struct producer producer = read_producer(binary->index.main_producer);
    if (!options->triple)
        options->triple = binary->triple;
    if (options->compiler == CCS_COMPILER_DEFAULT)
        options->compiler = producer.compiler;
    if (options->compiler == producer.compiler && !options->compiler_version)
        options->compiler_version = producer.version;

    /* The flags mean nothing to another family, which check_binary_target refuses. */
    if (!is_of_family(options->triple, binary->family))
        return;

    /* The user's flags come last, and so win. */
    g_autoptr(GPtrArray) flags = main_flags(binary);
    for (size_t i = 0; i < options->flag_count; i++)
        g_ptr_array_add(flags, (char *)options->flags[i]);
    options->flag_count = 0;
    for (guint i = 0; i < flags->len; i++)
        add_target_flag(options, flags->pdata[i]);
}

bool check_binary_target(const struct binary *binary, const struct target_options *options,
                         const ccs_target *target)
{
    ccs_target *own = NULL;
    g_autoptr(GPtrArray) flags = main_flags(binary);
    const char *producer = is_producer_too_old(binary) ? "" : binary->index.main_producer;
    const ccs_status status = make_producer_target(binary->triple, producer, flags, &own);
    const ccs_target_info *asked = ccs_target_describe(target);
    const ccs_target_info *info = own ? ccs_target_describe(own) : NULL;
    const bool agrees =
        info && g_str_equal(info->family, asked->family) && g_str_equal(info->abi, asked->abi) &&
        info->big_endian == asked->big_endian && info->hard_float == asked->hard_float;
    if (status != CCS_OK)
        complain("%s: %s: %s", binary->file->path, binary->triple, ccs_status_message(status));
    else if (!agrees)
        complain("%s: it is built for %s, which is another ABI than that of %s and the flags given",
                 binary->file->path, binary->triple, options->triple);
    ccs_target_free(own);
    return agrees;
}

static char *spell_options(ccs_compiler compiler, uint32_t version, const char *const *flags,
                           size_t count)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "--compiler %s-%u", compiler_name(compiler), version);
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(text, " %s", flags[i]);
    return g_string_free(text, false);
}

static void free_unit_target(void *data)
{
    struct unit_target *target = data;
    if (!target->error)
        dwarf_converter_release(&target->converter);
    declarations_release(&target->own_storage);
    ccs_target_free(target->own_target);
    g_free(target->options);
    g_free(target->error);
    g_free(target);
}

static void free_list(void *list)
{
    g_ptr_array_unref(list);
}

struct unit_targets new_unit_targets(const struct binary *binary,
                                     const struct target_options *options, const ccs_target *target,
                                     struct declarations *declarations)
{
    const struct unit_targets targets = {
        binary, options, g_new0(struct unit_target, 1),
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_unit_target),
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_list)};
    targets.reported->options = spell_options(options->compiler, options->compiler_version,
                                              options->flags, options->flag_count);
    targets.reported->converter = new_dwarf_converter(&binary->index, target, declarations);
    g_hash_table_insert(targets.by_options, targets.reported->options, targets.reported);
    return targets;
}

void unit_targets_release(struct unit_targets *targets)
{
    g_hash_table_unref(targets->by_producer);
    g_hash_table_unref(targets->by_options);
}

static struct unit_target *find_target(struct unit_targets *targets, const char *text,
                                       GPtrArray *flags)
{
    const struct producer producer = read_producer(text);
    struct unit_target *made = g_new0(struct unit_target, 1);
    const ccs_status status =
        make_producer_target(targets->options->triple, text, flags, &made->own_target);
    made->options = spell_options(producer.compiler, producer.version,
                                  (const char *const *)flags->pdata, flags->len);
    if (status == CCS_OK) {
        declarations_init(&made->own_storage, made->own_target);
        made->converter =
            new_dwarf_converter(&targets->binary->index, made->own_target, &made->own_storage);
    } else {
        made->error = g_strdup_printf("it was compiled as with '%s': %s", made->options,
                                      ccs_status_message(status));
    }
    struct unit_target *known = g_hash_table_lookup(targets->by_options, made->options);
    if (known)
        free_unit_target(made);
    else
        g_hash_table_insert(targets->by_options, made->options, made);
    return known ? known : made;
}

static bool is_modelled(const char *triple, ccs_compiler compiler, uint32_t version)
{
    const ccs_target_options options = {compiler, .compiler_version = version};
    ccs_target *target = NULL;
    const bool found = ccs_target_new(triple, &options, &target) == CCS_OK;
    ccs_target_free(target);
    return found;
}

bool is_producer_too_old(const struct binary *binary)
{
    const struct producer producer = read_producer(binary->index.main_producer);
    return is_modelled(binary->triple, producer.compiler, 0) &&
           !is_modelled(binary->triple, producer.compiler, producer.version);
}

/* The user has named a version in place of one that the library lacks. */
static bool is_overridden(const struct binary *binary, const struct producer *producer)
{
    return producer->version == read_producer(binary->index.main_producer).version &&
           is_producer_too_old(binary);
}

const GPtrArray *targets_of_unit(struct unit_targets *targets, const struct unit *unit)
{
    const char *text = unit ? unit->producer : "";
    GPtrArray *list = g_hash_table_lookup(targets->by_producer, text);
    if (list)
        return list;
    g_hash_table_insert(targets->by_producer, (char *)text, list = g_ptr_array_new());
    const struct producer producer = read_producer(text);
    if (producer.compiler == CCS_COMPILER_DEFAULT || is_overridden(targets->binary, &producer)) {
        g_ptr_array_add(list, targets->reported);
        return list;
    }
    /* Where a unit records no flags, the user's stand for them. */
    const struct binary *binary = targets->binary;
    g_autoptr(GPtrArray) adopted = main_flags(binary);
    g_autoptr(GPtrArray) flags = g_ptr_array_copy(binary->flags, NULL, NULL);
    for (size_t i = adopted->len; i < targets->options->flag_count && !producer.records_flags; i++)
        g_ptr_array_add(flags, (char *)targets->options->flags[i]);
    const bool is_open = !producer.records_flags && flags->len == binary->flags->len;
    g_ptr_array_add(list, find_target(targets, text, flags));
    for (const char *const *flag = binary->family->unrecorded_flags; is_open && flag && *flag;
         flag++) {
        g_ptr_array_set_size(flags, (gint)binary->flags->len);
        g_ptr_array_add(flags, (char *)*flag);
        g_ptr_array_add(list, find_target(targets, text, flags));
    }
    return list;
}
