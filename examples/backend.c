/* A very small backend. It compiles functions that pass their parameters on in another order:
 *
 *     $ backend arm-linux-gnueabihf swap:wdd:cba
 *
 * prints the assembly of
 *
 *     long swap(long (*callee)(double, double, long), long a, double b, double c)
 *     { return callee(c, b, a); }
 *
 * The types are w for long, l for long long, f for float and d for double. The backend knows how
 * to spell a few instructions, and nothing about any calling convention. */
#include <ccstate/ccstate.h>
#include <ccstate/frame.h>
#include <ccstate/moves.h>
#include <ccstate/tail_call.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_VALUES = 27, MAX_PIECES = 2, MAX_MOVES = MAX_VALUES * MAX_PIECES };
enum { MAX_SCRATCH = 6, SLOT = 8 };

static void fail(const char *why)
{
    fprintf(stderr, "backend: %s\n", why);
    exit(EXIT_FAILURE);
}

static void check(ccs_status status)
{
    if (status != CCS_OK)
        fail(ccs_status_message(status));
}

/* Instructions. In a pattern, > stands for the destination and < for the source. */

enum kind { GENERAL, FLOAT, STACK };

struct machine {
    const char *family, *header;
    const char *places[3][2];   /* by kind, for 4 and 8 bytes */
    const char *moves[3][3][2]; /* to a kind, from a kind */
    const char *grow, *shrink, *call, *jump, *leave;
    const char *to_high, *from_high; /* between a general register and half of a float one */
};

/* clang-format off */
static const struct machine machines[] = {
    {"aarch64", "",
     {{"w%d", "x%d"}, {"s%d", "d%d"}, {"[sp, #%d]", "[sp, #%d]"}},
     {{{"mov >, <", "mov >, <"}, {"fmov >, <", "fmov >, <"}, {"ldr >, <", "ldr >, <"}},
      {{"fmov >, <", "fmov >, <"}, {"fmov >, <", "fmov >, <"}, {"ldr >, <", "ldr >, <"}},
      {{"str <, >", "str <, >"}, {"str <, >", "str <, >"}}},
     "sub sp, sp, #<", "add sp, sp, #<", "blr <", "br <", "ret", NULL, NULL},
    {"arm", "\t.syntax unified\n\t.arm\n",
     {{"r%d"}, {"s%d", "d%d"}, {"[sp, #%d]", "[sp, #%d]"}},
     {{{"mov >, <"}, {"vmov >, <"}, {"ldr >, <"}},
      {{"vmov >, <"}, {"vmov.f32 >, <", "vmov.f64 >, <"}, {"vldr >, <", "vldr >, <"}},
      {{"str <, >"}, {"vstr <, >", "vstr <, >"}}},
     "sub sp, sp, #<", "add sp, sp, #<", "blx <", "bx <", "bx lr", NULL, NULL},
    {"mips", "\t.set noat\n",
     {{"$%d", "$%d"}, {"$f%d", "$f%d"}, {"%d($sp)", "%d($sp)"}},
     {{{"move >, <", "move >, <"}, {"mfc1 >, <", "dmfc1 >, <"}, {"lw >, <", "ld >, <"}},
      {{"mtc1 <, >", "dmtc1 <, >"}, {"mov.s >, <", "mov.d >, <"}, {"lwc1 >, <", "ldc1 >, <"}},
      {{"sw <, >", "sd <, >"}, {"swc1 <, >", "sdc1 <, >"}}},
     "addiu $sp, $sp, -<", "addiu $sp, $sp, <", "jalr <", "jr <", "jr $ra",
     "mthc1 <, >", "mfhc1 >, <"},
    {"riscv", "",
     {{"x%d", "x%d"}, {"f%d", "f%d"}, {"%d(sp)", "%d(sp)"}},
     {{{"mv >, <", "mv >, <"}, {"fmv.x.w >, <", "fmv.x.d >, <"}, {"lw >, <", "ld >, <"}},
      {{"fmv.w.x >, <", "fmv.d.x >, <"}, {"fmv.s >, <", "fmv.d >, <"}, {"flw >, <", "fld >, <"}},
      {{"sw <, >", "sd <, >"}, {"fsw <, >", "fsd <, >"}}},
     "addi sp, sp, -<", "addi sp, sp, <", "jalr <", "jr <", "ret", NULL, NULL},
    {"x86_64", "",
     {{"%%r%dd", "%%r%d"}, {"%%xmm%d", "%%xmm%d"}, {"%d(%%rsp)", "%d(%%rsp)"}},
     {{{"movl <, >", "movq <, >"}, {"movd <, >", "movq <, >"}, {"movl <, >", "movq <, >"}},
      {{"movd <, >", "movq <, >"}, {"movaps <, >", "movaps <, >"}, {"movss <, >", "movsd <, >"}},
      {{"movl <, >", "movq <, >"}, {"movss <, >", "movsd <, >"}}},
     "subq $<, %rsp", "addq $<, %rsp", "call *<", "jmp *<", "ret", NULL, NULL},
};
static const char *const x86_names[] = {"ax", "cx", "dx", "bx", "sp", "bp", "si", "di"};
/* clang-format on */

