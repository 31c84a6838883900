#include "targets/arm/outline/emit.h"

#include "base/compiler.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>

/* The DWARF number of the return address's authentication code. */
enum { RA_AUTH_CODE = 143 };

struct emitter {
    const ccs_arm_subtarget *subtarget;
    const ccs_arm_outline_step *step;
    ccs_code *code;
    bool thumb;
};

ccs_status ccs__arm_outline_check(const ccs_arm_subtarget *subtarget, uint32_t block_flags)
{
    const uint32_t both_tables = CCS_ARM_BLOCK_EHABI | CCS_ARM_BLOCK_CANTUNWIND;
    const ccs_status status = ccs__arm_check_subtarget(subtarget);
    if (status != CCS_OK)
        return status;
    if (block_flags > ALL_BLOCK_FLAGS || (block_flags & both_tables) == both_tables)
        return CCS_ERR_INVALID;
    if (block_flags & PROTECTED_BLOCK &&
        (subtarget->profile != CCS_ARM_PROFILE_M || is_thumb1(subtarget)))
        return CCS_ERR_NO_INSTRUCTION;
    return CCS_OK;
}

static bool is_signed(const ccs_arm_outline_step *step)
{
    return step->block_flags & CCS_ARM_BLOCK_SIGN;
}

uint32_t ccs__arm_outline_step_size(const ccs_arm_subtarget *subtarget,
                                    const ccs_arm_outline_step *step)
{
    const uint32_t shortest = arm_is_thumb(subtarget) ? 2 : 4;
    if (step->is_short)
        return 2;
    switch (step->op) {
    case CCS_ARM_STEP_KEEP:
        return step->instruction->size;
    case CCS_ARM_STEP_CALL_AS_JUMP:
        return step->instruction->role == CCS_ARM_ROLE_CALL && !has_long_jump(subtarget)
                   ? 6 + step->shift
                   : step->instruction->size;
    case CCS_ARM_STEP_COPY_LR:
    case CCS_ARM_STEP_RESTORE_LR:
    case CCS_ARM_STEP_RETURN:
        return shortest;
    case CCS_ARM_STEP_PUSH_LR:
        return is_signed(step) ? 8 : step->reg || is_thumb1(subtarget) ? shortest : 4;
    case CCS_ARM_STEP_POP_RETURN:
        return is_signed(step) ? 8 : step->reg ? shortest : 4;
    case CCS_ARM_STEP_POP_LR:
        return is_signed(step) ? 8 : 4;
    case CCS_ARM_STEP_BEGIN:
        return step->block_flags & CCS_ARM_BLOCK_BTI ? 4 : 0;
    case CCS_ARM_STEP_END:
        return 0;
    default:
        return 4;
    }
}

bool ccs__arm_outline_offset_fits(const ccs_arm_instruction *instruction, uint32_t shift)
{
    const uint64_t offset = (uint64_t)instruction->stack_offset + shift;
    switch (instruction->stack_form) {
    case CCS_ARM_STACK_BYTES12:
        return offset <= 4095;
    case CCS_ARM_STACK_SPLIT8:
    case CCS_ARM_STACK_BYTES8:
        return offset <= 255;
    case CCS_ARM_STACK_WORDS8:
        return offset <= 1020 && offset % 4 == 0;
    default:
        return false;
    }
}

static uint32_t with_offset(const ccs_arm_instruction *instruction, uint32_t offset)
{
    const uint32_t bits = instruction->encoding;
    switch (instruction->stack_form) {
    case CCS_ARM_STACK_SPLIT8:
        return (bits & ~UINT32_C(0xf0f)) | (offset & 0xf0) << 4 | (offset & 0xf);
    case CCS_ARM_STACK_WORDS8:
        return (bits & ~UINT32_C(0xff)) | offset / 4;
    default:
        return (bits & ~UINT32_C(0xfff)) | offset;
    }
}

