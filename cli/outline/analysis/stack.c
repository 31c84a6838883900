#include "outline/analysis/stack.h"

#include "outline/analysis/flow.h"
#include "outline/syntax/operand.h"

/* What a register holds: its distance from SP on entry, or one of these. */
enum { NOT_DERIVED = INT32_MAX, VARYING = INT32_MIN, LARGEST_DISTANCE = 1 << 30 };

struct state {
    int32_t registers[REGISTER_PC];
    bool reached, queued;
    bool lr_may_return; /* LR may hold the return address */
};

struct findings {
    int64_t return_slot;     /* where LR is pushed; 0 if it is not */
    int64_t highest_access;  /* the end of the bytes that are touched */
    int64_t highest_address; /* that is put in a register */
    bool has_varying_address, has_varying_sp;
    bool spills_low_address; /* it stores an address that may lie below SP */
    bool calls_from_tail;
};

static bool is_known(int64_t value)
{
    return value != NOT_DERIVED && value != VARYING;
}

static int32_t merged(int32_t a, int32_t b)
{
    return a == b ? a : VARYING;
}

static bool any_derived(const struct state *state, uint32_t registers)
{
    for (unsigned reg = 0; reg < REGISTER_PC; reg++)
        if (registers >> reg & 1 && state->registers[reg] != NOT_DERIVED)
            return true;
    return false;
}

static bool is_unknown(const struct node *node)
{
    return node->kind == NODE_INSTRUCTION && node->decoded.flow == FLOW_UNKNOWN;
}

static uint32_t registers_read(const struct node *node)
{
    if (node->kind != NODE_INSTRUCTION)
        return 0;
    return is_unknown(node) ? named_registers(node->statement->operands) : node->decoded.uses;
}

static int32_t value_written(const struct state *state, const struct node *node, unsigned reg)
{
    const struct sum *sum = &node->decoded.sum;
    const struct access *access = &node->decoded.access;
    if (sum->exists && sum->result == reg && sum->source != REGISTER_PC) {
        const int32_t source = state->registers[sum->source];
        if (!is_known(source))
            return source;
        return ABS(source + sum->addend) < LARGEST_DISTANCE ? (int32_t)(source + sum->addend)
                                                            : VARYING;
    }
    if (reg == REGISTER_SP)
        return VARYING;
    const bool loaded = !access->stores && access->data >> reg & 1;
    return !loaded && any_derived(state, node->decoded.uses) ? VARYING : NOT_DERIVED;
}

static struct state state_after(const struct state *before, const struct node *node)
{
    const struct decoded *decoded = &node->decoded;
    const uint32_t read = registers_read(node);
    const uint32_t written = is_call(node) ? 1 | CCS_ARM_SET_IP | CCS_ARM_SET_LR : decoded->defs;
    struct state after = *before;
    if (decoded->flow == FLOW_RETURN) /* what follows is reached only if it does not run */
        return after;
    for (unsigned reg = 0; reg < REGISTER_PC; reg++) {
        int32_t *value = &after.registers[reg];
        if (is_unknown(node) && reg != REGISTER_SP && read >> reg & 1 && any_derived(before, read))
            *value = VARYING;
        if (!(written >> reg & 1))
            continue;
        const int32_t new_value = is_call(node) ? NOT_DERIVED : value_written(before, node, reg);
        *value = decoded->conditional ? merged(*value, new_value) : new_value;
    }
    if (written & CCS_ARM_SET_LR)
        after.lr_may_return =
            decoded->moves_sp_only || (decoded->conditional && before->lr_may_return);
    return after;
}

/* Returns whether `into` has changed. */
static bool merge_state(struct state *into, const struct state *from)
{
    bool changed = !into->reached || (from->lr_may_return && !into->lr_may_return);
    for (unsigned reg = 0; reg < REGISTER_PC; reg++) {
        const int32_t value = into->reached ? merged(into->registers[reg], from->registers[reg])
                                            : from->registers[reg];
        changed |= value != into->registers[reg];
        into->registers[reg] = value;
    }
    into->lr_may_return |= from->lr_may_return;
    into->reached = true;
    return changed;
}

static void spread(const struct function *function, const struct graph *flow, struct state *states,
                   size_t start)
{
    GQueue queue = G_QUEUE_INIT;
    for (struct state *state = &states[start]; state; state = g_queue_pop_head(&queue)) {
        const size_t index = (size_t)(state - states);
        state->queued = false;
        const struct state after =
            index < function->node_count ? state_after(state, &function->nodes[index]) : *state;
        for (const struct edge *edge = first_edge(flow, index); edge;
             edge = next_edge(flow, edge)) {
            struct state *next = &states[edge->to];
            if (merge_state(next, &after) && !next->queued) {
                next->queued = true;
                g_queue_push_tail(&queue, next);
            }
        }
    }
}

/* The state before each node. Nothing is known where only the unwinder enters. */
static struct state *find_states(const struct function *function, const struct graph *flow)
{
    struct state *states = g_new0(struct state, flow->vertex_count);
    for (size_t i = 0; i < function->node_count; i++) {
        if (states[i].reached || (i && function->nodes[i].kind != NODE_INSTRUCTION))
            continue;
        for (unsigned reg = 0; reg < REGISTER_PC; reg++)
            states[i].registers[reg] = i ? VARYING : reg == REGISTER_SP ? 0 : NOT_DERIVED;
        states[i].reached = true;
        states[i].lr_may_return = !i;
        spread(function, flow, states, i);
    }
    return states;
}

/* Where an access starts, as a register would hold it. */
static int64_t address_of(const struct state *state, const struct access *access)
{
    if (!any_derived(state, access->address))
        return NOT_DERIVED;
    return access->indexed || !is_known(state->registers[access->base])
               ? VARYING
               : state->registers[access->base] + access->offset;
}

