#include "llvm/builder.h"

#include <stdarg.h>
#include <stdio.h>

void ccs__llvm_fail(struct builder *builder, ccs_status status)
{
    if (builder->status == CCS_OK)
        builder->status = status;
}

bool ccs__llvm_step(struct builder *builder, unsigned depth)
{
    if (++builder->step_count > LLVM_STEP_LIMIT || depth > LLVM_DEPTH_LIMIT)
        ccs__llvm_fail(builder, CCS_ERR_TOO_LARGE);
    return builder->status == CCS_OK;
}

void *ccs__llvm_allocate(struct builder *builder, size_t count, size_t size)
{
    void *memory = builder->status ? NULL : ccs__arena_take(&builder->arena, count, size);
    if (!memory)
        ccs__llvm_fail(builder, CCS_ERR_NO_MEMORY);
    return memory;
}

void ccs__llvm_append(struct builder *builder, struct pointer_list *list, const void *item)
{
    if (list->count == list->capacity) {
        const size_t capacity = 2 * list->capacity + 4;
        const void **items = (const void **)ccs__llvm_allocate(builder, capacity, sizeof *items);
        if (!items)
            return;
        if (list->count)
            memcpy((void *)items, (const void *)list->items, list->count * sizeof *items);
        *list = (struct pointer_list){items, list->count, capacity};
    }
    list->items[list->count++] = item;
}

const char *ccs__llvm_format(struct builder *builder, const char *format, ...)
{
    va_list operands;
    va_start(operands, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, operands) + 1;
    va_end(operands);
    char *text = ccs__llvm_allocate(builder, size, 1);
    if (!text)
        return "";
    va_start(operands, format);
    vsnprintf(text, size, format, operands);
    va_end(operands);
    return text;
}

const char *ccs__llvm_join(struct builder *builder, const struct pointer_list *texts)
{
    size_t size = 1;
    for (size_t i = 0; i < texts->count; i++)
        size += strlen(texts->items[i]) + 2;
    char *text = ccs__llvm_allocate(builder, size, 1);
    for (size_t i = 0, used = 0; text && i < texts->count; i++)
        used += (size_t)snprintf(text + used, size - used, "%s%s", i ? ", " : "",
                                 (const char *)texts->items[i]);
    return text ? text : "";
}
