/* frame_facts CONVENTION TARGET-OPTIONS: prints a line for each register,
 *     NAME CLASS NUMBER DWARF SIZE ROLE PRESERVED USE
 * where USE is "chain", "link", "callee", "gp" or "-". */
#include <ccstate/frame.h>

#include "support/tool.h"

static bool is(ccs_reg first, ccs_reg second)
{
    return first.reg_class == second.reg_class && first.number == second.number;
}

static const char *role_of(const ccs_target *target, const ccs_frame *frame, ccs_reg reg)
{
    const int scratch = ccs_regset_overlaps(target, &frame->scratch, reg);
    const int saved = ccs_regset_overlaps(target, &frame->callee_saved, reg);
    const int off_limits = ccs_regset_overlaps(target, &frame->off_limits, reg);
    if (scratch + saved + off_limits > 1)
        return "several";
    return scratch ? "scratch" : saved ? "saved" : off_limits ? "off" : "absent";
}

static const char *use_of(const ccs_frame *frame, ccs_reg reg)
{
    return is(reg, frame->static_chain)     ? "chain"
           : is(reg, frame->link_register)  ? "link"
           : is(reg, frame->callee_address) ? "callee"
           : is(reg, frame->global_pointer) ? "gp"
                                            : "-";
}

int main(int argc, char **argv)
{
    ccs_target *target = target_from_arguments(argc, argv, 2);
    const ccs_convention convention = (ccs_convention)strtol(argv[1], NULL, 10);
    ccs_frame frame;
    must(ccs_frame_describe(target, convention, &frame));
    for (ccs_reg reg = {0}; ccs_reg_next(target, &reg);) {
        ccs_reg_info info;
        uint32_t preserved;
        must(ccs_reg_describe(target, reg, &info));
        must(ccs_preserved_size(target, convention, reg, &preserved));
        printf("%s %c %d %d %u %s %u %s\n", info.name, "-gfdvzpws"[reg.reg_class], reg.number,
               (int)info.dwarf, (unsigned)info.size, role_of(target, &frame, reg),
               (unsigned)preserved, use_of(&frame, reg));
    }
    ccs_target_free(target);
    return EXIT_SUCCESS;
}
