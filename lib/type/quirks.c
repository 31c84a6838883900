#include "type/quirks.h"

#include "base/compiler.h"

static uint64_t present_quirks(const ccs_target *target, const struct quirk *table, size_t count)
{
    const uint32_t version = target->info.compiler_version;
    uint64_t present = 0;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *range = follows_gcc(target) ? table[i].gcc : table[i].clang;
        present |= (uint64_t)(range[0] <= version && version <= range[1]) << i;
    }
    return present;
}

void ccs__choose_quirks(ccs_target *target, const struct quirk *table, size_t count)
{
    static const struct quirk common[] = {COMMON_QUIRKS(QUIRK_ROW)};
    target->quirks = present_quirks(target, common, COUNT_OF(common)) |
                     present_quirks(target, table, count) << FIRST_FAMILY_QUIRK;
}
