/* Analysing and removing the branch at the end of a block of machine code. */
#include "targets/arm/branch/form.h"

#include <string.h>

enum flow {
    FLOW_ON,   /* goes on to the next instruction, as a call does too */
    FLOW_JUMP, /* a direct branch without a condition */
    FLOW_TEST, /* a direct branch with one */
    FLOW_OTHER /* writes the PC in some other way */
};

struct instruction {
    enum flow flow;
    unsigned size;
    ccs_arm_condition condition;
    uint32_t tested;
    bool uses_lr;
    int64_t destination; /* from the PC, until the scan makes it an offset in the function */
};

struct encoding {
    uint32_t mask, bits;
};

static const struct encoding narrow_exits[] = {
    {0xff80, 0x4700}, /* bx */
    {0xfd87, 0x4487}, /* add pc and mov pc */
    {0xff00, 0xbd00}, /* pop with the PC */
};

static const struct encoding wide_exits[] = {
    {0xfe508000, 0xe8108000}, /* ldm with the PC, and rfe */
    {0xff70f000, 0xf850f000}, /* ldr pc */
    {0xfff0ffe0, 0xe8d0f000}, /* tbb and tbh */
    {0xffe0d000, 0xf3c08000}, /* bxj, eret and subs pc, lr */
};

static const struct encoding arm_exits[] = {
    {0x0ffffff0, 0x012fff10}, /* bx */
    {0x0ffffff0, 0x012fff20}, /* bxj */
    {0x0fffffff, 0x0160006e}, /* eret */
    {0x0e108000, 0x08108000}, /* ldm with the PC */
    {0x0e50f000, 0x0410f000}, /* ldr pc, with an immediate */
    {0x0e50f010, 0x0610f000}, /* ldr pc, with a register */
    {0x0f00f000, 0x0200f000}, /* arithmetic into the PC, with an immediate */
    {0x0f80f000, 0x0380f000}, {0x0f00f010, 0x0000f000}, /* and with a register */
    {0x0f80f010, 0x0180f000},
};

static const struct encoding arm_rfe = {0xfe50ffff, 0xf8100a00};

static enum flow flow_of(uint32_t bits, const struct encoding *exits, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if ((bits & exits[i].mask) == exits[i].bits)
            return FLOW_OTHER;
    return FLOW_ON;
}

/* A signed field of `width` bits that counts halfwords, in bytes. */
static int64_t halfwords(uint32_t field, unsigned width)
{
    const int64_t sign = INT64_C(1) << (width - 1);
    return 2 * (((field & (2 * sign - 1)) ^ sign) - sign);
}

static struct instruction direct(unsigned size, uint32_t condition, int64_t destination)
{
    if (condition == ARM_ALWAYS)
        return (struct instruction){.flow = FLOW_JUMP, .size = size, .destination = destination};
    return (struct instruction){.flow = FLOW_TEST,
                                .size = size,
                                .condition = (ccs_arm_condition)condition,
                                .destination = destination};
}

static struct instruction decode_arm(uint32_t bits)
{
    const uint32_t condition = bits >> 28;
    if (condition > ARM_ALWAYS)
        return (struct instruction){.flow = flow_of(bits, &arm_rfe, 1), .size = 4};
    if ((bits & 0x0f000000) == 0x0a000000)
        return direct(4, condition, 2 * halfwords(bits, 24));
    return (struct instruction){.flow = flow_of(bits, arm_exits, COUNT_OF(arm_exits)), .size = 4};
}

static struct instruction decode_narrow(uint32_t bits)
{
    if ((bits & 0xf800) == 0xe000)
        return direct(2, ARM_ALWAYS, halfwords(bits, 11));
    if ((bits & 0xf000) == 0xd000 && (bits >> 8 & 15) < ARM_ALWAYS)
        return direct(2, bits >> 8 & 15, halfwords(bits, 8));
    if ((bits & 0xf500) == 0xb100) {
        struct instruction cbz = direct(2, CCS_ARM_REGISTER_ZERO + (bits >> 11 & 1),
                                        (bits >> 3 & 0x40) | (bits >> 2 & 0x3e));
        cbz.tested = bits & 7;
        return cbz;
    }
    return (struct instruction){.flow = flow_of(bits, narrow_exits, COUNT_OF(narrow_exits)),
                                .size = 2};
}

