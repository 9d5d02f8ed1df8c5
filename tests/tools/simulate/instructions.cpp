// The cost of one LLVM instruction. A GPU has no vectors: it takes their elements one by one.
#include "costs.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

#include <regex>
#include <set>

using namespace llvm;

std::string callee_of(const Value &value) {
    const auto *call = dyn_cast<CallInst>(&value);
    StringRef name = call && call->getCalledFunction() ? call->getCalledFunction()->getName() : "";
    size_t length = name.size();
    if (name.consume_front("_Z"))
        name.consumeInteger(10, length);
    return name.take_front(length).str();
}

static bool calls(const Value &value, const char *pattern) {
    static std::unordered_map<const char *, std::regex> patterns;
    return isa<CallInst>(value) &&
           std::regex_match(callee_of(value), patterns.try_emplace(pattern, pattern).first->second);
}

const Value *pointer_of(const Instruction &instruction) {
    if (calls(instruction, "vload.*|vstore.*|atom.*|llvm.mem.*"))
        for (const Value *operand : instruction.operands())
            if (operand->getType()->isPointerTy())
                return operand;
    return getLoadStorePointerOperand(&instruction);
}

static unsigned elements_of(const Type &type) {
    const auto *vector = dyn_cast<FixedVectorType>(&type);
    return vector ? vector->getNumElements() : 1;
}

unsigned words_of(const Type &type) {
    bool is_wide = type.getScalarSizeInBits() > 32 ||
                   (type.isPointerTy() && type.getPointerAddressSpace() == 1);
    return type.isVoidTy() || type.isIntOrIntVectorTy(1) ? 0
                                                         : elements_of(type) * (is_wide ? 2 : 1);
}

// Registers have no addresses, so an array with an index that varies must live in memory.
static bool has_constant_indices(const Value &pointer) {
    return all_of(pointer.users(), [](const User *user) {
        if (const auto *element = dyn_cast<GetElementPtrInst>(user))
            return element->hasAllConstantIndices() && has_constant_indices(*user);
        if (calls(*user, "vload.*|vstore.*"))
            return isa<Constant>(user->getOperand(user->getNumOperands() - 3));
        return isa<BitCastInst>(user) ? has_constant_indices(*user)
                                      : !isa<PHINode, SelectInst>(user);
    });
}

// Whether a compiler can tell that the value is the same for a whole warp.
static bool is_uniform(const Value &value, std::set<const Value *> &seen) {
    const auto *instruction = dyn_cast<Instruction>(&value);
    if (!instruction || !seen.insert(&value).second)
        return true;
    return !calls(value, "get_(global|local)_id|atom.*") &&
           all_of(instruction->operands(),
                  [&](const Value *operand) { return is_uniform(*operand, seen); });
}

// Oclgrind splits the store of a vector that was put together from scalars. Returns the place of
// this store's element in such a vector, and the vector's length, which is 0 for any other access.
static std::pair<uint64_t, unsigned> place_in_vector(const Instruction &access) {
    auto element_of = [](const Instruction &store) {
        const auto *element =
            isa<StoreInst>(store) ? dyn_cast<GetElementPtrInst>(store.getOperand(1)) : nullptr;
        return element && element->getNumIndices() > 1 && isa<ConstantInt>(*(element->op_end() - 1))
                   ? element
                   : nullptr;
    };
    const GetElementPtrInst *own = element_of(access);
    if (!own)
        return {0, 0};
    std::vector<Value *> outer(own->idx_begin(), own->idx_end() - 1);
    unsigned length =
        elements_of(*GetElementPtrInst::getIndexedType(own->getSourceElementType(), outer));
    unsigned stored = count_if(*access.getParent(), [&](const Instruction &other) {
        const GetElementPtrInst *element = element_of(other);
        return element && std::equal(own->op_begin(), own->op_end() - 1, element->op_begin(),
                                     element->op_end() - 1);
    });
    return {cast<ConstantInt>(*(own->op_end() - 1))->getZExtValue(),
            length > 1 && stored >= length ? length : 0};
}

// vloadN and vstoreN promise only an element's alignment, so they move one element at a time.
static Cost access_cost(const Instruction &access, const Value &pointer) {
    Cost cost;
    Type *type = access.getType()->isVoidTy() ? access.getOperand(0)->getType() : access.getType();
    uint64_t bytes = std::max<uint64_t>(type->getPrimitiveSizeInBits() / 8, 1);
    if (const auto *copy = dyn_cast<MemIntrinsic>(&access)) {
        const auto *length = dyn_cast<ConstantInt>(copy->getLength());
        cost.piece = copy->getDestAlign().valueOrOne().value();
        bytes = length ? length->getZExtValue() : 1;
    } else if (isa<CallInst>(access)) {
        cost.piece = std::max(type->getScalarSizeInBits() / 8, 1u);
    } else {
        cost.piece = getLoadStoreAlignment(const_cast<Instruction *>(&access)).value();
    }
    cost.piece = std::min(cost.piece, 16u);
    unsigned space = pointer.getType()->getPointerAddressSpace();
    const Value *array = getUnderlyingObject(&pointer, 0);
    cost.in_registers = space == 0 && (!isa<AllocaInst>(array) || has_constant_indices(*array));
    if (const auto *room = dyn_cast<AllocaInst>(array))
        cost.array_bytes =
            room->getModule()->getDataLayout().getTypeAllocSize(room->getAllocatedType());
    std::set<const Value *> seen;
    cost.is_merged = calls(access, "atom.*") &&
                     (is_uniform(pointer, seen) || (space == 3 && calls(access, "atom.*_inc")));
    cost.slots = cost.in_registers ? 0 : (bytes + cost.piece - 1) / cost.piece;
    if (auto [place, length] = place_in_vector(access); length && space != 0) {
        cost.piece = cost.joined = std::min<uint64_t>(length * bytes, 16);
        cost.slots = place * bytes % cost.piece == 0;
    }
    return cost;
}

