#include "virtuals.h"

enum { BASE_DEPTH_LIMIT = 200 };

static bool take_overridden_slot(GArray *slots, CXCursor method)
{
    CXCursor *overridden = NULL;
    unsigned count = 0;
    bool found = false;
    clang_getOverriddenCursors(method, &overridden, &count);
    for (guint slot = 0; count && slot < slots->len; slot++) {
        CXCursor *held = &CURSOR_AT(slots, slot);
        /* The destructor that it overrides may be an implicit one. */
        bool matches = method.kind == CXCursor_Destructor && held->kind == CXCursor_Destructor;
        for (unsigned i = 0; i < count; i++)
            matches |= cursor_key(clang_getCanonicalCursor(overridden[i])) == cursor_key(*held);
        *held = matches ? method : *held;
        found |= matches;
    }
    clang_disposeOverriddenCursors(overridden);
    return found;
}

static void add_slots(GArray *slots, CXType record, int depth)
{
    g_autoptr(GArray) children =
        list_children(clang_getCursorDefinition(clang_getTypeDeclaration(bare_type(record))));
    for (guint i = 0; i < children->len; i++) {
        const CXCursor child = CURSOR_AT(children, i);
        if (child.kind == CXCursor_CXXBaseSpecifier) {
            if (!slots->len && !clang_isVirtualBase(child) && depth < BASE_DEPTH_LIMIT)
                add_slots(slots, clang_getCursorType(child), depth + 1);
        } else if (clang_CXXMethod_isVirtual(child) && !take_overridden_slot(slots, child)) {
            g_array_append_val(slots, child);
            if (child.kind == CXCursor_Destructor) /* the one that also deletes */
                g_array_append_val(slots, child);
        }
    }
}

GArray *list_virtual_slots(CXType record)
{
    GArray *slots = new_cursors();
    add_slots(slots, record, 0);
    return slots;
}
