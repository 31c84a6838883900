/* Writes every kind of step as text, in steps.s, and as machine code, in steps.bin.
 *
 * Usage: encode_steps arm|thumb|v6m|signed little|big ("signed" is Thumb with BTI and signing)
 *        encode_steps arm|thumb b|bl DISTANCE         only that branch */
#include <ccstate/arm_outline.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROOM = 1 << 16 };

struct writer {
    ccs_arm_subtarget subtarget;
    ccs_code code;
    uint32_t block_flags;
    bool thumb;
};

/* Each has an offset of 0, and the encoding that GNU as gives it. */
static const struct stack_access {
    const char *text;
    uint32_t encoding;
    bool thumb;
    ccs_arm_stack_form form;
    uint32_t largest;
} accesses[] = {
    {"ldr r1, [sp]", 0xe59d1000, false, CCS_ARM_STACK_BYTES12, 4095},
    {"strb r9, [sp, #0]", 0xe5cd9000, false, CCS_ARM_STACK_BYTES12, 4095},
    {"ldrsh r1, [sp]", 0xe1dd10f0, false, CCS_ARM_STACK_SPLIT8, 255},
    {"strd r2, r3, [sp]", 0xe1cd20f0, false, CCS_ARM_STACK_SPLIT8, 255},
    {"add r1, sp, #0", 0xe28d1000, false, CCS_ARM_STACK_BYTES8, 255},
    {"vldr d1, [sp]", 0xed9d1b00, false, CCS_ARM_STACK_WORDS8, 1020},
    {"ldr r1, [sp]", 0x9900, true, CCS_ARM_STACK_WORDS8, 1020},
    {"add r1, sp, #0", 0xa900, true, CCS_ARM_STACK_WORDS8, 1020},
    {"str.w r9, [sp]", 0xf8cd9000, true, CCS_ARM_STACK_BYTES12, 4095},
    {"ldrsb r1, [sp]", 0xf99d1000, true, CCS_ARM_STACK_BYTES12, 4095},
    {"ldrd r2, r3, [sp]", 0xe9dd2300, true, CCS_ARM_STACK_WORDS8, 1020},
    {"vstr s1, [sp]", 0xedcd0a00, true, CCS_ARM_STACK_WORDS8, 1020},
};

static void emit(struct writer *writer, ccs_arm_outline_step step, int32_t distance)
{
    char label[16];
    snprintf(label, sizeof label, ".%+d", (int)distance);
    step.block_flags = writer->block_flags;
    const ccs_status status =
        ccs_arm_outline_emit(&writer->subtarget, &step, label, distance, &writer->code);
    if (status != CCS_OK) {
        fprintf(stderr, "step %d: %s\n", step.op, ccs_status_message(status));
        exit(1);
    }
}

static void emit_op(struct writer *writer, ccs_arm_outline_op op, uint32_t reg)
{
    emit(writer, (ccs_arm_outline_step){.op = op, .reg = reg}, 0);
}

static void emit_frames(struct writer *writer)
{
    const bool sign = writer->block_flags & CCS_ARM_BLOCK_SIGN;
    for (uint32_t reg = 0; reg < (writer->thumb && !sign ? 8 : 1); reg++) {
        emit_op(writer, CCS_ARM_STEP_BEGIN, 0);
        emit_op(writer, CCS_ARM_STEP_PUSH_LR, reg);
        emit_op(writer, CCS_ARM_STEP_POP_LR, reg);
        emit_op(writer, sign ? CCS_ARM_STEP_RETURN : CCS_ARM_STEP_POP_RETURN, reg);
        emit_op(writer, CCS_ARM_STEP_END, 0);
    }
}

static void emit_register_steps(struct writer *writer)
{
    for (uint32_t reg = 0; reg <= 12; reg++) {
        const ccs_arm_instruction call = {CCS_ARM_ROLE_CALL_REGISTER, .callee_register = reg};
        emit_op(writer, CCS_ARM_STEP_COPY_LR, reg);
        emit_op(writer, CCS_ARM_STEP_RESTORE_LR, reg);
        emit(writer, (ccs_arm_outline_step){CCS_ARM_STEP_CALL_AS_JUMP, .instruction = &call}, 0);
    }
    emit_op(writer, CCS_ARM_STEP_RETURN, 0);
}

/* Each bit of the offset, set and clear, up to both ends of the range. */
static void emit_branches(struct writer *writer)
{
    static const ccs_arm_outline_op ops[] = {CCS_ARM_STEP_CALL, CCS_ARM_STEP_JUMP,
                                             CCS_ARM_STEP_CALL_AS_JUMP};
    const ccs_arm_instruction call = {.role = CCS_ARM_ROLE_CALL};
    const int32_t unit = writer->thumb ? 2 : 4, ahead = 2 * unit;
    for (int32_t offset = unit; offset <= unit << 23; offset *= 2)
        for (size_t i = 0; i < sizeof ops / sizeof *ops; i++) {
            const ccs_arm_outline_step step = {ops[i], .instruction = &call};
            emit(writer, step, ahead - offset);
            emit(writer, step, ahead + offset - unit);
        }
}