// Whether one instruction of the GPU does both: a multiply-add, or an addition or logic of three.
static bool fuses_into_user(const Instruction &first) {
    const auto *user = first.hasOneUse() ? dyn_cast<Instruction>(first.user_back()) : nullptr;
    if (!user || user->getParent() != first.getParent())
        return false;
    for (const Value *other : user->operands()) // only one operand can fuse
        if (const auto *earlier = dyn_cast<Instruction>(other))
            if (earlier != &first && earlier->getParent() == first.getParent() &&
                earlier->comesBefore(&first) && fuses_into_user(*earlier))
                return false;
    bool is_full = any_of(first.operands(), [](const Value *operand) {
        const auto *instruction = dyn_cast<Instruction>(operand);
        return instruction && instruction->isBinaryOp() && instruction->hasOneUse();
    });
    unsigned kind = first.getOpcode(), next = user->getOpcode();
    if (kind == Instruction::Mul || kind == Instruction::Shl)
        return next == Instruction::Add || next == Instruction::Sub;
    if (kind == Instruction::FMul)
        return next == Instruction::FAdd || next == Instruction::FSub;
    if (kind == Instruction::Add || kind == Instruction::Sub)
        return !is_full && (next == Instruction::Add || next == Instruction::Sub);
    return first.isBitwiseLogicOp() && user->isBitwiseLogicOp() && !is_full;
}

// The slots of the slow operations are from validate/probes.cl.
static Cost builtin_cost(const Instruction &call) {
    if (calls(call, "llvm.(dbg|lifetime|assume|fabs).*|fabs|prefetch"))
        return {};
    if (calls(call, "get_global_(id|size)"))
        return {3};
    if (calls(call, "(sin|cos|tan|asin|acos|atan2?|log(2|10|1p)?|sincos|pow[nr]?|hypot)(pi)?"))
        return {27, 6, 1};
    if (calls(call, "r?sqrt|exp2?|length|normalize|(native|half)_.*|popcount|clz|floor|ceil|rint"))
        return {2, 0, 1};
    if (calls(call, "convert_.*")) {
        Type *from = call.getOperand(0)->getType();
        if (from->isFPOrFPVectorTy() && call.getType()->isIntOrIntVectorTy())
            return {1, 0, 1};
        return from == call.getType() ? Cost{} : Cost{1, 1};
    }
    if (calls(call, "clamp"))
        return {2, 2};
    return {1, calls(call, "f?min|f?max|select|abs|rotate|llvm.[su]m(in|ax).*") ? 1.0 : 0};
}

static Cost element_cost(const Instruction &instruction) {
    bool by_constant = instruction.isBinaryOp() && isa<Constant>(instruction.getOperand(1));
    bool is_flag = instruction.getType()->isIntOrIntVectorTy(1);
    switch (instruction.getOpcode()) {
    case Instruction::UDiv:
    case Instruction::SDiv:
    case Instruction::URem:
    case Instruction::SRem:
        return by_constant ? Cost{3, 1} : Cost{20, 6, 3};
    case Instruction::FDiv:
        return {7, 2, 1};
    case Instruction::FPToSI:
    case Instruction::FPToUI:
        return {1, 0, 1};
    case Instruction::Call:
        return builtin_cost(instruction);
    case Instruction::Br:
        return {cast<BranchInst>(instruction).isConditional() ? 1.0 : 0};
    case Instruction::SIToFP:
    case Instruction::UIToFP:
    case Instruction::ICmp:
    case Instruction::FCmp:
    case Instruction::LShr:
    case Instruction::AShr:
        return {1, 1};
    case Instruction::Select: // a comparison can take an `and` or an `or` of flags with it
    case Instruction::And:
    case Instruction::Or:
    case Instruction::Xor:
        return is_flag ? Cost{} : Cost{1, 1};
    default: // the others only rename registers
        return {instruction.isBinaryOp() || isa<SwitchInst>(instruction) ? 1.0 : 0};
    }
}

Cost cost_of(const Instruction &instruction) {
    if (const Value *pointer = pointer_of(instruction))
        return access_cost(instruction, *pointer);
    if (instruction.isBinaryOp() && fuses_into_user(instruction))
        return {};
    Cost cost = element_cost(instruction);
    Type *type =
        isa<CmpInst>(instruction) ? instruction.getOperand(0)->getType() : instruction.getType();
    double times = isa<CallInst>(instruction) ? elements_of(*type) : std::max(words_of(*type), 1u);
    cost.slots *= times, cost.logic *= times, cost.special *= times;
    return cost;
}
