#include "gdb.h"

#include <link.h>
#include <stdlib.h>
#include <string.h>

enum { JIT_REGISTER_FN = 1, JIT_UNREGISTER_FN };

struct jit_descriptor {
    uint32_t version;
    uint32_t action;
    struct gdb_object *relevant, *first;
};

/* NOLINTBEGIN(*-reserved-identifier, cert-dcl*): GDB and the linker fix these names */

/* GDB looks in each library for its own pair, so another JIT's must not take the place of ours. */
#define FOR_GDB __attribute__((weak, visibility("protected")))
FOR_GDB struct jit_descriptor __jit_debug_descriptor = {.version = 1};
FOR_GDB __attribute__((noinline)) void __jit_debug_register_code(void)
{
    __asm__ volatile("" ::: "memory");
}

extern const ElfW(Ehdr) __ehdr_start __attribute__((visibility("hidden")));

/* NOLINTEND(*-reserved-identifier, cert-dcl*) */

enum { TEXT = 1, EH_FRAME, SYMBOLS, NAMES, SECTION_COUNT };

static const struct names {
    char none[1], text[6], eh_frame[10], symbols[8], names[8], stub[13];
} names = {"", ".text", ".eh_frame", ".symtab", ".strtab", "ccs_ffi_stub"};

struct image {
    ElfW(Ehdr) header;
    ElfW(Shdr) sections[SECTION_COUNT];
    ElfW(Sym) symbols[2];
    struct names names;
    uintptr_t eh_frame[];
};

#define SECTION(member, type, size)                                                                \
    .sh_name = offsetof(struct names, member), .sh_type = (type),                                  \
    .sh_offset = offsetof(struct image, member), .sh_size = (size)

static void write_image(struct image *image, uintptr_t entry, size_t size, size_t eh_frame_size)
{
    *image = (struct image){
        .header = {.e_type = ET_EXEC,
                   .e_machine = __ehdr_start.e_machine,
                   .e_version = EV_CURRENT,
                   .e_shoff = offsetof(struct image, sections),
                   .e_flags = __ehdr_start.e_flags,
                   .e_ehsize = sizeof image->header,
                   .e_shentsize = sizeof *image->sections,
                   .e_shnum = SECTION_COUNT,
                   .e_shstrndx = NAMES},
        .sections[TEXT] = {.sh_name = offsetof(struct names, text),
                           .sh_type = SHT_NOBITS,
                           .sh_flags = SHF_ALLOC | SHF_EXECINSTR,
                           .sh_addr = entry & ~(uintptr_t)1, /* without the Thumb bit */
                           .sh_size = size},
        .sections[EH_FRAME] = {SECTION(eh_frame, SHT_PROGBITS, eh_frame_size)},
        .sections[SYMBOLS] = {SECTION(symbols, SHT_SYMTAB, sizeof image->symbols), .sh_link = NAMES,
                              .sh_info = 1, .sh_entsize = sizeof *image->symbols},
        .sections[NAMES] = {SECTION(names, SHT_STRTAB, sizeof names)},
        .symbols[1] = {.st_name = offsetof(struct names, stub),
                       .st_info = ELF32_ST_INFO(STB_GLOBAL, STT_FUNC),
                       .st_shndx = TEXT,
                       .st_value = entry,
                       .st_size = size},
        .names = names,
    };
    memcpy(image->header.e_ident, __ehdr_start.e_ident, EI_NIDENT);
}

static void tell_gdb(struct gdb_object *object, uint32_t action)
{
    __jit_debug_descriptor.relevant = object;
    __jit_debug_descriptor.action = action;
    __jit_debug_register_code();
}

const void *ccs__ffi_gdb_add(struct gdb_object *object, uintptr_t entry, size_t size,
                             const void *eh_frame, size_t eh_frame_size)
{
    struct image *image = malloc(sizeof *image + eh_frame_size);
    if (!image)
        return NULL;
    write_image(image, entry, size, eh_frame_size);
    memcpy(image->eh_frame, eh_frame, eh_frame_size);

    *object = (struct gdb_object){.next = __jit_debug_descriptor.first,
                                  .image = image,
                                  .image_size = sizeof *image + eh_frame_size};
    if (object->next)
        object->next->previous = object;
    __jit_debug_descriptor.first = object;
    tell_gdb(object, JIT_REGISTER_FN);
    return image->eh_frame;
}

void ccs__ffi_gdb_remove(struct gdb_object *object)
{
    *(object->previous ? &object->previous->next : &__jit_debug_descriptor.first) = object->next;
    if (object->next)
        object->next->previous = object->previous;
    tell_gdb(object, JIT_UNREGISTER_FN);
    free(object->image);
}
