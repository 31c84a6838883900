/* asmjit for AArch64: construct a FuncDetail and initialise it. It has no struct types. */
#include "subject.h"

#include <asmjit/core.h>

using asmjit::TypeId;

bool place_repeatedly(const char *, const shape *shape, long times)
{
    const TypeId types[] = {TypeId::kInt8,    TypeId::kInt16,   TypeId::kInt32,
                            TypeId::kUInt32,  TypeId::kInt64,   TypeId::kInt64,
                            TypeId::kUIntPtr, TypeId::kFloat32, TypeId::kFloat64};
    if (shape->result >= KIND_THREE_FLOATS)
        return false;
    asmjit::FuncSignatureBuilder signature(asmjit::CallConvId::kCDecl);
    signature.setRet(types[shape->result]);
    for (size_t i = 0; i < shape->arg_count; i++)
        signature.addArg(types[shape->args[i]]);
    const asmjit::Environment environment(asmjit::Arch::kAArch64);
    for (long i = 0; i < times; i++) {
        asmjit::FuncDetail detail;
        if (detail.init(signature, environment) != asmjit::kErrorOk)
            return false;
        keep(&detail);
    }
    return true;
}
