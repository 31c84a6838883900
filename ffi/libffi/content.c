#include "content.h"

#include <stdint.h>

enum { DEPTH_LIMIT = 256, CONTENT_LIMIT = 1 << 24 };

/* These follow libffi's type codes. */
enum { END_OF_MEMBERS = FFI_TYPE_COMPLEX + 1, SAME_MEMBER };

static void add_byte(struct content *content, unsigned byte)
{
    if (content->size < content->capacity)
        content->bytes[content->size] = (unsigned char)byte;
    content->size++;
}

/* LEB128. */
void ccs__ffi_add_number(struct content *content, size_t number)
{
    for (; number > 0x7f; number >>= 7)
        add_byte(content, (number & 0x7f) | 0x80);
    add_byte(content, (unsigned)number);
}

static bool round_up(size_t *size, size_t align)
{
    const size_t unrounded = *size;
    *size = (unrounded + align - 1) & ~(align - 1);
    return *size >= unrounded;
}

bool ccs__ffi_lay_out(ffi_type *type, size_t *offsets)
{
    size_t size = 0;
    unsigned short align = 1;
    for (size_t i = 0; type->elements[i]; i++) {
        const ffi_type *member = type->elements[i];
        if (!round_up(&size, member->alignment) || member->size > SIZE_MAX - size)
            return false;
        if (offsets)
            offsets[i] = size;
        size += member->size;
        align = member->alignment > align ? member->alignment : align;
    }
    if (!size || !round_up(&size, align))
        return false;
    type->alignment = align;
    type->size = size;
    return true;
}

static bool add_extent(struct content *content, const ffi_type *type)
{
    ccs__ffi_add_number(content, type->size);
    ccs__ffi_add_number(content, type->alignment);
    return type->alignment && !(type->alignment & (type->alignment - 1));
}

static bool has_members(const ffi_type *type)
{
    return type->type == FFI_TYPE_STRUCT || type->type == FFI_TYPE_COMPLEX;
}

static bool add_code(struct content *content, const ffi_type *type)
{
    add_byte(content, type->type);
    return type->type <= FFI_TYPE_COMPLEX;
}

/* NOLINTNEXTLINE(misc-no-recursion): up to DEPTH_LIMIT */
static bool add_members(struct content *content, ffi_type *type, unsigned depth)
{
    if (!type->elements || depth > DEPTH_LIMIT || content->size > CONTENT_LIMIT)
        return false;
    for (ffi_type **member = type->elements; *member; member++) {
        /* Arrays come as repeated members, or as a struct of two of a struct of two... */
        if (member != type->elements && member[0] == member[-1])
            add_byte(content, SAME_MEMBER);
        else if (!add_code(content, *member) ||
                 !(has_members(*member) ? add_members(content, *member, depth + 1)
                                        : add_extent(content, *member)))
            return false;
    }
    add_byte(content, END_OF_MEMBERS);
    return (type->size || (type->type == FFI_TYPE_STRUCT && ccs__ffi_lay_out(type, NULL))) &&
           add_extent(content, type);
}

bool ccs__ffi_add_types(struct content *content, ffi_type *const *types, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        ffi_type *type = types[i];
        if (!type || !add_code(content, type) ||
            !(has_members(type) ? add_members(content, type, 1) : type->size != 0))
            return false;
    }
    return true;
}