struct function {
    const ccs_target *target;
    const struct machine *machine;
    uint32_t word_size;
    ccs_frame frame;
    uint32_t frame_size;
    bool jumps; /* the call is a tail call */
    ccs_regset taken;
    ccs_reg callee;               /* holds its address */
    ccs_reg temporary;            /* for moves that no one instruction makes */
    ccs_reg scratch[MAX_SCRATCH]; /* for cycles: a general register, then any floats */
    size_t scratch_count;
    ccs_move saves[4]; /* the prologue's stores */
    size_t save_count;
    ccs_move moves[MAX_MOVES];
    size_t move_count;
};

static void emit(const struct function *f, const char *pattern, const char *to, const char *from)
{
    if (!pattern)
        fail("this backend has no instruction for half a register here");
    const bool is_doubleword = f->word_size == 8 && strncmp(pattern, "addiu", 5) == 0;
    fputs(is_doubleword ? "\td" : "\t", stdout);
    for (; *pattern; pattern++) {
        if (*pattern == '>' || *pattern == '<')
            fputs(*pattern == '>' ? to : from, stdout);
        else
            putchar(*pattern);
    }
    putchar('\n');
}

static enum kind kind_of(ccs_place place)
{
    return !place.reg.reg_class ? STACK : place.reg.reg_class == CCS_REG_GENERAL ? GENERAL : FLOAT;
}

static const char *spell(const struct function *f, ccs_place place, uint32_t size, char text[32])
{
    const enum kind kind = kind_of(place);
    if (kind == GENERAL && place.reg.number < 8 && strcmp(f->machine->family, "x86_64") == 0)
        snprintf(text, 32, "%%%c%s", size == 8 ? 'r' : 'e', x86_names[place.reg.number]);
    else
        snprintf(text, 32, f->machine->places[kind][size == 8],
                 kind == STACK ? (int)place.offset : place.reg.number);
    return text;
}

static bool is_high_half(ccs_place place)
{
    return kind_of(place) == FLOAT && place.offset;
}

static void emit_move(const struct function *f, ccs_place to, ccs_place from, uint32_t size)
{
    const bool has_general = kind_of(to) == GENERAL || kind_of(from) == GENERAL;
    const bool has_half = is_high_half(to) || is_high_half(from);
    if (has_general || (!has_half && (kind_of(to) != STACK || kind_of(from) != STACK))) {
        char left[32], right[32];
        const char *pattern = f->machine->moves[kind_of(to)][kind_of(from)][size == 8];
        if (has_half)
            pattern = is_high_half(to) ? f->machine->to_high : f->machine->from_high;
        emit(f, pattern, spell(f, to, size, left), spell(f, from, size, right));
        return;
    }
    /* Scalars are aligned to their size, so the two places cannot overlap. */
    const ccs_place temporary = {.reg = f->temporary};
    for (; size; size -= 4, to.offset += 4, from.offset += 4) {
        emit_move(f, temporary, from, 4);
        emit_move(f, to, temporary, 4);
    }
}

static void emit_branch(const struct function *f, const char *pattern, ccs_reg reg)
{
    char text[32];
    emit(f, pattern, "", spell(f, (ccs_place){.reg = reg}, f->word_size, text));
}

/* Ask where the values are, one at a time. Parameter 0 is the callee's address. */

struct placed_call {
    ccs_state state;
    ccs_call call;
    ccs_value args[MAX_VALUES];
    ccs_piece pieces[MAX_VALUES + 1][MAX_PIECES];
};

static void begin_call(const ccs_target *target, struct placed_call *c)
{
    c->call = (ccs_call){.args = c->args};
    check(ccs_state_init(&c->state, target, NULL));
    check(ccs_state_result(&c->state, ccs_type_scalar(target, CCS_LONG), &c->call.result,
                           c->pieces[MAX_VALUES], MAX_PIECES));
    check(ccs_state_summary(&c->state, &c->call.summary));
}

static void add_argument(struct placed_call *c, const ccs_type *type)
{
    const size_t n = c->call.arg_count++;
    check(ccs_state_argument(&c->state, type, 0, &c->args[n], c->pieces[n], MAX_PIECES));
    check(ccs_state_summary(&c->state, &c->call.summary));
    for (const ccs_piece *p = c->pieces[n]; p < c->pieces[n] + c->args[n].piece_count; p++) {
        /* A move into a RISC-V float register does the NaN-boxing. */
        if (p->shift || (p->extend_to > p->size && p->extend != CCS_EXTEND_NAN_BOX))
            fail("this backend has no instruction that shifts or extends");
    }
}

