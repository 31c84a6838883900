/* ccstate targets: the triples that the library knows. */
#include "commands.h"
#include "message.h"
#include "options/target.h"

int command_targets(int argc, char **argv)
{
    static const struct command_syntax syntax = {
        .name = "targets",
        .usage = "Usage: ccstate targets\n\nLists the targets that -t takes. See ccstate(1).\n"};
    int status;
    if (!parse_command_line(&syntax, NULL, argc, argv, &status))
        return status;
    printf("%-26s %-10s %-7s %s\n", "TRIPLE", "ABI", "ENDIAN", "COMPILER");
    const char *triple;
    for (size_t index = 0; (triple = ccs_known_triple(index)); index++) {
        ccs_target *target;
        status = open_target(&(struct target_options){.triple = triple}, &target);
        if (status != EXIT_OK)
            return status;
        const ccs_target_info *info = ccs_target_describe(target);
        printf("%-26s %-10s %-7s %s\n", triple, info->abi, info->big_endian ? "big" : "little",
               compiler_name(info->compiler));
        ccs_target_free(target);
    }
    puts("\nFlags choose further ABIs: -msoft-float on MIPS, -mabi= on RISC-V and -mavx on\n"
         "x86-64. Other spellings work too, such as aarch64-unknown-linux-gnu,\n"
         "arm64-apple-macos14 and thumbv7em-none-eabihf.");
    return EXIT_OK;
}
