// The costs of a kernel's blocks. A GPU's compiler goes further than LLVM does here: it folds
// constants into addresses, unrolls loops of unknown length, and starts loads early.
#include "costs.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include <map>
#include <set>

using namespace llvm;

enum { ALU_CYCLES = 4, SPECIAL_CYCLES = 18, LOCAL_CYCLES = 30, BARRIER_CYCLES = 22 };
enum { MOST_REGISTERS = 255, SMALL_LOOP = 100 };

// Whether the value only adds a constant or changes a type, on the way to addresses.
static bool is_offset(const Value &value) {
    const auto *step = dyn_cast<Instruction>(&value);
    if (!step || !(isa<SExtInst, ZExtInst, BitCastInst, GetElementPtrInst>(step) ||
                   step->getOpcode() == Instruction::Add ||
                   (step->getOpcode() == Instruction::Or && isa<Constant>(step->getOperand(1)))))
        return false;
    return all_of(step->users(), [&](const User *user) {
        const auto *next = cast<Instruction>(user);
        return pointer_of(*next) == step || is_offset(*next);
    });
}

// The variables that an address adds up, without its constants.
static void add_terms(const Value *value, std::multiset<const Value *> &terms) {
    const auto *step = dyn_cast<Instruction>(value);
    bool is_sum =
        step && (step->getOpcode() == Instruction::Add || is_offset(*step) ||
                 (step->getOpcode() == Instruction::Or && isa<Constant>(step->getOperand(1))));
    if (is_sum && terms.size() < 8)
        for (const Value *operand : step->operands())
            add_terms(operand, terms);
    else if (!isa<ConstantInt>(value))
        terms.insert(value);
}

// A short inner loop that counts in constant steps.
static bool is_unrolled(const Loop *loop) {
    if (!loop || !loop->isInnermost() || !loop->getLoopLatch())
        return false;
    size_t size = 0;
    for (const BasicBlock *block : loop->blocks())
        for (const Instruction &instruction : *block)
            size += callee_of(instruction) == "barrier" ? SMALL_LOOP
                                                        : !isa<DbgInfoIntrinsic>(instruction);
    return size < SMALL_LOOP && any_of(loop->getHeader()->phis(), [&](const PHINode &counter) {
               const auto *next =
                   dyn_cast<BinaryOperator>(counter.getIncomingValueForBlock(loop->getLoopLatch()));
               return next && next->getOperand(0) == &counter &&
                      isa<Constant>(next->getOperand(1)) && next->getOpcode() == Instruction::Add;
           });
}

static unsigned space_of(const Instruction &instruction) {
    const Value *pointer = pointer_of(instruction);
    return pointer ? pointer->getType()->getPointerAddressSpace() : 0;
}

static bool is_global(const Instruction &instruction) {
    return space_of(instruction) == 1 || space_of(instruction) == 2;
}

static bool may_alias(const Instruction &access) {
    const auto *argument = dyn_cast<Argument>(getUnderlyingObject(pointer_of(access), 0));
    return space_of(access) == 1 && !(argument && argument->hasNoAliasAttr());
}

static const BasicBlock *first_user(const Instruction &load) {
    const Instruction *value = &load;
    for (int hops = 0; hops < 4 && value->hasOneUse() && isa<PHINode>(value->user_back()); hops++)
        value = value->user_back();
    return value->hasOneUse() && value != &load ? value->user_back()->getParent()
                                                : load.getParent();
}

