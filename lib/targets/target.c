/* From a triple and flags to a target. */
#include "base/memory.h"
#include "cc/split.h"
#include "targets/families.h"
#include "targets/options/triple.h"

#define DECLARE(name) extern const struct family ccs__##name##_family;
CCS_FAMILIES(DECLARE)

#define ADDRESS(name) &ccs__##name##_family,
static const struct family *const families[] = {CCS_FAMILIES(ADDRESS)};

static const struct versions {
    uint32_t oldest, usual, newest;
} versions[] = {[CCS_COMPILER_GCC] = {11, 12, 15}, [CCS_COMPILER_CLANG] = {14, 22, 22}};

static ccs_status configure(ccs_target *target, const char *text, const ccs_target_options *options)
{
    struct triple triple;
    ccs_status status = ccs__parse_triple(text, &triple);
    if (status != CCS_OK)
        return status;
    target->classify = ccs__classify;
    target->info.platform = triple.platform;
    target->info.compiler = options->compiler ? options->compiler : triple.compiler;
    const struct versions *known = &versions[target->info.compiler];
    const uint32_t version = options->compiler_version ? options->compiler_version : known->usual;
    target->info.compiler_version = version < known->newest ? version : known->newest;
    if (version < known->oldest)
        return CCS_ERR_UNMODELLED_ABI;
    status = CCS_ERR_UNKNOWN_TRIPLE;
    for (unsigned i = 0; i < COUNT_OF(families) && status == CCS_ERR_UNKNOWN_TRIPLE; i++) {
        target->family = families[i];
        target->family_index = i;
        status = families[i]->configure(target, &triple, options);
    }
    return status;
}

ccs_status ccs_target_new(const char *triple, const ccs_target_options *options,
                          ccs_target **target)
{
    const ccs_target_options chosen = options ? *options : (ccs_target_options){0};
    if (!target)
        return CCS_ERR_INVALID;
    *target = NULL;
    struct arena arena = {0};
    if (!triple || (unsigned)chosen.compiler > CCS_COMPILER_CLANG ||
        (chosen.compiler_flag_count && !chosen.compiler_flags) || USES_RESERVED(&chosen) ||
        (chosen.compiler_version && !chosen.compiler) ||
        ccs__allocator_init(&arena.allocator, chosen.allocator) != CCS_OK)
        return CCS_ERR_INVALID;
    ccs_target *made = ccs__arena_take(&arena, 1, sizeof *made);
    if (!made)
        return CCS_ERR_NO_MEMORY;
    made->arena = arena;
    ccs_status status = configure(made, triple, &chosen);
    if (status == CCS_OK)
        status = ccs__make_scalars(made);
    if (status == CCS_OK)
        *target = made;
    else
        ccs_target_free(made);
    return status;
}

void ccs_target_free(ccs_target *target)
{
    if (target)
        ccs__arena_free(&target->arena);
}

const ccs_target_info *ccs_target_describe(const ccs_target *target)
{
    return target ? &target->info : NULL;
}

const char *ccs_known_triple(size_t index)
{
    for (size_t i = 0; i < COUNT_OF(families); i++)
        for (const char *const *triple = families[i]->triples; *triple; triple++)
            if (index-- == 0)
                return *triple;
    return NULL;
}
