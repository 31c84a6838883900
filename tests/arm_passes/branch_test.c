/* Inserting, analysing, removing and reversing branches. machine.sh runs them. */
#include "ranges.h"
#include "room.h"

/* A function's first bytes, so that a bl can jump backward within it. */
enum { PROLOGUE = 8 };

static bool same_meaning(ccs_arm_branch first, const ccs_arm_branch *second)
{
    if (first.kind == CCS_ARM_BRANCH_JUMP || second->kind == CCS_ARM_BRANCH_JUMP)
        return first.kind == second->kind && first.taken.offset == second->taken.offset;
    if (first.condition != second->condition && ccs_arm_reverse_branch(&first) != CCS_OK)
        return false;
    return first.condition == second->condition && first.taken.offset == second->taken.offset &&
           first.otherwise.offset == second->otherwise.offset &&
           (first.condition < CCS_ARM_REGISTER_ZERO || first.tested == second->tested);
}

static bool leaves_the_function(const ccs_arm_branch *branch)
{
    return branch->taken.offset <= 0 ||
           (branch->kind == CCS_ARM_BRANCH_TWO_WAY && branch->otherwise.offset <= 0);
}

/* Inserts the branch after a prologue, and takes it out again. */
static bool round_trips(const ccs_arm_subtarget *subtarget, ccs_arm_branch branch)
{
    const unsigned size = shortest_size(subtarget, &branch);
    struct snippet snippet = {.text = "prologue\n"};
    ccs_code code = {.bytes = snippet.bytes,
                     .bytes_capacity = sizeof snippet.bytes,
                     .bytes_size = PROLOGUE,
                     .text = snippet.text,
                     .text_capacity = sizeof snippet.text,
                     .text_size = strlen(snippet.text)};
    branch.taken.offset += PROLOGUE;
    branch.otherwise.offset += PROLOGUE;
    const ccs_status status = ccs_arm_insert_branch(subtarget, &branch, &code);
    if (size == UNREACHABLE)
        return status == CCS_ERR_OUT_OF_RANGE && code.bytes_size == PROLOGUE;
    if (status != CCS_OK || branch.size != size || code.bytes_size != PROLOGUE + size)
        return false;
    if (strstr(snippet.text, "bl ") && leaves_the_function(&branch))
        return true; /* that reads back as a call */

    if (branch.kind == CCS_ARM_BRANCH_CONDITIONAL)
        branch.otherwise.offset = PROLOGUE + size;
    ccs_arm_branch removed;
    return ccs_arm_remove_branch(subtarget, 64 << 20, 0, &removed, &code) == CCS_OK &&
           same_meaning(removed, &branch) && removed.size == size &&
           removed.instructions == branch.instructions && code.bytes_size == PROLOGUE &&
           strcmp(snippet.text, "prologue\n") == 0;
}

START_TEST(each_branch_is_the_shortest_and_reads_back)
{
    static const enum core_id ids[] = {ARM_V5, THUMB_V5, THUMB_V7A, V6M, V8M_BASE};
    for (unsigned n = 0; n < COUNT_OF(ids) * EDGE_COUNT * EDGE_COUNT; n++) {
        ccs_arm_subtarget subtarget = *core(ids[n / EDGE_COUNT / EDGE_COUNT]);
        subtarget.flags = n % 7 % 2 ? CCS_ARM_BIG_ENDIAN : 0;
        ccs_arm_branch branch = {.condition = nth_condition(&subtarget, n + n / EDGE_COUNT),
                                 .tested = n % 8,
                                 .flags = CCS_ARM_BRANCH_LR_SAVED,
                                 .taken.offset =
                                     edge_distance(&subtarget, n / EDGE_COUNT % EDGE_COUNT),
                                 .otherwise.offset = edge_distance(&subtarget, n % EDGE_COUNT)};
        const unsigned first = n % EDGE_COUNT < 20 ? CCS_ARM_BRANCH_JUMP : CCS_ARM_BRANCH_TWO_WAY;
        for (unsigned kind = first; kind <= CCS_ARM_BRANCH_TWO_WAY; kind++) {
            branch.kind = (ccs_arm_branch_kind)kind;
            if (!round_trips(&subtarget, branch))
                ck_abort_msg("case %u, kind %u: to %lld or %lld", n, kind,
                             (long long)branch.taken.offset, (long long)branch.otherwise.offset);
        }
    }
}
END_TEST