static struct instruction decode_wide(uint32_t bits)
{
    const uint32_t sign = bits >> 26 & 1, j1 = bits >> 13 & 1, j2 = bits >> 11 & 1;
    if ((bits & 0xf8009000) == 0xf0009000) {
        const uint32_t top = sign << 2 | (j1 ^ sign ^ 1) << 1 | (j2 ^ sign ^ 1);
        struct instruction jump = direct(
            4, ARM_ALWAYS, halfwords(top << 21 | (bits >> 16 & 0x3ff) << 11 | (bits & 0x7ff), 24));
        jump.uses_lr = bits & 0x4000;
        return jump;
    }
    if ((bits & 0xf800d000) == 0xf0008000 && (bits >> 22 & 15) < ARM_ALWAYS) {
        const uint32_t top = sign << 2 | j2 << 1 | j1;
        return direct(4, bits >> 22 & 15,
                      halfwords(top << 17 | (bits >> 16 & 0x3f) << 11 | (bits & 0x7ff), 20));
    }
    return (struct instruction){.flow = flow_of(bits, wide_exits, COUNT_OF(wide_exits)), .size = 4};
}

struct scan {
    const ccs_arm_subtarget *subtarget;
    const unsigned char *function;
    size_t function_size;
    size_t at, end;
    unsigned predicated; /* instructions left in an IT block */
};

static uint32_t read_bits(const struct scan *scan, size_t at, unsigned size)
{
    const bool big_endian = arm_code_is_big_endian(scan->subtarget);
    uint32_t bits = 0;
    for (unsigned i = 0; i < size; i++)
        bits = bits << 8 | scan->function[at + (big_endian ? i : size - 1 - i)];
    return bits;
}

static bool is_far_jump(const struct scan *scan, int64_t destination)
{
    return !arm_has_thumb2_branches(scan->subtarget) && destination > 0 &&
           (uint64_t)destination < scan->function_size;
}

/* False if the block stops within the instruction. */
static bool next_instruction(struct scan *scan, struct instruction *next)
{
    const bool thumb = arm_is_thumb(scan->subtarget);
    const uint32_t first = read_bits(scan, scan->at, arm_instruction_align(scan->subtarget));
    if (!thumb)
        *next = decode_arm(first);
    else if (first < 0xe800)
        *next = decode_narrow(first);
    else if (scan->end - scan->at >= 4)
        *next = decode_wide(first << 16 | read_bits(scan, scan->at + 2, 2));
    else
        return false;

    next->destination += (int64_t)scan->at + arm_pc_bias(scan->subtarget);
    scan->at += next->size;
    if (next->uses_lr && !is_far_jump(scan, next->destination))
        next->flow = FLOW_ON;
    if (scan->predicated) {
        scan->predicated--;
        if (next->flow != FLOW_ON)
            next->flow = FLOW_OTHER;
    } else if (thumb && (first & 0xff00) == 0xbf00 && first & 15) {
        scan->predicated = 4 - lowest_bit(first & 15);
    }
    return true;
}

