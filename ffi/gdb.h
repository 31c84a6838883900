/* GDB's interface for JITs: a list of ELF objects in memory. The caller holds the lock. */
#ifndef CCSTATE_FFI_GDB_H
#define CCSTATE_FFI_GDB_H

#include <stddef.h>
#include <stdint.h>

/* GDB's struct jit_code_entry. */
struct gdb_object {
    struct gdb_object *next, *previous;
    void *image;
    uint64_t image_size;
};

/* Describes `size` bytes of code, which are called at `entry`. Returns the object's own copy of
 * `eh_frame`, or NULL if there is no memory. */
const void *ccs__ffi_gdb_add(struct gdb_object *object, uintptr_t entry, size_t size,
                             const void *eh_frame, size_t eh_frame_size);
void ccs__ffi_gdb_remove(struct gdb_object *object);

#endif
