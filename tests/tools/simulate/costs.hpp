// What a GPU's compiler would make of a kernel's LLVM instructions.
#ifndef COSTS_HPP
#define COSTS_HPP

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Instructions.h>

#include <list>
#include <unordered_map>

struct Cost {
    double slots = 0, logic = 0, special = 0; // as in counts.h
    // The rest is for an access to memory.
    unsigned piece = 16; // the most bytes that one request moves for a lane
    unsigned joined =
        0; // the bytes of a store that Oclgrind has split. Only its first part has slots
    bool in_registers = false; // it is to a private array that has only constant indices
    double array_bytes = 1;    // of that array
    bool is_merged = false;    // an atomic whose lanes the hardware or the compiler combines
    // Loads with the same `user` and `round` are in flight together, and share one wait.
    const llvm::BasicBlock *user = nullptr;
    unsigned round = 0;
};

struct BlockCost {
    const llvm::Loop *loop = nullptr; // the innermost one round it
    bool overlaps = false;            // the loads of UNROLLED iterations are in flight together
    double cycles = 0;                // for one warp, if all its loads hit the L1 cache
};

enum { UNROLLED = 4, L1_CYCLES = 36 };

struct Costs {
    explicit Costs(const llvm::Function &kernel);
    std::unordered_map<const llvm::Instruction *, Cost> of;
    std::unordered_map<const llvm::BasicBlock *, BlockCost> blocks;
    std::vector<const llvm::BasicBlock *> order;
    unsigned registers = 0; // of a work-item
    double spilled = 0;     // the share of its values that find no register

  private:
    std::list<llvm::LoopInfo> loops;
    void add_function(const llvm::Function &function);
};

// instructions.cpp
Cost cost_of(const llvm::Instruction &instruction);
std::string callee_of(const llvm::Value &value); // "min" for a call of _Z3minii, or ""
const llvm::Value *pointer_of(const llvm::Instruction &instruction); // NULL if it is no access
unsigned words_of(const llvm::Type &type);                           // registers for its value

// compiler.cpp
namespace oclgrind {
class WorkItem;
}
void optimize_as_for_gpu();
void mend_flags(const oclgrind::WorkItem &item, const llvm::Instruction &instruction,
                unsigned char *result);

#endif
