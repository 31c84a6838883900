/* LLVM's CCState for AArch64, on values that are already split as Clang would split them. */
#include "subject.h"

#include <llvm/CodeGen/CallingConvLower.h>
#include <llvm/CodeGen/MachineModuleInfo.h>
#include <llvm/IR/Module.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>

namespace llvm
{
CCAssignFn CC_AArch64_AAPCS, RetCC_AArch64_AAPCS;
}

using namespace llvm;

static void add_parts(SmallVectorImpl<ISD::InputArg> &parts, value_kind kind)
{
    const MVT types[KIND_COUNT] = {MVT::i32, MVT::i32, MVT::i32, MVT::i32, MVT::i64, MVT::i64,
                                   MVT::i64, MVT::f32, MVT::f64, MVT::f32, MVT::i64, MVT::i64};
    const unsigned count = kind == KIND_THREE_FLOATS ? 3 : kind == KIND_TWO_LONGS ? 2 : 1;
    for (unsigned i = 0; i < count; i++) {
        ISD::ArgFlagsTy flags;
        flags.setOrigAlign(Align(types[kind].getStoreSize()));
        flags.setMemAlign(flags.getNonZeroOrigAlign());
        if (count > 1)
            flags.setInConsecutiveRegs();
        if (count > 1 && i + 1 == count)
            flags.setInConsecutiveRegsLast();
        parts.emplace_back(flags, types[kind], types[kind], true, 0, 0);
    }
}

bool place_repeatedly(const char *triple, const shape *shape, long times)
{
    LLVMInitializeAArch64TargetInfo();
    LLVMInitializeAArch64Target();
    LLVMInitializeAArch64TargetMC();
    std::string error;
    const Target *target = TargetRegistry::lookupTarget(triple, error);
    if (!target)
        return false;
    const std::unique_ptr<TargetMachine> machine(
        target->createTargetMachine(triple, "", "", TargetOptions(), std::nullopt));
    LLVMContext context;
    Module module("bench", context);
    module.setDataLayout(machine->createDataLayout());
    Function *function = Function::Create(FunctionType::get(Type::getVoidTy(context), false),
                                          Function::ExternalLinkage, "f", module);
    MachineModuleInfo info(static_cast<LLVMTargetMachine *>(machine.get()));
    MachineFunction &lowered = info.getOrCreateMachineFunction(*function);

    SmallVector<ISD::InputArg, 16> args, result;
    add_parts(result, shape->result);
    for (size_t i = 0; i < shape->arg_count; i++)
        add_parts(args, shape->args[i]);
    for (long i = 0; i < times; i++) {
        SmallVector<CCValAssign, 16> arg_places, result_places;
        CCState(CallingConv::C, false, lowered, arg_places, context)
            .AnalyzeFormalArguments(args, CC_AArch64_AAPCS);
        CCState(CallingConv::C, false, lowered, result_places, context)
            .AnalyzeCallResult(result, RetCC_AArch64_AAPCS);
        keep(arg_places.data());
    }
    return true;
}