static const ccs_type *type_of(const ccs_target *target, char letter)
{
    const ccs_kind kinds[] = {CCS_LONG, CCS_LLONG, CCS_FLOAT, CCS_DOUBLE};
    return ccs_type_scalar(target, kinds[strcspn("wlfd", (char[]){letter, '\0'})]);
}

/* Lay the frame out, upward from the outgoing arguments, and choose working registers. */

static uint32_t round_up(uint32_t size, uint32_t align)
{
    return (size + align - 1) / align * align;
}

static void save(struct function *f, ccs_reg reg, uint32_t size)
{
    f->saves[f->save_count++] =
        (ccs_move){.to = {.offset = (int32_t)f->frame_size}, .from = {.reg = reg}, .size = size};
    f->frame_size += SLOT;
}

/* A register of the set that nothing else uses; or none. */
static ccs_reg take_from(struct function *f, const ccs_regset *set, ccs_reg_class reg_class)
{
    for (ccs_reg reg = {0}; ccs_reg_next(f->target, &reg);) {
        if (reg.reg_class == reg_class && ccs_regset_overlaps(f->target, set, reg) &&
            !ccs_regset_overlaps(f->target, &f->taken, reg)) {
            check(ccs_regset_add(f->target, &f->taken, reg));
            return reg;
        }
    }
    return (ccs_reg){0};
}

/* A general register. If none is scratch, it borrows one that it must give back. */
static ccs_reg take_register(struct function *f)
{
    ccs_reg reg = take_from(f, &f->frame.scratch, CCS_REG_GENERAL);
    if (!reg.reg_class) {
        uint32_t preserved;
        reg = take_from(f, &f->frame.callee_saved, CCS_REG_GENERAL);
        check(ccs_preserved_size(f->target, CCS_CONV_DEFAULT, reg, &preserved));
        save(f, reg, preserved);
    }
    return reg;
}

static void choose_registers(struct function *f)
{
    f->taken = f->frame.arguments;
    f->temporary = f->frame.link_register;
    if (f->temporary.reg_class) {
        check(ccs_regset_add(f->target, &f->taken, f->temporary));
        save(f, f->temporary, f->word_size);
    }
    if (!f->callee.reg_class)
        f->callee = take_register(f);
    check(ccs_regset_add(f->target, &f->taken, f->callee));
    if (!f->temporary.reg_class)
        f->temporary = take_register(f);

    for (ccs_reg reg = take_register(f); reg.reg_class && f->scratch_count < MAX_SCRATCH;) {
        f->scratch[f->scratch_count++] = reg;
        reg = take_from(f, &f->frame.scratch, CCS_REG_DOUBLE);
        if (!reg.reg_class)
            reg = take_from(f, &f->frame.scratch, CCS_REG_FLOAT);
    }

    /* The stack is aligned before a call, which on x86-64 pushes the return address. */
    const uint32_t pushed = f->frame.entry_offset;
    f->frame_size = round_up(f->frame_size + pushed, f->frame.stack_align) - pushed;
}

/* Say which bytes must go where. */

/* The place of the bytes that `part` and `piece` share, if the stack arguments start at `base`. */
static ccs_place place_of(const struct function *f, const ccs_piece *piece, const ccs_piece *part,
                          uint32_t base)
{
    const uint32_t before = part->offset - piece->offset, after = piece->size - part->size - before;
    if (!piece->reg.reg_class)
        return (ccs_place){.offset = (int32_t)(base + piece->stack_offset + before)};
    const bool is_big_endian = ccs_target_describe(f->target)->big_endian;
    return (ccs_place){.reg = piece->reg, .offset = (int32_t)(is_big_endian ? after : before)};
}

/* A double may be one piece on one side, and two on the other. */
static void add_moves(struct function *f, const ccs_value *to, uint32_t to_base,
                      const ccs_value *from, uint32_t from_base)
{
    const ccs_value *finer = to->piece_count > from->piece_count ? to : from;
    for (uint32_t i = 0; i < finer->piece_count; i++) {
        const ccs_piece *part = &finer->pieces[i];
        const ccs_piece *into = &to->pieces[to->piece_count > 1 ? i : 0];
        const ccs_piece *out_of = &from->pieces[from->piece_count > 1 ? i : 0];
        f->moves[f->move_count++] = (ccs_move){.to = place_of(f, into, part, to_base),
                                               .from = place_of(f, out_of, part, from_base),
                                               .size = part->size};
    }
}

