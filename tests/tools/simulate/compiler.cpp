// Oclgrind optimizes a kernel for size, and a GPU's compiler for speed. This makes Oclgrind's LLVM
// inline and unroll as that does, and supplies what its interpreter lacks for the result.
#include "costs.hpp"

#include <llvm/Support/CommandLine.h>
#include <oclgrind/WorkItem.h>

using namespace oclgrind;

// Each takes the operands of one element, and their width in bits.
using Intrinsic = uint64_t (*)(uint64_t a, uint64_t b, uint64_t c, unsigned bits);

static uint64_t funnel_left(uint64_t a, uint64_t b, uint64_t by, unsigned bits) {
    return by % bits ? a << by % bits | b >> (bits - by % bits) : a;
}

static constexpr std::pair<const char *, Intrinsic> intrinsics[] = {
    {"llvm.abs.",
     [](uint64_t a, uint64_t, uint64_t, unsigned bits) { return a >> (bits - 1) ? -a : a; }},
    {"llvm.usub.sat.",
     [](uint64_t a, uint64_t b, uint64_t, unsigned) { return a - std::min(a, b); }},
    {"llvm.uadd.sat.", [](uint64_t a, uint64_t b, uint64_t,
                          unsigned bits) { return a + std::min(b, (~0UL >> (64 - bits)) - a); }},
    {"llvm.ctpop.",
     [](uint64_t a, uint64_t, uint64_t, unsigned) { return (uint64_t)__builtin_popcountll(a); }},
    {"llvm.fshl.", funnel_left},
    {"llvm.fshr.",
     [](uint64_t a, uint64_t b, uint64_t by, unsigned bits) {
         return by % bits ? funnel_left(a, b, bits - by % bits, bits) : b;
     }},
    {"llvm.assume", [](uint64_t a, uint64_t, uint64_t, unsigned) { return a; }}};

static void call_intrinsic(WorkItem *item, const llvm::CallInst *call, const std::string &,
                           const std::string &, TypedValue &result, void *function) {
    for (unsigned i = 0; result.size && i < result.num; i++) {
        uint64_t x[3] = {0};
        for (unsigned n = 0; n < call->arg_size(); n++)
            if (call->getArgOperand(n)->getType() == call->getType())
                x[n] = item->getOperand(call->getArgOperand(n)).getUInt(i);
        result.setUInt(((Intrinsic)function)(x[0], x[1], x[2], 8 * result.size), i);
    }
}

void optimize_as_for_gpu() {
    for (const auto &[name, function] : intrinsics)
        workItemPrefixBuiltins.emplace_back(name,
                                            BuiltinFunction(call_intrinsic, (void *)function));
    const char *options[] = {"simulate",
                             "-inline-threshold=100000",
                             "-unroll-threshold=2400",
                             "-unroll-max-percent-threshold-boost=100",
                             "-replexitval=never",      // which would make integers of 33 bits
                             "-disable-vector-combine", // which would split the load of a vector
                             "-enable-noalias-to-md-conversion=false"};
    llvm::cl::ParseCommandLineOptions(std::size(options), options);
}

// Oclgrind keeps a vector of flags as bytes. A true one is 255, which spoils its extension by
// zeros, and it forgets to pack them when they become an integer.
void mend_flags(const WorkItem &item, const llvm::Instruction &instruction, unsigned char *result) {
    const auto *flags = llvm::dyn_cast<llvm::FixedVectorType>(instruction.getType());
    for (unsigned i = 0; flags && flags->isIntOrIntVectorTy(1) && i < flags->getNumElements(); i++)
        result[i] &= 1;
    if (flags || !llvm::isa<llvm::BitCastInst>(instruction) ||
        !instruction.getOperand(0)->getType()->isIntOrIntVectorTy(1))
        return;
    unsigned count = instruction.getType()->getPrimitiveSizeInBits(), bits = 0;
    for (unsigned i = 0; i < count; i++)
        bits |= (item.getOperand(instruction.getOperand(0)).data[i] & 1u) << i;
    memcpy(result, &bits, (count + 7) / 8);
}
