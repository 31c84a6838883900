/* Calls each compiled callee of cases.c through its IR stub. */
#include <stdarg.h>

typedef void stub(void (*fn)(void), void *result, void *const *args);
void print(const char *text);
void *memcpy(void *to, const void *from, __SIZE_TYPE__ size);

struct value {
    unsigned size;
    const char *bytes, *mask;
};

struct test {
    const char *name;
    stub *stub;
    void (*callee)(void), (*caller)(void (*)(void));
    const struct value *values;
    unsigned count;
};

extern const struct test *const tests[];
static const struct test *current;
static int wrong;

static void check(unsigned index, const void *value)
{
    const struct value *wanted = &current->values[index];
    for (unsigned i = 0; i < wanted->size; i++)
        wrong |= (((const char *)value)[i] ^ wanted->bytes[i]) & wanted->mask[i];
}

/* There is no libatomic, and one thread. */
#define TEXT(prefix) #prefix
#define PREFIXED(prefix, name) __asm__(TEXT(prefix) name)
#define NAMED(name) PREFIXED(__USER_LABEL_PREFIX__, name)
void copy_in(__SIZE_TYPE__ size, void *from, void *to) NAMED("__atomic_load");
void copy_in(__SIZE_TYPE__ size, void *from, void *to) { memcpy(to, from, size); }
void copy_out(__SIZE_TYPE__ size, void *to, void *from) NAMED("__atomic_store");
void copy_out(__SIZE_TYPE__ size, void *to, void *from) { memcpy(to, from, size); }
#define LOADER(size, type) \
    type load_##size(type *from) NAMED("__atomic_load_" #size); \
    type load_##size(type *from) { return *from; }
LOADER(1, char) LOADER(2, short) LOADER(4, int) LOADER(8, long long)
#ifdef __SIZEOF_INT128__
LOADER(16, __int128)
#endif

#define FILL(n) memcpy((void *)&a##n, current->values[n].bytes, sizeof a##n)
#define CHECK(n) check(n, (const void *)&a##n)
#define CHECK_INTEGER CHECK
#define CASE(prefix, name, ...) \
    stub name; \
    static const struct value prefix##values[] = {__VA_ARGS__}; \
    static const struct test prefix##test = {#prefix "\n", name, (void (*)(void))prefix##callee, \
        prefix##caller, prefix##values, sizeof prefix##values / sizeof(struct value)};

int main(void)
{
    static _Alignas(256) char room[40][1024];
    int failures = 0;
    for (unsigned i = 0; (current = tests[i]); i++) {
        /* No stub can agree with a caller and a callee that disagree with each other. */
        wrong = 0;
        current->caller(current->callee);
        if (wrong)
            continue;

        void *args[40];
        const unsigned last = current->count - 1;
        for (unsigned j = 0; j < last; j++)
            args[j] = memcpy(room[j], current->values[j].bytes, current->values[j].size);
        for (unsigned j = 0; j <= current->values[last].size; j++)
            room[last][j] = 0x5a;
        current->stub(current->callee, room[last], args);
        check(last, room[last]);
        if (wrong || room[last][current->values[last].size] != 0x5a) {
            print(current->name);
            failures++;
        }
    }
    return failures != 0;
}
