#include "outline/names.h"

#include "message.h"

#include <stdlib.h>
#include <string.h>

static uint32_t *slot_of(const struct names *names, const char *text, size_t length)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < length; i++)
        hash = (hash + (unsigned char)text[i]) * UINT64_C(0x9e3779b97f4a7c15);
    for (size_t at = (size_t)(hash >> 32);; at++) {
        uint32_t *slot = &names->slots[at % names->slot_count];
        const char *other = name_text(names, *slot);
        if (!*slot || (strncmp(other, text, length) == 0 && !other[length]))
            return slot;
    }
}

uint32_t find_name(const struct names *names, const char *text, size_t length)
{
    return names->slot_count ? *slot_of(names, text, length) : 0;
}

static void grow_slots(struct names *names)
{
    free(names->slots);
    names->slot_count = 4 * names->count + 64;
    names->slots = must_allocate(names->slot_count, sizeof *names->slots);
    for (uint32_t i = 0; i < names->count; i++)
        *slot_of(names, names->texts[i], strlen(names->texts[i])) = i + 1;
}

uint32_t add_name(struct names *names, const char *text, size_t length)
{
    if (2 * names->count >= names->slot_count)
        grow_slots(names);
    uint32_t *slot = slot_of(names, text, length);
    if (!*slot) {
        names->texts = must_grow(names->texts, &names->capacity, names->count, sizeof(char *));
        names->texts[names->count++] = must_have(strndup(text, length));
        *slot = (uint32_t)names->count;
    }
    return *slot;
}

uint32_t adopt_name(struct names *names, char *text)
{
    const uint32_t number = add_name(names, text, strlen(text));
    free(text);
    return number;
}

const char *name_text(const struct names *names, uint32_t number)
{
    return number ? names->texts[number - 1] : "";
}

void names_release(struct names *names)
{
    for (size_t i = 0; i < names->count; i++)
        free(names->texts[i]);
    free(names->texts);
    free(names->slots);
}
