#include <ccstate/base.h>

#include "base/compiler.h"

const char *ccs_version(void)
{
    return CCS_VERSION;
}

const char *ccs_status_message(ccs_status status)
{
    switch (status) {
    case CCS_OK:
        return "success";
    case CCS_ERR_INVALID:
        return "invalid argument";
    case CCS_ERR_NO_MEMORY:
        return "out of memory";
    case CCS_ERR_NO_ROOM:
        return "the output buffer is too small";
    case CCS_ERR_TOO_LARGE:
        return "past a limit of size";
    case CCS_ERR_UNSUPPORTED:
        return "not supported on this target";
    case CCS_ERR_UNKNOWN_TRIPLE:
        return "unknown target triple";
    case CCS_ERR_UNMODELLED_ABI:
        return "this ABI is not modelled";
    case CCS_ERR_UNKNOWN_FLAG:
        return "unknown flag for this target";
    case CCS_ERR_FLAG_CONFLICT:
        return "the flags contradict the target or each other";
    case CCS_ERR_WRONG_TARGET:
        return "the type belongs to another target";
    case CCS_ERR_BAD_TYPE:
        return "the type is not allowed here";
    case CCS_ERR_BAD_LAYOUT:
        return "impossible offset, size or alignment";
    case CCS_ERR_NOT_PROMOTED:
        return "a variadic operand lacks the default promotions";
    case CCS_ERR_CONVERTED:
        return "the value travels converted, not as its own bytes";
    case CCS_ERR_CONVENTION:
        return "the calling convention cannot be used here";
    case CCS_ERR_ORDER:
        return "the result comes first, then named arguments, then unnamed ones";
    case CCS_ERR_NO_REGISTER:
        return "no register is free";
    case CCS_ERR_NO_INSTRUCTION:
        return "the subtarget has no such instruction";
    case CCS_ERR_OUT_OF_RANGE:
        return "an offset or immediate is out of range";
    case CCS_ERR_BAD_MASK:
        return "the mask has the wrong length or an index out of range";
    case CCS_ERR_NOT_CLANG:
        return "LLVM signatures need a target whose compiler is Clang 22";
    case CCS_ERR_NOT_EXECUTABLE:
        return "the system denies executable memory, both anonymous and mapped from a file";
    }
    return "unknown status";
}