/* The offset ends the text, as in `ldr r0, [sp, #4]`, `ldr r0, [sp]` and `add r0, sp, #4`. */
static ccs_status print_with_offset(ccs_code *code, const char *text, uint32_t offset)
{
    const char *bracket = strrchr(text, '['), *comma = strrchr(text, ',');
    const char *cut = bracket ? bracket : comma;
    if (!cut || cut - text > INT_MAX)
        return CCS_ERR_INVALID;
    ccs__code_print(code, "%.*s%s, #%" PRIu32 "%s\n", (int)(cut - text), text, bracket ? "[sp" : "",
                    offset, bracket ? "]" : "");
    return CCS_OK;
}

static ccs_status emit_kept(const struct emitter *emitter)
{
    const ccs_arm_instruction *instruction = emitter->step->instruction;
    const uint32_t shift = emitter->step->shift, offset = instruction->stack_offset + shift;
    if ((instruction->size != 2 && instruction->size != 4) ||
        (emitter->code->text && !instruction->text))
        return CCS_ERR_INVALID;
    if (shift && !ccs__arm_outline_offset_fits(instruction, shift))
        return CCS_ERR_OUT_OF_RANGE;
    ccs__arm_put(emitter->code, emitter->subtarget,
                 shift ? with_offset(instruction, offset) : instruction->encoding,
                 instruction->size);
    if (!emitter->code->text)
        return CCS_OK;
    if (shift)
        return print_with_offset(emitter->code, instruction->text, offset);
    ccs__code_print(emitter->code, "%s\n", instruction->text);
    return CCS_OK;
}

static ccs_status emit_branch(const struct emitter *emitter, bool link, const char *label,
                              int32_t distance)
{
    const bool thumb = emitter->thumb;
    const int64_t offset = (int64_t)distance - (thumb ? 4 : 8);
    const bool old_thumb =
        !has_long_jump(emitter->subtarget) && emitter->subtarget->profile != CCS_ARM_PROFILE_M;
    const int64_t reach = old_thumb ? 1 << 22 : thumb ? 1 << 24 : 1 << 25;
    if (emitter->code->text && !label)
        return CCS_ERR_INVALID;
    if (offset < -reach || offset >= reach || offset % (thumb ? 2 : 4))
        return CCS_ERR_OUT_OF_RANGE;
    const uint32_t bits =
        thumb ? (link ? 0xf000d000 : 0xf0009000) | ccs__thumb_long_branch_bits((int32_t)offset)
              : (link ? 0xeb000000 : 0xea000000) | ((uint32_t)offset >> 2 & 0xffffff);
    const char *jump = thumb ? "b.w" : "b";
    ccs__arm_emit32(emitter->code, emitter->subtarget, bits, "%s %s", link ? "bl" : jump,
                    label ? label : "");
    return CCS_OK;
}

static ccs_status emit_short_jump(const struct emitter *emitter, const char *label,
                                  int32_t distance)
{
    const int64_t offset = (int64_t)distance - 4;
    if (emitter->code->text && !label)
        return CCS_ERR_INVALID;
    if (offset < -2048 || offset > 2046 || offset % 2)
        return CCS_ERR_OUT_OF_RANGE;
    ccs__arm_emit16(emitter->code, emitter->subtarget, 0xe000 | ((uint32_t)offset >> 1 & 0x7ff),
                    "b.n %s", label ? label : "");
    return CCS_OK;
}

static void emit_bx(const struct emitter *emitter, uint32_t reg)
{
    const char *name = ccs__arm_core_register_name(reg);
    if (emitter->thumb)
        ccs__arm_emit16(emitter->code, emitter->subtarget, 0x4700 | reg << 3, "bx %s", name);
    else
        ccs__arm_emit32(emitter->code, emitter->subtarget, 0xe12fff10 | reg, "bx %s", name);
}

static void emit_move(const struct emitter *emitter, uint32_t to, uint32_t from)
{
    const char *first = ccs__arm_core_register_name(to);
    const char *second = ccs__arm_core_register_name(from);
    if (emitter->thumb)
        ccs__arm_emit16(emitter->code, emitter->subtarget,
                        0x4600 | (to & 8) << 4 | from << 3 | (to & 7), "mov %s, %s", first, second);
    else
        ccs__arm_emit32(emitter->code, emitter->subtarget, 0xe1a00000 | to << 12 | from,
                        "mov %s, %s", first, second);
}

