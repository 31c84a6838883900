#include "constant/registers.h"

#include <glib.h>
#include <string.h>

static uint32_t register_bit(const char *name, size_t length)
{
    static const struct {
        const char *name;
        unsigned number;
    } registers[] = {{"r0", 0},   {"r1", 1},   {"r2", 2},   {"r3", 3},   {"r4", 4},
                     {"r5", 5},   {"r6", 6},   {"r7", 7},   {"r8", 8},   {"r9", 9},
                     {"r10", 10}, {"r11", 11}, {"r12", 12}, {"r14", 14}, {"sb", 9},
                     {"sl", 10},  {"fp", 11},  {"ip", 12},  {"lr", 14}};
    for (size_t i = 0; i < sizeof registers / sizeof *registers; i++)
        if (strlen(registers[i].name) == length &&
            !g_ascii_strncasecmp(name, registers[i].name, length))
            return 1U << registers[i].number;
    return 0;
}

const char *parse_arm_registers(const char *text, uint32_t *set)
{
    *set = 0;
    do {
        text += strspn(text, " ");
        const size_t length = strcspn(text, ", ");
        const uint32_t bit = register_bit(text, length);
        text += length + strspn(text + length, " ");
        if (!bit || (*text && *text != ','))
            return "the registers are r0 to r12 and lr";
        *set |= bit;
    } while (*text++);
    return NULL;
}
