/* Calls an entry stub through a call stub, both by pointer. It is freestanding, as a library
 * without landing pads would turn their checking off. With SIGNED, pointers are signed as on
 * arm64e. */
#include <ccstate/stub.h>

#ifndef SIGNED
#define SIGNED 0
#endif

ccs_stub_caller ccs_call_add;
int ccs_entry_add(int, int);
ccs_stub_binding ccs_binding_add;

static void *sign(void *pointer)
{
#if SIGNED
    __asm__(".arch armv8.3-a\n\tpaciza %0" : "+r"(pointer));
#endif
    return pointer;
}

static void add(void *result, void *const *args, void *user)
{
    *(int *)result = *(int *)args[0] + *(int *)args[1] + *(int *)user;
}

int main(void)
{
    int first = 1, second = 20, third = 300, result = 0;
    ccs_stub_caller *volatile caller = ccs_call_add;
    ccs_binding_add = (ccs_stub_binding){sign(add), &third};
    caller(sign(ccs_entry_add), &result, (void *[]){&first, &second});
    return result != 321;
}