START_TEST(forms_are_spelt_with_labels)
{
    static const struct {
        enum core_id core;
        ccs_arm_branch_kind kind;
        ccs_arm_condition condition;
        int32_t taken;
        unsigned instructions;
        const char *text;
    } rows[] = {
        {ARM_V7, CCS_ARM_BRANCH_NONE, CCS_ARM_EQ, 40, 0, ""},
        {ARM_V7, CCS_ARM_BRANCH_JUMP, CCS_ARM_EQ, 40, 1, "b yes\n"},
        {ARM_V7, CCS_ARM_BRANCH_CONDITIONAL, CCS_ARM_GT, 40, 1, "bgt yes\n"},
        {ARM_V7, CCS_ARM_BRANCH_TWO_WAY, CCS_ARM_GT, 40, 2, "bgt yes\nb no\n"},
        {V7M, CCS_ARM_BRANCH_CONDITIONAL, CCS_ARM_GT, 400, 1, "bgt.w yes\n"},
        {V7M, CCS_ARM_BRANCH_TWO_WAY, CCS_ARM_GT, 400, 2, "ble.n no\nb.n yes\n"},
        {V7M, CCS_ARM_BRANCH_CONDITIONAL, CCS_ARM_REGISTER_ZERO, -40, 2,
         "cbnz r0, 901f\nb.n yes\n901:\n"},
        {V6M, CCS_ARM_BRANCH_CONDITIONAL, CCS_ARM_GT, 4000, 2, "ble 901f\nbl yes\n901:\n"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        ccs_arm_branch branch = {.kind = rows[i].kind,
                                 .condition = rows[i].condition,
                                 .flags = CCS_ARM_BRANCH_LR_SAVED,
                                 .taken = {.offset = rows[i].taken, .label = "yes"},
                                 .otherwise = {.offset = 80, .label = "no"}};
        struct snippet snippet;
        ck_assert_ok(ccs_arm_insert_branch(core(rows[i].core), &branch, empty(&snippet)));
        ck_assert_str_eq(snippet.text, rows[i].text);
        ck_assert_uint_eq(branch.instructions, rows[i].instructions);
    }
}
END_TEST

START_TEST(a_far_thumb1_jump_needs_lr)
{
    ccs_arm_branch branch = {.kind = CCS_ARM_BRANCH_JUMP, .taken.offset = 4000};
    struct snippet snippet;
    ck_assert_int_eq(ccs_arm_insert_branch(core(V6M), &branch, empty(&snippet)),
                     CCS_ERR_NO_REGISTER);
    branch.flags = CCS_ARM_BRANCH_LR_SAVED;
    ck_assert_ok(ccs_arm_insert_branch(core(V6M), &branch, &snippet.code));

    ck_assert_ok(ccs_arm_analyze_branch(core(V6M), snippet.bytes, 4002, 0, 4, &branch));
    ck_assert(branch.kind == CCS_ARM_BRANCH_JUMP && branch.flags == CCS_ARM_BRANCH_LR_SAVED);
    ck_assert_ok(ccs_arm_analyze_branch(core(V6M), snippet.bytes, 4000, 0, 4, &branch));
    ck_assert_int_eq(branch.kind, CCS_ARM_BRANCH_NONE);
    ck_assert_ok(ccs_arm_analyze_branch(core(V7M), snippet.bytes, 4002, 0, 4, &branch));
    ck_assert_int_eq(branch.kind, CCS_ARM_BRANCH_NONE);
}
END_TEST

/* The bytes are from GNU as. */
static const struct {
    enum core_id core;
    ccs_arm_branch_kind kind;
    const char *hex;
} blocks[] = {
    {ARM_V7, CCS_ARM_BRANCH_OTHER, "1eff2fe1"},                 /* bx lr */
    {ARM_V7, CCS_ARM_BRANCH_OTHER, "1eff2f01feffffea"},         /* bxeq lr; b . */
    {ARM_V7, CCS_ARM_BRANCH_OTHER, "20ff2fe1"},                 /* bxj r0 */
    {ARM_V7, CCS_ARM_BRANCH_OTHER, "6e0060e1"},                 /* eret */
    {ARM_V7, CCS_ARM_BRANCH_OTHER, "000abdf8"},                 /* rfeia sp! */
    {ARM_V7, CCS_ARM_BRANCH_OTHER, "1080bde8"},                 /* pop {r4, pc} */
    {ARM_V7, CCS_ARM_BRANCH_OTHER, "04f09de4"},                 /* pop {pc} */
    {ARM_V7, CCS_ARM_BRANCH_OTHER, "00f19f97"},                 /* ldrls pc, [pc, r0, lsl #2] */
    {ARM_V7, CCS_ARM_BRANCH_OTHER, "00f18fe0"},                 /* add pc, pc, r0, lsl #2 */
    {ARM_V7, CCS_ARM_BRANCH_OTHER, "0ef0a0e1"},                 /* mov pc, lr */
    {ARM_V7, CCS_ARM_BRANCH_OTHER, "00f0a0e3"},                 /* mov pc, #0 */
    {ARM_V7, CCS_ARM_BRANCH_OTHER, "04f05ee2"},                 /* subs pc, lr, #4 */
    {ARM_V7, CCS_ARM_BRANCH_OTHER, "feffff0afeffff4afeffffea"}, /* beq .; bmi .; b . */
    {ARM_V7, CCS_ARM_BRANCH_OTHER, "feffffeafeffffea"},         /* b .; b . */
    {ARM_V7, CCS_ARM_BRANCH_OTHER, "feffff0a0100a0e1"},         /* beq .; mov r0, r1 */
    {ARM_V7, CCS_ARM_BRANCH_NONE, "feffffeb"},                  /* bl . */
    {ARM_V7, CCS_ARM_BRANCH_NONE, "33ff2fe1"},                  /* blx r3 */
    {ARM_V7, CCS_ARM_BRANCH_NONE, "fefffffa"},                  /* blx . */
    {ARM_V7, CCS_ARM_BRANCH_NONE, "00f020e3"},                  /* nop */
    {ARM_V7, CCS_ARM_BRANCH_NONE, "00f028e1"},                  /* msr apsr_nzcvq, r0 */
    {ARM_V7, CCS_ARM_BRANCH_NONE, "00f0d0f5"},                  /* pld [r0] */
    {ARM_V7, CCS_ARM_BRANCH_NONE, "10402de9"},                  /* push {r4, lr} */
    {ARM_V7, CCS_ARM_BRANCH_NONE, "04009fe5"},                  /* ldr r0, [pc, #4] */
    {ARM_V7, CCS_ARM_BRANCH_NONE, "11f210e7"},                  /* sdiv r0, r1, r2 */
    {ARM_V7, CCS_ARM_BRANCH_NONE, "11f250e7"},                  /* smmul r0, r1, r2 */
    {ARM_V7, CCS_ARM_BRANCH_NONE, "10faf1ee"},                  /* vmrs apsr_nzcv, fpscr */
    {ARM_V7, CCS_ARM_BRANCH_JUMP, "feffffebfeffffea"},          /* bl .; b . */
    {ARM_V7, CCS_ARM_BRANCH_TWO_WAY, "0000000afeffffea"},       /* beq .+8; b . */
    {THUMB_V7A, CCS_ARM_BRANCH_OTHER, "7047"},                  /* bx lr */
    {THUMB_V7A, CCS_ARM_BRANCH_OTHER, "8f46"},                  /* mov pc, r1 */
    {THUMB_V7A, CCS_ARM_BRANCH_OTHER, "8f44"},                  /* add pc, r1 */
    {THUMB_V7A, CCS_ARM_BRANCH_OTHER, "10bd"},                  /* pop {r4, pc} */
    {THUMB_V7A, CCS_ARM_BRANCH_OTHER, "bde80081"},              /* pop {r8, pc} */
    {THUMB_V7A, CCS_ARM_BRANCH_OTHER, "10e90280"},              /* ldmdb r0, {r1, pc} */
    {THUMB_V7A, CCS_ARM_BRANCH_OTHER, "5df804fb"},              /* ldr pc, [sp], #4 */
    {THUMB_V7A, CCS_ARM_BRANCH_OTHER, "d0f800f8"},              /* ldr pc, [r0, #2048] */
    {THUMB_V7A, CCS_ARM_BRANCH_OTHER, "dfe800f0"},              /* tbb [pc, r0] */
    {THUMB_V7A, CCS_ARM_BRANCH_OTHER, "dfe810f0"},              /* tbh [pc, r0, lsl #1] */
    {THUMB_V7A, CCS_ARM_BRANCH_OTHER, "def3048f"},              /* subs pc, lr, #4 */
    {THUMB_V7A, CCS_ARM_BRANCH_OTHER, "bde900c0"},              /* rfeia sp! */
    {THUMB_V7A, CCS_ARM_BRANCH_OTHER, "08bf7047fee7"},          /* it eq; bxeq lr; b . */
    {THUMB_V7A, CCS_ARM_BRANCH_OTHER, "04bf0846fee7"},          /* b . in an IT block */
    {THUMB_V7A, CCS_ARM_BRANCH_OTHER, "fed0fee7fee7fee7"},      /* beq .; b .; b .; b . */
    {THUMB_V7A, CCS_ARM_BRANCH_NONE, "fff7feff"},               /* bl . */
    {THUMB_V7A, CCS_ARM_BRANCH_NONE, "9847"},                   /* blx r3 */
    {THUMB_V7A, CCS_ARM_BRANCH_NONE, "00df"},                   /* svc #0 */
    {THUMB_V7A, CCS_ARM_BRANCH_NONE, "00de"},                   /* udf #0 */
    {THUMB_V7A, CCS_ARM_BRANCH_NONE, "aff30080"},               /* nop.w */
    {THUMB_V7A, CCS_ARM_BRANCH_NONE, "90f800f0"},               /* pld [r0] */
    {THUMB_V7A, CCS_ARM_BRANCH_NONE, "bde81040"},               /* pop {r4, lr} */
    {THUMB_V7A, CCS_ARM_BRANCH_NONE, "eff30080"},               /* mrs r0, apsr */
    {THUMB_V7A, CCS_ARM_BRANCH_NONE, "b0f1010f"},               /* cmp.w r0, #1 */
    {THUMB_V7A, CCS_ARM_BRANCH_NONE, "d0f800e0"},               /* ldr.w lr, [r0] */
    {THUMB_V7A, CCS_ARM_BRANCH_NONE, "d0f800d0"},               /* ldr.w sp, [r0] */
    {THUMB_V7A, CCS_ARM_BRANCH_JUMP, "0cbf08461046fee7"},       /* an IT block, then b . */
    {THUMB_V7A, CCS_ARM_BRANCH_CONDITIONAL, "00bffed0"},        /* nop; beq . */
    {THUMB_V7A, CCS_ARM_BRANCH_TWO_WAY, "10b1fee7"},            /* cbz r0, .+8; b . */
};

START_TEST(other_exits_are_told_from_plain_instructions)
{
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        unsigned char bytes[16];
        size_t size = 0;
        for (const char *hex = blocks[i].hex; *hex; hex += 2)
            bytes[size++] = (unsigned char)strtoul((char[]){hex[0], hex[1], '\0'}, NULL, 16);
        ccs_code code = {.bytes = bytes, .bytes_capacity = size, .bytes_size = size};
        ccs_arm_branch branch;
        ck_assert_ok(ccs_arm_remove_branch(core(blocks[i].core), size, 0, &branch, &code));
        ck_assert_msg(size && branch.kind == blocks[i].kind, "%s: %d", blocks[i].hex, branch.kind);
        const bool stays =
            branch.kind == CCS_ARM_BRANCH_NONE || branch.kind == CCS_ARM_BRANCH_OTHER;
        ck_assert_int_eq(code.bytes_size == size, stays);
    }
}
END_TEST

