#include "family.h"

#include "message.h"

#include <stdlib.h>
#include <string.h>

extern const struct target_family aarch64_family, arm_family, mips_family, riscv_family,
    x86_64_family;

static const struct target_family *const families[] = {&aarch64_family, &arm_family, &mips_family,
                                                       &riscv_family, &x86_64_family};

const struct target_family *family_at(size_t index)
{
    return index < sizeof families / sizeof *families ? families[index] : NULL;
}

const struct target_family *family_of(const ccs_target *target)
{
    const char *name = ccs_target_describe(target)->family;
    for (size_t i = 0; family_at(i); i++)
        if (strcmp(families[i]->name, name) == 0)
            return families[i];
    complain("this command was built without support for %s", name);
    exit(EXIT_REFUSED);
}

struct register_byte overlaid_byte(const ccs_target *target, struct register_byte byte)
{
    const struct target_family *family = family_of(target);
    return family->overlay ? family->overlay(byte, ccs_target_describe(target)->big_endian) : byte;
}