static void emit_word(const struct emitter *emitter, uint32_t bits, const char *text)
{
    ccs__arm_emit32(emitter->code, emitter->subtarget, bits, "%s", text);
}

static void emit_load_callee(const struct emitter *emitter)
{
    const ccs_arm_outline_step *step = emitter->step;
    ccs__arm_emit16(emitter->code, emitter->subtarget, 0x4800 | step->reg << 8 | step->shift / 4,
                    "ldr r%" PRIu32 ", [pc, #%" PRIu32 "]", step->reg, step->shift);
    emit_move(emitter, ARM_IP, step->reg);
}

/* The literal is the callee's distance from the PC. Adding it ignores the Thumb bit. */
static ccs_status emit_literal_jump(const struct emitter *emitter, const char *label,
                                    int32_t distance)
{
    const uint32_t padding = emitter->step->shift;
    if (emitter->code->text && !label)
        return CCS_ERR_INVALID;
    if (distance % 2)
        return CCS_ERR_OUT_OF_RANGE;
    ccs__arm_emit16(emitter->code, emitter->subtarget, 0x44e7, "add pc, r12");
    if (padding)
        emit_move(emitter, 8, 8);
    ccs__code_put(emitter->code, (uint32_t)distance - 4, 4,
                  arm_data_is_big_endian(emitter->subtarget));
    ccs__code_print(emitter->code, ".word %s-.%s\n", label ? label : "", padding ? "" : "-2");
    return CCS_OK;
}

/* Whether the step must describe what the function's own CFI has not taken care of. */
static bool describes(const ccs_arm_outline_step *step, uint32_t unless)
{
    return step->block_flags & CCS_ARM_BLOCK_CFI && !(step->instruction_flags & unless);
}

static void describe_push(const ccs_arm_outline_step *step, bool lr_on_top, ccs_code *code)
{
    if (step->block_flags & CCS_ARM_BLOCK_EHABI) {
        if (is_signed(step))
            ccs__code_print(code, ".save {lr}\n.save {ra_auth_code}\n");
        else if (step->reg)
            ccs__code_print(code, ".save {r%" PRIu32 ", lr}\n", step->reg);
        else if (lr_on_top)
            ccs__code_print(code, ".save {lr}\n.pad #4\n");
        else
            ccs__code_print(code, ".pad #4\n.save {lr}\n");
    }
    if (describes(step, CCS_ARM_INSTRUCTION_FRAME_POINTER))
        ccs__code_print(code, ".cfi_adjust_cfa_offset %d\n", SAVE_AREA);
    if (!describes(step, CCS_ARM_INSTRUCTION_LR_SPILLED))
        return;
    ccs__code_print(code, ".cfi_rel_offset lr, %d\n", lr_on_top ? 4 : 0);
    if (is_signed(step))
        ccs__code_print(code, ".cfi_rel_offset %d, 0\n", RA_AUTH_CODE);
}

static void emit_push(const struct emitter *emitter)
{
    const ccs_arm_outline_step *step = emitter->step;
    const bool narrow = step->reg || is_thumb1(emitter->subtarget);
    if (is_signed(step)) {
        emit_word(emitter, 0xf3af801d, "pac r12, lr, sp");
        emit_word(emitter, 0xe96dce02, "strd r12, lr, [sp, #-8]!");
    } else if (narrow) {
        ccs__arm_emit16(emitter->code, emitter->subtarget, 0xb500 | UINT32_C(1) << step->reg,
                        "push {r%" PRIu32 ", lr}", step->reg);
    } else {
        emit_word(emitter, emitter->thumb ? 0xf84ded08 : 0xe52de008, "str lr, [sp, #-8]!");
    }
    describe_push(step, narrow || is_signed(step), emitter->code);
}

