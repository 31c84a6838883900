#include "code/stub/generator.h"

ccs_status ccs__x86_64_stub_machine(struct stub *stub)
{
    return stub_refuse(stub, "x86-64");
}
