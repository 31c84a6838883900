#include "type_graph.h"

#include "types/records.h"
#include "types/scalars.h"
#include "types/types.h"
#include "virtuals.h"

struct node {
    CXType type;
    CXCursor declaration; /* that names the parameters of a function type; otherwise null */
    struct c_type *described;
};

static guint hash_node(const void *item)
{
    const struct node *node = item;
    return g_direct_hash(type_key(node->type)) ^ g_direct_hash(cursor_key(node->declaration));
}

static gboolean nodes_equal(const void *first_item, const void *second_item)
{
    const struct node *first = first_item, *second = second_item;
    return type_key(first->type) == type_key(second->type) &&
           cursor_key(first->declaration) == cursor_key(second->declaration);
}

void type_graph_init(struct type_graph *graph, struct converter *converter)
{
    *graph = (struct type_graph){
        converter, g_hash_table_new_full(hash_node, nodes_equal, g_free, NULL), G_QUEUE_INIT};
}

void type_graph_release(struct type_graph *graph)
{
    g_hash_table_unref(graph->nodes);
}

static bool follows_pointers(const struct type_graph *graph)
{
    return graph->converter->unit->input->follow_pointers;
}

/* The node may be filled in later. */
static const struct c_type *node_for(struct type_graph *graph, CXType type, CXCursor declaration)
{
    struct node key = {strip_sugar(graph->converter, type, &declaration), clang_getNullCursor(),
                       NULL};
    if (follows_pointers(graph) && leads_to_function(key.type))
        key.declaration = declaration;
    struct node *node = g_hash_table_lookup(graph->nodes, &key);
    if (!node) {
        key.described = declarations_allocate(graph->converter->storage, 1, sizeof *key.described);
        node = g_memdup2(&key, sizeof key);
        g_hash_table_add(graph->nodes, node);
        g_queue_push_tail(&graph->waiting, node);
    }
    return node->described;
}

/* libclang has no type for `this`, so its source has the class. */
static void attach_type(struct type_graph *graph, const struct parameter *source,
                        const ccs_type *layout, struct c_value *value)
{
    const bool is_this =
        ccs_type_describe(layout)->kind == CCS_POINTER && source->type.kind == CXType_Record;
    if (!is_this) {
        value->type = node_for(graph, source->type, source->declaration);
        return;
    }
    struct c_type *pointer = declarations_allocate(graph->converter->storage, 1, sizeof *pointer);
    *pointer = (struct c_type){.spelling = value->spelling, .layout = layout};
    if (follows_pointers(graph))
        pointer->target = node_for(graph, source->type, source->declaration);
    value->type = pointer;
}

static void read_typed_signature(struct type_graph *graph, const struct prototype *prototype,
                                 const struct operands *operands, struct c_function *function)
{
    g_autoptr(GArray) sources = g_array_new(false, false, sizeof(struct parameter));
    read_signature(graph->converter, prototype, operands, function, sources);
    if (function->error)
        return;
    const struct parameter *source = &g_array_index(sources, struct parameter, 0);
    attach_type(graph, source, function->signature.result, &function->result);
    for (size_t i = 0; i < function->signature.arg_count; i++)
        attach_type(graph, &source[i + 1], function->signature.args[i],
                    (struct c_value *)&function->args[i]);
}

/* Takes over the prototype. */
static void fill_function(struct type_graph *graph, struct prototype prototype,
                          struct c_type *described)
{
    struct c_function *function =
        declarations_allocate(graph->converter->storage, 1, sizeof *function);
    *function = (struct c_function){.kind = C_TYPEDEF, .name = "", .identifier = "", .file = ""};
    read_typed_signature(graph, &prototype, NULL, function);
    prototype_release(&prototype);
    described->function = function;
}

static void fill_virtuals(struct type_graph *graph, CXType type, struct c_type *record)
{
    struct declarations *storage = graph->converter->storage;
    g_autoptr(GArray) slots = list_virtual_slots(type);
    struct c_member *virtuals = declarations_allocate(storage, slots->len, sizeof *virtuals);
    for (guint i = 0; i < slots->len; i++) {
        const CXCursor method = CURSOR_AT(slots, i);
        if (method.kind == CXCursor_Destructor)
            continue;
        struct c_type *described = declarations_allocate(storage, 1, sizeof *described);
        described->spelling =
            declarations_keep(storage, take_string(clang_getCursorSpelling(method)));
        fill_function(graph, prototype_of_function(graph->converter, method, method), described);
        virtuals[i] = (struct c_member){described->spelling, described};
    }
    record->virtuals = virtuals;
    record->virtual_count = slots->len;
}

static void fill_members(struct type_graph *graph, const struct converted *converted,
                         struct c_type *record)
{
    record->member_count = (size_t)ccs_type_describe(converted->type)->count;
    struct c_member *members =
        declarations_allocate(graph->converter->storage, record->member_count, sizeof *members);
    for (size_t i = 0; i < record->member_count; i++) {
        const struct member *member = &converted->members[i];
        members[i] =
            (struct c_member){member->name, node_for(graph, member->type, member->declaration)};
    }
    record->members = members;
}

static void fill_node(struct type_graph *graph, const struct node *node)
{
    const CXType type = node->type;
    struct c_type *described = node->described;
    described->spelling = spell_type(graph->converter, type);
    if (is_function_type(type)) {
        fill_function(graph, prototype_of_type(graph->converter, type, node->declaration),
                      described);
        return;
    }
    if (clang_getArrayElementType(type).kind != CXType_Invalid)
        described->target = node_for(graph, clang_getArrayElementType(type), node->declaration);
    else if (is_pointer_like(type) && follows_pointers(graph))
        described->target = node_for(graph, clang_getPointeeType(type), node->declaration);
    if (type.kind == CXType_Void || type.kind == CXType_VariableArray ||
        ((type.kind == CXType_Record || type.kind == CXType_Enum) && !is_defined(type) &&
         type_beneath(graph->converter, type).kind == CXType_Invalid))
        return;
    const struct converted *converted = convert_type(graph->converter, type);
    described->layout = converted->type;
    described->error = converted->error;
    if (type.kind == CXType_Record && converted->type)
        fill_members(graph, converted, described);
    if (type.kind == CXType_Record && follows_pointers(graph))
        fill_virtuals(graph, type, described);
}

void describe_function(struct type_graph *graph, const struct prototype *prototype,
                       const struct operands *operands, struct c_function *function)
{
    read_typed_signature(graph, prototype, operands, function);
    for (const struct node *node; (node = g_queue_pop_head(&graph->waiting));)
        fill_node(graph, node);
}