START_TEST(reversal_gives_the_opposite_condition)
{
    static const ccs_arm_condition opposites[][2] = {
        {CCS_ARM_EQ, CCS_ARM_NE}, {CCS_ARM_CC, CCS_ARM_CS},
        {CCS_ARM_MI, CCS_ARM_PL}, {CCS_ARM_VC, CCS_ARM_VS},
        {CCS_ARM_HI, CCS_ARM_LS}, {CCS_ARM_LT, CCS_ARM_GE},
        {CCS_ARM_GT, CCS_ARM_LE}, {CCS_ARM_REGISTER_ZERO, CCS_ARM_REGISTER_NONZERO}};
    for (size_t i = 0; i < COUNT_OF(opposites); i++) {
        ccs_arm_branch branch = {.kind = CCS_ARM_BRANCH_CONDITIONAL,
                                 .condition = opposites[i][0],
                                 .taken.block = 1,
                                 .otherwise.block = 2};
        ck_assert_ok(ccs_arm_reverse_branch(&branch));
        ck_assert_int_eq(branch.condition, opposites[i][1]);
        ck_assert(branch.taken.block == 2 && branch.otherwise.block == 1);
    }
    ck_assert_int_eq(ccs_arm_reverse_branch(&(ccs_arm_branch){.kind = CCS_ARM_BRANCH_JUMP}),
                     CCS_ERR_INVALID);
    ck_assert_int_eq(ccs_arm_reverse_branch(NULL), CCS_ERR_INVALID);
}
END_TEST