static void emit_pop(const struct emitter *emitter)
{
    const ccs_arm_outline_step *step = emitter->step;
    if (is_signed(step))
        emit_word(emitter, 0xe8fdce02, "ldrd r12, lr, [sp], #8");
    else if (step->reg)
        ccs__arm_emit32(emitter->code, emitter->subtarget, 0xe8bd4000 | UINT32_C(1) << step->reg,
                        "pop.w {r%" PRIu32 ", lr}", step->reg);
    else
        emit_word(emitter, emitter->thumb ? 0xf85deb08 : 0xe49de008, "ldr lr, [sp], #8");
    if (describes(step, CCS_ARM_INSTRUCTION_FRAME_POINTER))
        ccs__code_print(emitter->code, ".cfi_adjust_cfa_offset -%d\n", SAVE_AREA);
    if (describes(step, CCS_ARM_INSTRUCTION_LR_SPILLED)) {
        ccs__code_print(emitter->code, ".cfi_restore lr\n");
        if (is_signed(step))
            ccs__code_print(emitter->code, ".cfi_restore %d\n", RA_AUTH_CODE);
    }
    if (is_signed(step))
        emit_word(emitter, 0xf3af802d, "aut r12, lr, sp");
}

static void emit_pop_return(const struct emitter *emitter)
{
    const uint32_t reg = emitter->step->reg;
    if (reg) {
        ccs__arm_emit16(emitter->code, emitter->subtarget, 0xbd00 | UINT32_C(1) << reg,
                        "pop {r%" PRIu32 ", pc}", reg);
    } else if (is_thumb1(emitter->subtarget)) {
        ccs__arm_emit16(emitter->code, emitter->subtarget, 0xb001, "add sp, #4");
        if (describes(emitter->step, 0))
            ccs__code_print(emitter->code, ".cfi_adjust_cfa_offset -4\n");
        ccs__arm_emit16(emitter->code, emitter->subtarget, 0xbd00, "pop {pc}");
    } else {
        emit_word(emitter, emitter->thumb ? 0xf85dfb08 : 0xe49df008, "ldr pc, [sp], #8");
    }
}

static void emit_begin(const struct emitter *emitter)
{
    const uint32_t flags = emitter->step->block_flags;
    if (flags & (CCS_ARM_BLOCK_EHABI | CCS_ARM_BLOCK_CANTUNWIND))
        ccs__code_print(emitter->code, ".fnstart\n");
    if (flags & CCS_ARM_BLOCK_CFI)
        ccs__code_print(emitter->code, ".cfi_startproc\n");
    if (flags & CCS_ARM_BLOCK_BTI) /* a veneer may arrive by an indirect branch */
        emit_word(emitter, 0xf3af800f, "bti");
}

static void emit_end(const struct emitter *emitter)
{
    const uint32_t flags = emitter->step->block_flags;
    if (flags & CCS_ARM_BLOCK_CFI)
        ccs__code_print(emitter->code, ".cfi_endproc\n");
    if (flags & CCS_ARM_BLOCK_CANTUNWIND)
        ccs__code_print(emitter->code, ".cantunwind\n");
    if (flags & (CCS_ARM_BLOCK_EHABI | CCS_ARM_BLOCK_CANTUNWIND))
        ccs__code_print(emitter->code, ".fnend\n");
}