/* Reads back the forms that insertion writes. `legs` are the block's last instructions. */
static ccs_arm_branch interpret(const struct instruction *legs, unsigned count, int64_t end)
{
    static const ccs_arm_branch other = {.kind = CCS_ARM_BRANCH_OTHER};
    const bool tests = count && legs[0].flow == FLOW_TEST;
    ccs_arm_branch branch = {.instructions = count};
    for (unsigned i = 0; i < count; i++) {
        if (legs[i].flow != (i == 0 && tests ? FLOW_TEST : FLOW_JUMP))
            return other;
        branch.size += legs[i].size;
        branch.flags |= legs[i].uses_lr ? CCS_ARM_BRANCH_LR_SAVED : 0;
    }
    if (count == 0)
        return branch;

    const bool hops = tests && count > 1 && legs[0].size == 2 &&
                      legs[0].destination == end - (count == MAX_LEGS ? legs[2].size : 0);
    const struct instruction *ways = hops ? legs + 1 : legs;
    const unsigned way_count = hops ? count - 1 : count;
    if (way_count > (tests ? 2 : 1))
        return other;
    branch.taken.offset = ways[0].destination;
    if (!tests) {
        branch.kind = CCS_ARM_BRANCH_JUMP;
        return branch;
    }
    branch.kind = way_count == 2 ? CCS_ARM_BRANCH_TWO_WAY : CCS_ARM_BRANCH_CONDITIONAL;
    branch.otherwise.offset = way_count == 2 ? ways[1].destination : end;
    branch.condition = hops ? opposite_condition(legs[0].condition) : legs[0].condition;
    branch.tested = legs[0].tested;
    return branch;
}

static ccs_status analyze_block(const ccs_arm_subtarget *subtarget, const unsigned char *function,
                                size_t function_size, size_t start, size_t end,
                                ccs_arm_branch *branch)
{
    if (ccs__arm_check_subtarget(subtarget) != CCS_OK || !function || !branch || start > end ||
        (start | end) % arm_instruction_align(subtarget) != 0)
        return CCS_ERR_INVALID;

    /* Only a scan from the start can tell where Thumb instructions and IT blocks begin. All that
     * follows the block's first exit must belong to its branch. */
    struct scan scan = {subtarget, function, function_size, start, end, 0};
    struct instruction legs[MAX_LEGS];
    unsigned count = 0;
    while (scan.at < end) {
        struct instruction next;
        if (!next_instruction(&scan, &next))
            return CCS_ERR_INVALID;
        if (count == MAX_LEGS)
            legs[0].flow = FLOW_OTHER;
        else if (count || next.flow != FLOW_ON)
            legs[count++] = next;
    }
    *branch = interpret(legs, count, (int64_t)end);
    return CCS_OK;
}

ccs_status ccs_arm_analyze_branch(const ccs_arm_subtarget *subtarget, const unsigned char *function,
                                  size_t function_size, size_t start, size_t end,
                                  ccs_arm_branch *branch)
{
    if (function_size && end > function_size)
        return CCS_ERR_INVALID;
    return analyze_block(subtarget, function, function_size, start, end, branch);
}

/* Finds where the text ends without its last `count` instructions. */
static bool drop_lines(const ccs_code *code, unsigned count, size_t *size)
{
    static const char hop_line[] = HOP_LABEL ":\n";
    for (*size = code->text_size; count > 0;) {
        const size_t end = *size;
        if (end == 0)
            return false;
        do
            --*size;
        while (*size > 0 && code->text[*size - 1] != '\n');
        if (end - *size != strlen(hop_line) ||
            memcmp(code->text + *size, hop_line, end - *size) != 0)
            count--;
    }
    return true;
}

ccs_status ccs_arm_remove_branch(const ccs_arm_subtarget *subtarget, size_t function_size,
                                 size_t start, ccs_arm_branch *removed, ccs_code *code)
{
    if (!code_is_valid(code) || code->bytes_size > code->bytes_capacity ||
        (code->text && code->text_size >= code->text_capacity))
        return CCS_ERR_INVALID;
    ccs_arm_branch branch;
    const ccs_status status =
        analyze_block(subtarget, code->bytes, function_size, start, code->bytes_size, &branch);
    if (status != CCS_OK)
        return status;
    size_t text_size = code->text_size;
    if (code->text && !drop_lines(code, branch.instructions, &text_size))
        return CCS_ERR_INVALID;
    code->text_size = text_size;
    code->bytes_size -= branch.size;
    if (removed)
        *removed = branch;
    return ccs__code_finish(code);
}