static bool may_lie_below_sp(const struct state *state, int64_t value)
{
    const int32_t sp = state->registers[REGISTER_SP];
    return value != NOT_DERIVED && (value == VARYING || sp == VARYING || value < sp);
}

static void note_addresses(const struct function *function, const struct node *node,
                           const struct state *state, struct findings *findings)
{
    const struct decoded *decoded = &node->decoded;
    const struct access *access = &decoded->access;
    const int64_t address = address_of(state, access);
    if (decoded->moves_sp_only) {
        if (access->stores && access->data & CCS_ARM_SET_LR && state->lr_may_return &&
            is_known(address))
            findings->return_slot = address + INT64_C(4) * (__builtin_popcount(access->data) - 1);
        return;
    }
    if (is_known(address))
        findings->highest_access = MAX(findings->highest_access, address + access->size);
    bool varies = address == VARYING;
    const struct state after = state_after(state, node);
    for (unsigned reg = 0; reg < REGISTER_PC; reg++) {
        if (decoded->defs >> reg & 1 && reg != REGISTER_SP && is_known(after.registers[reg]))
            findings->highest_address = MAX(findings->highest_address, after.registers[reg]);
        varies |= decoded->defs >> reg & 1 && after.registers[reg] == VARYING;
        findings->spills_low_address |= access->stores && access->data >> reg & 1 &&
                                        may_lie_below_sp(state, state->registers[reg]);
    }
    findings->has_varying_address |= varies;
    /* Thumb-1 adds a large constant to SP from a register. */
    findings->has_varying_sp |=
        varies && decoded->uses & CCS_ARM_SET_SP &&
        (state->registers[REGISTER_SP] == VARYING || instruction_set_of(function) >= SET_THUMB1);
}

static bool reads_return_address(const struct node *node, const struct state *state,
                                 int64_t return_slot)
{
    const struct decoded *decoded = &node->decoded;
    if (decoded->moves_sp_only || decoded->flow == FLOW_RETURN ||
        is_one_of(node->statement->name, "pac pacbti aut bxaut"))
        return false;
    const int64_t address = address_of(state, &decoded->access);
    return (state->lr_may_return && registers_read(node) & CCS_ARM_SET_LR) ||
           (return_slot && is_known(address) && address <= return_slot &&
            return_slot < address + decoded->access.size);
}

/* A jump that leaves a frame behind stays in its function. */
static bool may_jump_away(const struct function *function, size_t index, const struct state *state)
{
    const enum flow flow = function->nodes[index].decoded.flow;
    const int32_t sp = state->registers[REGISTER_SP];
    return (flow == FLOW_JUMP || (flow == FLOW_TABLE && !has_table(function, index))) &&
           (sp == 0 || sp == VARYING);
}

/* GCC's remark counts the declared parameters, but __builtin_apply_args reaches past them, from SP
 * or from the frame pointer. Without a remark, only what lies below the saved registers is surely
 * the function's own, and a tail call may hand on arguments that it never touches. */
static bool takes_no_stack(const struct function *function, const struct findings *findings)
{
    if (function->frozen || function->is_opaque || findings->has_varying_sp ||
        findings->highest_access > 0)
        return false;
    if (function->declares_no_stack)
        return findings->highest_address < 0 &&
               !(findings->has_varying_address && function->has_frame_pointer);
    return !findings->has_varying_address && !findings->calls_from_tail &&
           findings->highest_access <= findings->return_slot &&
           findings->highest_address <= (findings->return_slot ? findings->return_slot : INT64_MIN);
}

/* GCC may give up an alloca's memory just before its last access. A push would overwrite it. */
static void protect_freed_memory(const struct function *function)
{
    const struct node *end = function->nodes + function->node_count;
    struct node *unprotected = NULL;
    for (struct node *node = function->nodes; node < end; node++) {
        if (node->no_push)
            for (; unprotected && unprotected < node; unprotected++)
                unprotected->no_push = true;
        if (is_call(node) || ends_block(node))
            unprotected = NULL;
        else if (node->decoded.defs & CCS_ARM_SET_SP && !node->decoded.moves_sp_only)
            unprotected = node;
    }
}

void analyze_stack(struct function *function, const struct graph *flow)
{
    struct state *states = find_states(function, flow);
    struct findings findings = {.highest_access = INT64_MIN, .highest_address = INT64_MIN};
    for (size_t i = 0; i < function->node_count; i++)
        if (function->nodes[i].kind == NODE_INSTRUCTION)
            note_addresses(function, &function->nodes[i], &states[i], &findings);

    function->return_address =
        function->frozen || function->is_opaque ? MAY_READ_IT : RETURNS_TO_IT;
    for (size_t i = 0; i < function->node_count; i++) {
        struct node *node = &function->nodes[i];
        const struct access *access = &node->decoded.access;
        if (node->kind != NODE_INSTRUCTION)
            continue;
        /* The library sees to what goes through SP itself. */
        if (access->address && access->base != REGISTER_SP)
            node->no_push = may_lie_below_sp(&states[i], address_of(&states[i], access)) ||
                            (access->stores && findings.spills_low_address);
        if (reads_return_address(node, &states[i], findings.return_slot))
            function->return_address = READS_IT;
        function->jumps_away |= may_jump_away(function, i, &states[i]);
        findings.calls_from_tail |= node->decoded.flow == FLOW_BRANCH && !node->stays_inside;
    }
    g_free(states);
    protect_freed_memory(function);
    findings.calls_from_tail |= function->jumps_away;
    function->takes_no_stack = takes_no_stack(function, &findings);
}