START_TEST(bad_branches_are_refused)
{
    const ccs_arm_branch_kind jump = CCS_ARM_BRANCH_JUMP, test = CCS_ARM_BRANCH_CONDITIONAL;
    struct {
        enum core_id core;
        ccs_status status;
        ccs_arm_branch branch;
    } rows[] = {
        {V7M, CCS_ERR_INVALID, {.kind = (ccs_arm_branch_kind)9}},
        {V7M, CCS_ERR_INVALID, {.kind = jump, .flags = 2}},
        {V7M, CCS_ERR_INVALID, {.kind = jump, .taken.offset = 1}},
        {ARM_V7, CCS_ERR_INVALID, {.kind = jump, .taken.offset = 2}},
        {V7M, CCS_ERR_INVALID, {.kind = jump, .taken.label = "a; bkpt"}},
        {V7M, CCS_ERR_INVALID, {.kind = test, .condition = (ccs_arm_condition)14}},
        {V7M, CCS_ERR_INVALID, {.kind = test, .condition = CCS_ARM_REGISTER_ZERO, .tested = 8}},
        {V6M, CCS_ERR_NO_INSTRUCTION, {.kind = test, .condition = CCS_ARM_REGISTER_ZERO}},
        {ARM_V7, CCS_ERR_NO_INSTRUCTION, {.kind = test, .condition = CCS_ARM_REGISTER_ZERO}},
        {V7M, CCS_ERR_OUT_OF_RANGE, {.kind = jump, .taken.offset = INT64_MIN}},
        {V7M, CCS_ERR_OUT_OF_RANGE, {.kind = jump, .size = 6}},
    };
    ccs_code code = {0};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        ck_assert_int_eq(ccs_arm_insert_branch(core(rows[i].core), &rows[i].branch, &code),
                         rows[i].status);
    ck_assert_uint_eq(code.bytes_size, 0);
}
END_TEST