static void emit_fixups(struct writer *writer, const struct stack_access *access)
{
    const ccs_arm_instruction instruction = {
        CCS_ARM_ROLE_PLAIN,           .size = access->encoding >> 16 ? 4 : 2,
        .encoding = access->encoding, .text = access->text,
        .stack_form = access->form,
    };
    ccs_arm_outline_step step = {CCS_ARM_STEP_KEEP, .instruction = &instruction};
    emit(writer, step, 0);
    for (step.shift = access->largest; step.shift; step.shift = step.shift / 8 * 4)
        emit(writer, step, 0);
}

/* The literal of a thunk is there with and without padding. */
static void emit_thumb1(struct writer *writer)
{
    const ccs_arm_instruction call = {.role = CCS_ARM_ROLE_CALL};
    for (uint32_t reg = 0; reg < 8; reg++) {
        emit(writer,
             (ccs_arm_outline_step){CCS_ARM_STEP_LOAD_CALLEE, .shift = 4 << reg, .reg = reg}, 0);
        const ccs_arm_outline_step jump = {CCS_ARM_STEP_CALL_AS_JUMP, .instruction = &call,
                                           .shift = reg % 2 * 2};
        /* In the text, `.` is the literal's address. */
        char label[16];
        snprintf(label, sizeof label, ".+%u", (unsigned)((64U << reg) - 2 - jump.shift));
        if (ccs_arm_outline_emit(&writer->subtarget, &jump, label, 64 << reg, &writer->code) !=
            CCS_OK)
            exit(1);
        writer->block_flags = reg % 2 ? CCS_ARM_BLOCK_CFI : CCS_ARM_BLOCK_EHABI;
        emit_op(writer, CCS_ARM_STEP_BEGIN, 0);
        emit_op(writer, CCS_ARM_STEP_PUSH_LR, reg);
        emit_op(writer, CCS_ARM_STEP_POP_RETURN, reg);
        emit(writer, (ccs_arm_outline_step){.op = CCS_ARM_STEP_JUMP}, -(4096 << reg));
        emit(writer, (ccs_arm_outline_step){CCS_ARM_STEP_JUMP, .is_short = 1}, 4 - (16 << reg));
        emit(writer, (ccs_arm_outline_step){CCS_ARM_STEP_JUMP, .is_short = 1}, 2 + (16 << reg));
        emit_op(writer, CCS_ARM_STEP_END, 0);
        writer->block_flags = 0;
    }
    emit_register_steps(writer);
}

static void emit_all(struct writer *writer)
{
    writer->block_flags |= CCS_ARM_BLOCK_CFI;
    emit_frames(writer);
    writer->block_flags ^= CCS_ARM_BLOCK_CFI | CCS_ARM_BLOCK_EHABI;
    emit_frames(writer);
    emit_register_steps(writer);
    emit_branches(writer);
    for (size_t i = 0; i < sizeof accesses / sizeof *accesses; i++)
        if (accesses[i].thumb == writer->thumb)
            emit_fixups(writer, &accesses[i]);
}

static bool write_file(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    const bool written = file && fwrite(bytes, 1, size, file) == size;
    return file && fclose(file) == 0 && written;
}

int main(int argc, char **argv)
{
    static unsigned char bytes[ROOM];
    static char text[ROOM];
    if (argc != 3 && argc != 4)
        return 2;
    struct writer writer = {
        .code = {.bytes = bytes, .bytes_capacity = ROOM, .text = text, .text_capacity = ROOM},
        .thumb = strcmp(argv[1], "arm") != 0,
    };
    writer.subtarget.isa = writer.thumb ? CCS_ARM_ISA_THUMB2 : CCS_ARM_ISA_ARM;
    writer.subtarget.arch = writer.thumb ? CCS_ARM_V8 : CCS_ARM_V5TE;
    if (strcmp(argv[1], "signed") == 0) {
        writer.subtarget.profile = CCS_ARM_PROFILE_M;
        writer.block_flags = CCS_ARM_BLOCK_BTI | CCS_ARM_BLOCK_SIGN;
    }
    if (strcmp(argv[1], "v6m") == 0)
        writer.subtarget = (ccs_arm_subtarget){
            .isa = CCS_ARM_ISA_THUMB1, .arch = CCS_ARM_V6, .profile = CCS_ARM_PROFILE_M};
    if (strcmp(argv[2], "big") == 0)
        writer.subtarget.flags = CCS_ARM_BIG_ENDIAN;
    const ccs_arm_outline_op op = strcmp(argv[2], "bl") ? CCS_ARM_STEP_JUMP : CCS_ARM_STEP_CALL;
    if (argc == 4)
        emit(&writer, (ccs_arm_outline_step){.op = op}, (int32_t)strtol(argv[3], NULL, 10));
    else if (writer.subtarget.isa == CCS_ARM_ISA_THUMB1)
        emit_thumb1(&writer);
    else
        emit_all(&writer);
    return !write_file("steps.s", text, writer.code.text_size) ||
           !write_file("steps.bin", bytes, writer.code.bytes_size);
}