static ccs_status emit_step(const struct emitter *emitter, const char *label, int32_t distance)
{
    const ccs_arm_outline_step *step = emitter->step;
    if (step->is_short)
        return emit_short_jump(emitter, label, distance);
    switch (step->op) {
    case CCS_ARM_STEP_KEEP:
        return emit_kept(emitter);
    case CCS_ARM_STEP_CALL:
    case CCS_ARM_STEP_JUMP:
        return emit_branch(emitter,
                           step->op == CCS_ARM_STEP_CALL || !has_long_jump(emitter->subtarget),
                           label, distance);
    case CCS_ARM_STEP_CALL_AS_JUMP:
        if (step->instruction->role == CCS_ARM_ROLE_CALL)
            return has_long_jump(emitter->subtarget) ? emit_branch(emitter, false, label, distance)
                                                     : emit_literal_jump(emitter, label, distance);
        emit_bx(emitter, step->instruction->callee_register);
        break;
    case CCS_ARM_STEP_COPY_LR:
        emit_move(emitter, step->reg, ARM_LR);
        if (describes(step, CCS_ARM_INSTRUCTION_LR_SPILLED))
            ccs__code_print(emitter->code, ".cfi_register lr, r%" PRIu32 "\n", step->reg);
        break;
    case CCS_ARM_STEP_RESTORE_LR:
        emit_move(emitter, ARM_LR, step->reg);
        if (describes(step, CCS_ARM_INSTRUCTION_LR_SPILLED))
            ccs__code_print(emitter->code, ".cfi_restore lr\n");
        break;
    case CCS_ARM_STEP_PUSH_LR:
        emit_push(emitter);
        break;
    case CCS_ARM_STEP_POP_LR:
        emit_pop(emitter);
        break;
    case CCS_ARM_STEP_POP_RETURN:
        emit_pop_return(emitter);
        break;
    case CCS_ARM_STEP_RETURN:
        emit_bx(emitter, ARM_LR);
        break;
    case CCS_ARM_STEP_BEGIN:
        emit_begin(emitter);
        break;
    case CCS_ARM_STEP_END:
        emit_end(emitter);
        break;
    case CCS_ARM_STEP_LOAD_CALLEE:
        emit_load_callee(emitter);
        break;
    }
    return CCS_OK;
}

static bool is_valid_step(const ccs_arm_subtarget *subtarget, const ccs_arm_outline_step *step)
{
    const bool thumb = arm_is_thumb(subtarget);
    const ccs_arm_instruction *instruction = step->instruction;
    if (USES_RESERVED(step) || (instruction && USES_RESERVED(instruction)))
        return false;
    if (step->is_short)
        return step->is_short == 1 && thumb &&
               (step->op == CCS_ARM_STEP_JUMP || step->op == CCS_ARM_STEP_CALL_AS_JUMP);
    switch (step->op) {
    case CCS_ARM_STEP_KEEP:
        return instruction != NULL;
    case CCS_ARM_STEP_CALL_AS_JUMP:
        if (instruction && instruction->role == CCS_ARM_ROLE_CALL)
            return has_long_jump(subtarget) ||
                   (jumps_by_literal(subtarget) && (!step->shift || step->shift == 2));
        return instruction && instruction->role == CCS_ARM_ROLE_CALL_REGISTER &&
               instruction->callee_register < ARM_SP;
    case CCS_ARM_STEP_LOAD_CALLEE:
        return jumps_by_literal(subtarget) && step->reg < 8 && step->shift <= 1020 &&
               step->shift % 4 == 0;
    case CCS_ARM_STEP_COPY_LR:
    case CCS_ARM_STEP_RESTORE_LR:
        return step->reg < ARM_SP;
    case CCS_ARM_STEP_PUSH_LR:
    case CCS_ARM_STEP_POP_LR:
        if (step->op == CCS_ARM_STEP_POP_LR && is_thumb1(subtarget))
            return false;
        return !step->reg || (thumb && step->reg < 8 && !is_signed(step));
    case CCS_ARM_STEP_POP_RETURN:
        return !is_signed(step) && (!step->reg || (thumb && step->reg < 8));
    default:
        return (unsigned)step->op <= CCS_ARM_STEP_END;
    }
}

ccs_status ccs_arm_outline_emit(const ccs_arm_subtarget *subtarget,
                                const ccs_arm_outline_step *step, const char *label,
                                int32_t distance, ccs_code *code)
{
    if (!step || !code_is_valid(code))
        return CCS_ERR_INVALID;
    ccs_status status = ccs__arm_outline_check(subtarget, step->block_flags);
    if (status != CCS_OK)
        return status;
    const struct emitter emitter = {subtarget, step, code, arm_is_thumb(subtarget)};
    if (step->instruction_flags > ALL_INSTRUCTION_FLAGS || !is_valid_step(subtarget, step))
        return CCS_ERR_INVALID;
    const ccs_code saved = *code;
    status = emit_step(&emitter, label, distance);
    if (status == CCS_OK)
        return ccs__code_finish(code);
    ccs__code_rewind(code, &saved);
    return status;
}
