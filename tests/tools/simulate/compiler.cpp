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

static const std::pair<const char *, Intrinsic> intrinsics[] = {
    {"llvm.abs.", [](uint64_t a, uint64_t, uint64_t, unsigned bits) { return a >> (bits - 1) ? -a : a; }},
    {"llvm.usub.sat.", [](uint64_t a, uint64_t b, uint64_t, unsigned) { return a - std::min(a, b); }},
    {"llvm.uadd.sat.", [](uint64_t a, uint64_t b, uint64_t, unsigned bits) { return a + std::min(b, (~0UL >> (64 - bits)) - a); }},
    {"llvm.ctpop.", [](uint64_t a, uint64_t, uint64_t, unsigned) { return (uint64_t)__builtin_popcountll(a); }},
    {"llvm.fshl.", funnel_left},
    {"llvm.fshr.", [](uint64_t a, uint64_t b, uint64_t by, unsigned bits) { return by % bits ? funnel_left(a, b, bits - by % bits, bits) : b; }},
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
        workItemPrefixBuiltins.emplace_back(name, BuiltinFunction(call_intrinsic, (void *)function));
    const char *options[] = {"simulate", "-inline-threshold=100000", "-unroll-threshold=2400",
                             "-unroll-max-percent-threshold-boost=100",
                             "-replexitval=never", // which would make integers of 33 bits
                             "-enable-noalias-to-md-conversion=false"};
    llvm::cl::ParseCommandLineOptions(std::size(options), options);
}

// Oclgrind keeps a vector of flags as bytes, and forgets to pack them when it becomes an integer.
void mend_result(const llvm::Instruction &instruction, const unsigned char *operand,
                 unsigned char *result) {
    unsigned flags = instruction.getType()->getPrimitiveSizeInBits(), bits = 0;
    for (unsigned i = 0; i < flags; i++)
        bits |= (operand[i] & 1u) << i;
    memcpy(result, &bits, (flags + 7) / 8);
}