START_TEST(bad_blocks_are_refused)
{
    unsigned char bytes[] = {0xfe, 0xe7, 0x00, 0xf0}; /* b ., then half of a bl */
    ccs_arm_branch branch;
    ck_assert_int_eq(ccs_arm_analyze_branch(core(V7M), bytes, 4, 0, 4, &branch), CCS_ERR_INVALID);
    ck_assert_int_eq(ccs_arm_analyze_branch(core(V7M), bytes, 4, 0, 1, &branch), CCS_ERR_INVALID);
    ck_assert_int_eq(ccs_arm_analyze_branch(core(V7M), bytes, 4, 2, 0, &branch), CCS_ERR_INVALID);
    ck_assert_ok(ccs_arm_analyze_branch(core(V7M), bytes, 0, 0, 2, &branch));
    ck_assert_int_eq(branch.kind, CCS_ARM_BRANCH_JUMP);
    ck_assert_int_eq(ccs_arm_analyze_branch(core(V7M), NULL, 4, 0, 2, &branch), CCS_ERR_INVALID);

    /* No block may end after its function, whether or not there are bytes to read. */
    static const size_t blocks[][3] = {{1, 0, 2}, {4, 0, 8}, {4, 8, 8}, {4, 4, SIZE_MAX - 3}};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
        ck_assert_int_eq(ccs_arm_analyze_branch(core(V7M), bytes, blocks[i][0], blocks[i][1],
                                                blocks[i][2], &branch),
                         CCS_ERR_INVALID);
    ccs_code jump = {.bytes = bytes, .bytes_capacity = 2, .bytes_size = 2};
    ck_assert_int_eq(ccs_arm_remove_branch(core(V7M), 8, 4, NULL, &jump), CCS_ERR_INVALID);
    ck_assert_ok(ccs_arm_remove_branch(core(V7M), 0, 0, NULL, &jump));
    ck_assert_uint_eq(jump.bytes_size, 0);

    /* In a function of unknown size every bl is a call, though this one lands in the code. */
    unsigned char call[] = {0xc0, 0x46, 0xff, 0xf7, 0xfe, 0xff}; /* nop; bl . */
    ccs_code calling = {.bytes = call, .bytes_capacity = 6, .bytes_size = 6};
    ck_assert_ok(ccs_arm_remove_branch(core(V6M), 0, 0, &branch, &calling));
    ck_assert_int_eq(branch.kind, CCS_ARM_BRANCH_NONE);
    ck_assert_ok(ccs_arm_remove_branch(core(V6M), 6, 0, &branch, &calling));
    ck_assert_int_eq(branch.kind, CCS_ARM_BRANCH_JUMP);

    ccs_code overflowed = {.bytes = bytes, .bytes_capacity = 1, .bytes_size = 2};
    ck_assert_int_eq(ccs_arm_remove_branch(core(V7M), 0, 0, NULL, &overflowed), CCS_ERR_INVALID);
    ccs_code without_line = {.bytes = bytes,
                             .bytes_capacity = 2,
                             .bytes_size = 2,
                             .text = (char[]){""},
                             .text_capacity = 1};
    ck_assert_int_eq(ccs_arm_remove_branch(core(V7M), 0, 0, NULL, &without_line), CCS_ERR_INVALID);
    ck_assert_uint_eq(without_line.bytes_size, 2);
}
END_TEST

static ccs_status longest_branch(ccs_code *code)
{
    ccs_arm_branch branch = {
        .kind = CCS_ARM_BRANCH_TWO_WAY, .taken.offset = 2 << 20, .otherwise.offset = 3 << 20};
    return ccs_arm_insert_branch(core(V7M), &branch, code);
}

START_TEST(small_buffers_are_reported)
{
    check_every_capacity(longest_branch);
}
END_TEST

RUN_TESTS("arm branches", each_branch_is_the_shortest_and_reads_back, forms_are_spelt_with_labels,
          a_far_thumb1_jump_needs_lr, other_exits_are_told_from_plain_instructions,
          reversal_gives_the_opposite_condition, bad_branches_are_refused, bad_blocks_are_refused,
          small_buffers_are_reported)