// Each value is ready some cycles and some rounds of loads after the start of its block. A load
// cannot start before a store that may be to the same place.
static void schedule(const BasicBlock &block, Costs &costs) {
    struct Ready {
        double cycle = 0;
        unsigned round = 0;
    } stored;
    std::unordered_map<const Value *, Ready> ready;
    BlockCost &total = costs.blocks[&block];
    std::set<std::multiset<const Value *>> addresses;
    bool unrolled = is_unrolled(total.loop);
    double issued = 0, carried = 0;
    for (const Instruction &instruction : block) {
        Cost &cost = costs.of[&instruction] =
            is_offset(instruction) ? Cost{} : cost_of(instruction);
        std::multiset<const Value *> terms;
        if (pointer_of(instruction) && cost.slots > 0)
            add_terms(pointer_of(instruction), terms);
        if (terms.size() > 1 && addresses.insert(terms).second)
            cost.slots += (is_global(instruction) ? 2.0 : 1.0) / (unrolled ? UNROLLED : 1);
        if (unrolled && instruction.isTerminator() && total.loop->isLoopLatch(&block))
            cost.slots -= 3 - 3.0 / UNROLLED; // an addition, a comparison and this branch

        bool is_store = pointer_of(instruction) && instruction.getType()->isVoidTy();
        Ready own = pointer_of(instruction) && may_alias(instruction) ? stored : Ready{};
        for (const Value *operand : instruction.operands())
            if (ready.count(operand) && !isa<PHINode>(instruction))
                own = {std::max(own.cycle, ready[operand].cycle),
                       std::max(own.round, ready[operand].round)};
        if (is_store && may_alias(instruction))
            stored = own;
        if (!is_store && pointer_of(instruction) && space_of(instruction) != 3 &&
            !cost.in_registers) {
            cost.round = own.round++;
            cost.user = first_user(instruction);
        }
        own.cycle += callee_of(instruction) == "barrier"          ? BARRIER_CYCLES
                     : instruction.use_empty() || cost.slots <= 0 ? 0
                     : is_global(instruction)                     ? L1_CYCLES
                     : pointer_of(instruction)                    ? LOCAL_CYCLES
                     : cost.special > 0                           ? SPECIAL_CYCLES * cost.special
                                                                  : ALU_CYCLES;
        ready[&instruction] = own;
        carried = std::max(carried, own.cycle);
        issued += cost.slots + cost.logic + 7 * cost.special;
    }
    total.overlaps = unrolled && none_of(total.loop->blocks(), [](const BasicBlock *part) {
                         return any_of(*part, [](const Instruction &instruction) {
                             return pointer_of(instruction) && instruction.mayWriteToMemory() &&
                                    callee_of(instruction).find("vload") != 0 &&
                                    may_alias(instruction);
                         });
                     });
    total.cycles = std::max(issued, carried / (total.overlaps ? UNROLLED : 1));
}

// The most words that are live at one time. A value that comes from outside a loop lives through
// it.
static unsigned live_words(const Function &function, const LoopInfo &loops) {
    std::unordered_map<const Instruction *, size_t> place;
    for (const Instruction &instruction : instructions(function))
        place.emplace(&instruction, place.size());
    std::vector<int> change(place.size() + 1);
    for (const Instruction &value : instructions(function)) {
        size_t last = place[&value];
        for (const User *user : value.users()) {
            const auto *at = cast<Instruction>(user);
            last = std::max(last, place[at]);
            for (const Loop *loop = loops.getLoopFor(at->getParent());
                 loop && !loop->contains(&value) && !isa<PHINode>(at); loop = loop->getParentLoop())
                for (const BasicBlock *block : loop->blocks())
                    last = std::max(last, place[block->getTerminator()]);
        }
        bool is_flow = value.getType()->isPointerTy() || is_offset(value) || isa<CastInst>(value);
        int words = is_flow ? 0 : (int)words_of(*value.getType());
        change[place[&value]] += words;
        change[last] -= words;
    }
    int live = 0, most = 0;
    for (int step : change)
        most = std::max(most, live += step);
    return most;
}

void Costs::add_function(const Function &function) {
    const LoopInfo &own = loops.emplace_back(DominatorTree(const_cast<Function &>(function)));
    unsigned words = live_words(function, own) + 12; // with addresses and counters
    registers = std::max(registers, std::min<unsigned>(words, MOST_REGISTERS));
    // The live words are only roughly known, so spills start well above the limit.
    spilled = std::max(spilled, 1 - 1.5 * MOST_REGISTERS / words);
    for (const BasicBlock &block : function) {
        blocks[&block].loop = own.getLoopFor(&block);
        schedule(block, *this);
        order.push_back(&block);
    }
    for (const Instruction &instruction : instructions(function)) {
        const auto *call = dyn_cast<CallInst>(&instruction);
        const Function *callee = call ? call->getCalledFunction() : nullptr;
        if (callee && !callee->empty() && !blocks.count(&callee->front()))
            add_function(*callee);
    }
}

Costs::Costs(const Function &kernel) {
    add_function(kernel);
}