static void plan_moves(struct function *f, const struct placed_call *in,
                       const struct placed_call *out, const char *order)
{
    /* A jump leaves its stack arguments where this function's own arrived. */
    const uint32_t incoming = f->frame_size + f->frame.entry_offset;
    const uint32_t outgoing = f->jumps ? incoming : 0;
    const ccs_piece address = {.size = (uint32_t)in->args[0].size, .reg = f->callee};
    add_moves(f, &(ccs_value){.pieces = &address, .piece_count = 1}, 0, &in->args[0], incoming);
    for (size_t i = 0; order[i]; i++)
        add_moves(f, &out->args[i], outgoing, &in->args[order[i] - 'a' + 1], incoming);
}

/* Emit the moves in a safe order, between a prologue and an epilogue. */

static void emit_stack_change(const struct function *f, const char *pattern)
{
    char size[32];
    snprintf(size, sizeof size, "%u", (unsigned)f->frame_size);
    emit(f, pattern, "", size);
}

static void emit_prologue(const struct function *f)
{
    emit_stack_change(f, f->machine->grow);
    for (size_t i = 0; i < f->save_count; i++)
        emit_move(f, f->saves[i].to, f->saves[i].from, f->saves[i].size);
}

static void emit_moves(const struct function *f)
{
    ccs_move steps[4 * MAX_MOVES];
    size_t count;
    check(ccs_order_moves(f->target, f->moves, f->move_count, f->scratch, f->scratch_count, steps,
                          sizeof steps / sizeof *steps, &count));
    for (size_t i = 0; i < count; i++)
        emit_move(f, steps[i].to, steps[i].from, steps[i].size);
}

static void emit_epilogue(const struct function *f)
{
    for (size_t i = 0; i < f->save_count; i++)
        emit_move(f, f->saves[i].from, f->saves[i].to, f->saves[i].size);
    emit_stack_change(f, f->machine->shrink);
}

static void lower(struct function *f, const struct placed_call *in, const struct placed_call *out,
                  const char *order)
{
    ccs_tail_verdict tail;
    check(ccs_check_tail_call(f->target, &in->call, &out->call, 0, &tail));
    f->jumps = tail.obstacle == CCS_TAIL_ALLOWED;
    printf("\t/* %s */\n", ccs_tail_obstacle_message(tail.obstacle));

    check(ccs_frame_describe(f->target, out->call.summary.convention, &f->frame));
    f->frame_size = f->jumps ? 0 : round_up(out->call.summary.stack_size, SLOT);
    f->callee = f->jumps ? tail.reg : f->frame.callee_address;
    choose_registers(f);
    plan_moves(f, in, out, order);

    emit_prologue(f);
    emit_moves(f);
    if (!f->jumps)
        emit_branch(f, f->machine->call, f->callee);
    emit_epilogue(f);
    emit_branch(f, f->jumps ? f->machine->jump : f->machine->leave, f->callee);
}

static void compile(const ccs_target *target, const struct machine *machine, const char *source)
{
    char name[64], types[MAX_VALUES], order[MAX_VALUES], extra;
    if (sscanf(source, "%63[a-z_0-9]:%26[wlfd]:%26[a-z]%c", name, types, order, &extra) != 3)
        fail("a function is NAME:TYPES:ORDER, with at most 26 letters in each list");

    struct placed_call in, out;
    begin_call(target, &in);
    add_argument(&in, ccs_type_scalar(target, CCS_POINTER));
    for (const char *type = types; *type; type++)
        add_argument(&in, type_of(target, *type));
    begin_call(target, &out);
    for (const char *parameter = order; *parameter; parameter++) {
        if ((size_t)(*parameter - 'a') >= strlen(types))
            fail("the order names a parameter that has no type");
        add_argument(&out, type_of(target, types[*parameter - 'a']));
    }

    struct function f = {target, machine, .word_size = ccs_target_describe(target)->register_size};
    printf("\t.p2align 2\n\t.globl %s\n\t.type %s, %%function\n%s:\n", name, name, name);
    lower(&f, &in, &out, order);
}

int main(int argc, char **argv)
{
    if (argc < 3)
        fail("usage: backend TRIPLE NAME:TYPES:ORDER...");
    ccs_target *target;
    check(ccs_target_new(argv[1], NULL, &target));

    const struct machine *machine = machines;
    while (strcmp(machine->family, ccs_target_describe(target)->family) != 0)
        if (++machine == machines + sizeof machines / sizeof *machines)
            fail("this backend has no instructions for the target");
    printf("\t.text\n%s", machine->header);
    for (int i = 2; i < argc; i++)
        compile(target, machine, argv[i]);
    ccs_target_free(target);
    return EXIT_SUCCESS;
}
