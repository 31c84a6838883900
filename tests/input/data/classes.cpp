// Calls each function and method of classes.hpp through its stub, and prints what arrives wrong.
#include "classes.hpp"

using Stub = void(void (*)(), void *, void *const *);
extern "C" {
void print(const char *);
int memcmp(const void *, const void *, __SIZE_TYPE__);
void *memcpy(void *, const void *, __SIZE_TYPE__);
Stub ccs_call_apply;
}

struct alignas(16) Bytes {
    unsigned char bytes[32];
};
static Bytes first, second, result;
static Methods object;
static int faults;

static void check(bool right, const char *name)
{
    if (!right) {
        print(name);
        print(" is wrong\n");
        faults++;
    }
}

static void call(Stub *stub, const void *function, bool is_method)
{
    static int before = 11, after = 22;
    static float between = 1.5F;
    static Methods *self = &object;
    static void *const arguments[] = {&self, &before, &first, &between, &second, &after};
    void (*address)();
    memcpy(&address, function, sizeof address);
    for (unsigned i = 0; i < sizeof(Bytes); i++) {
        first.bytes[i] = static_cast<unsigned char>(1 + i);
        second.bytes[i] = static_cast<unsigned char>(0x21 + i);
        result.bytes[i] = 0;
    }
    stub(address, &result, arguments + !is_method);
}

static bool holds(const void *member, const void *whole, unsigned size, int start)
{
    const auto *bytes = static_cast<const unsigned char *>(member);
    for (unsigned i = 0; i < size; i++)
        if (bytes[i] != start + (bytes + i - static_cast<const unsigned char *>(whole)))
            return false;
    return true;
}

static bool scalars_hold(int before, float between, int after)
{
    static const float wanted = 1.5F;
    return before == 11 && after == 22 && memcmp(&between, &wanted, sizeof wanted) == 0;
}

#define MEMBER(m) &&holds(&x.m, &x, sizeof x.m, start)
#define BODY(T, condition)                                                                         \
    {                                                                                              \
        check(condition && scalars_hold(before, between, after) && has(value, 1) &&                \
                  has(last, 0x21), "an argument of " #T);                                          \
        return static_cast<T &&>(last);                                                            \
    }
#define DEFINE(T, members)                                                                         \
    static bool has(T &x, int start) { return true members; }                                      \
    extern "C" Stub ccs_call_echo_##T, ccs_call_Methods_echo_##T;                                  \
    T echo_##T(int before, T value, float between, T last, int after) BODY(T, true)                \
    T Methods::echo_##T(int before, T value, float between, T last, int after)                     \
        BODY(T, this == &object)
CLASSES(DEFINE, MEMBER)

int Counter::get()
{
    return n;
}

int apply(Counter &counter, Offset offset, Method method, int after)
{
    return counter.*offset + (counter.*method)() + after;
}

#define RUN(T, members)                                                                            \
    {                                                                                              \
        const auto function = &echo_##T;                                                           \
        const auto method = &Methods::echo_##T;                                                    \
        call(ccs_call_echo_##T, &function, false);                                                 \
        check(has(reinterpret_cast<T &>(result), 0x21), "the result of " #T);                      \
        call(ccs_call_Methods_echo_##T, &method, true);                                            \
        check(has(reinterpret_cast<T &>(result), 0x21), "the method's result of " #T);             \
    }

extern "C" int main()
{
    CLASSES(RUN, )
    Counter counter = {100}, *reference = &counter;
    Offset offset = &Counter::n;
    Method method = &Counter::get;
    int after = 3, sum = 0;
    void *const arguments[] = {&reference, &offset, &method, &after};
    ccs_call_apply(reinterpret_cast<void (*)()>(apply), &sum, arguments);
    check(sum == 203, "a pointer to a member");
    return faults;
}
