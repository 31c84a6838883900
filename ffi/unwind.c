#define _GNU_SOURCE
#include "unwind.h"

#include "process.h"

#include <link.h>
#include <string.h>

/* NOLINTBEGIN(*-reserved-identifier, cert-dcl*): libgcc fixes these names */
#ifdef __arm__

/* ARM's unwinder has no way to register a table. It asks this function, which libc defines for the
 * loaded objects, and which we define in its place. */

static LIST_HEAD(, unwind) registered;

struct search {
    uintptr_t pc, table;
    int count;
};

static int search_object(struct dl_phdr_info *object, size_t size, void *data)
{
    (void)size;
    struct search *search = data;
    const ElfW(Phdr) *exidx = NULL;
    bool holds_pc = false;
    for (const ElfW(Phdr) *segment = object->dlpi_phdr;
         segment < object->dlpi_phdr + object->dlpi_phnum; segment++) {
        if (segment->p_type == PT_ARM_EXIDX)
            exidx = segment;
        else if (segment->p_type == PT_LOAD)
            holds_pc |= search->pc - object->dlpi_addr - segment->p_vaddr < segment->p_memsz;
    }
    if (holds_pc && exidx) {
        search->table = object->dlpi_addr + exidx->p_vaddr;
        search->count = (int)(exidx->p_memsz / 8);
    }
    return holds_pc;
}

__attribute__((visibility("default"))) uintptr_t __gnu_Unwind_Find_exidx(uintptr_t pc, int *count)
{
    struct search search = {.pc = pc};
    if (!dl_iterate_phdr(search_object, &search)) {
        ccs__ffi_lock();
        const struct unwind *stub = LIST_FIRST(&registered);
        while (stub && (pc < stub->start || pc >= stub->exidx))
            stub = LIST_NEXT(stub, link);
        if (stub)
            search = (struct search){.table = stub->exidx, .count = 1};
        ccs__ffi_unlock();
    }
    *count = search.count;
    return search.table;
}

static ccs_status register_stub(struct unwind *unwind, const ccs_target *target,
                                const ccs_stub_info *info, uintptr_t start, ccs_code *code)
{
    const size_t offset = (code->bytes_size + 3) / 4 * 4;
    const uint32_t prel31 = -offset & 0x7fffffff;
    memcpy(code->bytes + offset, &prel31, sizeof prel31);
    code->bytes_size = offset + sizeof prel31;
    const ccs_status status = ccs_stub_unwind(target, info, CCS_UNWIND_EXIDX, start, code);
    if (status != CCS_OK)
        return status;
    unwind->start = start;
    unwind->exidx = start + offset;
    LIST_INSERT_HEAD(&registered, unwind, link);
    return CCS_OK;
}

static void deregister_stub(struct unwind *unwind)
{
    LIST_REMOVE(unwind, link);
}

#else

/* Unlike __register_frame, these allocate nothing, and so cannot fail. */
void __register_frame_info(const void *eh_frame, void *object);
void *__deregister_frame_info(const void *eh_frame);

static void deregister_stub(struct unwind *unwind)
{
    __deregister_frame_info(unwind->eh_frame);
}

#endif
/* NOLINTEND(*-reserved-identifier, cert-dcl*) */

ccs_status ccs__ffi_unwind_add(struct unwind *unwind, const ccs_target *target,
                               const ccs_stub_info *info, uintptr_t start, size_t entry,
                               ccs_code *code)
{
    unsigned char bytes[CCS_UNWIND_SIZE];
    ccs_code table = {.bytes = bytes, .bytes_capacity = sizeof bytes};
    ccs_status status = ccs_stub_unwind(target, info, CCS_UNWIND_EH_FRAME, start, &table);
    if (status != CCS_OK)
        return status;
    const void *eh_frame =
        ccs__ffi_gdb_add(&unwind->object, start + entry, info->size, bytes, table.bytes_size);
    if (!eh_frame)
        return CCS_ERR_NO_MEMORY;
#ifdef __arm__
    status = register_stub(unwind, target, info, start, code);
    if (status != CCS_OK)
        ccs__ffi_gdb_remove(&unwind->object);
#else
    (void)code;
    unwind->eh_frame = eh_frame;
    __register_frame_info(eh_frame, (void *)unwind->libgcc_object);
#endif
    return status;
}

void ccs__ffi_unwind_remove(struct unwind *unwind)
{
    deregister_stub(unwind);
    ccs__ffi_gdb_remove(&unwind->object);
}
