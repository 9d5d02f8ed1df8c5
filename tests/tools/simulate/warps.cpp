// The Oclgrind plugin. Oclgrind runs one work-item after another, up to the next barrier. This puts
// each 32 of them back together: what they do at the same place, in the same iteration of every
// loop, is what a warp does in one instruction.
#include "costs.hpp"
extern "C" {
#include "counts.h"
}

#include <llvm/IR/DebugInfoMetadata.h>
#include <oclgrind/Context.h>
#include <oclgrind/Kernel.h>
#include <oclgrind/KernelInvocation.h>
#include <oclgrind/Memory.h>
#include <oclgrind/Plugin.h>
#include <oclgrind/Program.h>
#include <oclgrind/WorkItem.h>

#include <mutex>
#include <unistd.h>
#include <unordered_set>

using namespace oclgrind;
using llvm::BasicBlock, llvm::Instruction;

enum { L2_CYCLES = 305, MEMORY_CYCLES = 800, SLICE = 512, L1_BYTES = 192 << 10 };
enum { ENDLESS_ITEM = 24000000, ENDLESS_GROUP = 100000000 }; // instructions

static uint64_t mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15;
    return hash ^ hash >> 29;
}

static void emit(const Record &record) {
    static FILE *file = fopen(getenv("SIMULATE_COUNTS"), "ab");
    if (!file || fwrite(&record, sizeof record, 1, file) != 1 || fflush(file))
        _exit(1);
}

// Where a work-item is: in which calls, and in which iteration of which loops.
struct Path {
    struct Step {
        const void *scope;
        uint64_t iteration, outer; // `outer` is the hash of the steps before
    };
    std::vector<Step> steps;
    uint64_t hash(unsigned together = 1) const {
        return steps.empty() ? 0
                             : mix(mix(steps.back().outer, (uintptr_t)steps.back().scope),
                                   steps.back().iteration / together);
    }
    void push(const void *scope) {
        steps.push_back({scope, 0, hash()});
    }
};

// Entries in the order of their first use, so that no result depends on an address of the host's.
template <typename T> struct Ordered {
    std::vector<T> all;
    std::unordered_map<uint64_t, uint32_t> places;
    T &operator[](uint64_t key) {
        auto [place, is_new] = places.try_emplace(key, all.size());
        return is_new ? all.emplace_back() : all[place->second];
    }
};

struct Visit {
    const BasicBlock *block;
    unsigned lanes;
};

struct Access {
    const Instruction *instruction;
    unsigned space;
    uint64_t wait; // accesses with the same number share one wait for memory
    Request request;
};

class Warps : public Plugin {
    std::map<std::pair<unsigned long, std::string>, Costs> all_costs;
    Costs *costs = nullptr;
    Size3 shape;
    Record launch{};
    std::map<std::pair<std::string, unsigned>, Record> lines;
    std::unordered_map<const Instruction *, Record *> line_of;
    std::unordered_map<const BasicBlock *, std::pair<double, double>>
        blocks;                                        // its warps, and its lanes
    std::unordered_set<uint64_t> read, written, in_l1; // sectors
    std::unordered_map<uint64_t, double> slices;
    std::vector<Path> paths;
    const WorkItem *item = nullptr;
    size_t id = 0, item_start = 0, group_start = 0, executed = 0;
    bool starts_block = false, has_launched = false;
    std::vector<bool> has_begun;
    Ordered<Visit> visits;
    Ordered<Access> accesses;
    double slowest = 0, group_cycles = 0; // since the last barrier, and before it

  public:
    using Plugin::Plugin;
    bool isThreadSafe() const override {
        return false;
    }

    // A helper from another file counts for the line that calls it.
    Record &line(const Instruction *instruction) {
        Record *&found = line_of[instruction];
        if (found)
            return *found;
        const llvm::DILocation *place = nullptr, *outermost = instruction->getDebugLoc();
        while (outermost && outermost->getInlinedAt())
            outermost = outermost->getInlinedAt();
        for (const llvm::DILocation *at = instruction->getDebugLoc(); at && !place;
             at = at->getInlinedAt())
            place = at->getFilename() == outermost->getFilename() && at->getLine() ? at : nullptr;
        std::pair<std::string, unsigned> key(place ? place->getFilename() : "",
                                             place ? place->getLine() : 0);
        found = &lines.try_emplace(key, launch).first->second;
        if (found->kind != Record::LINE)
            std::fill_n(found->counts, COUNTERS, 0);
        found->kind = Record::LINE;
        snprintf(found->file, sizeof found->file, "%s",
                 key.first.substr(key.first.rfind('/') + 1).c_str());
        found->line = key.second;
        return *found;
    }

    void enter_block(const BasicBlock *block) {
        auto &steps = paths[id].steps;
        const llvm::Loop *loop = costs->blocks[block].loop;
        size_t base = 0; // the loops of this function lie above the call of it
        for (size_t i = 0; i < steps.size(); i++)
            base = costs->of.count((const Instruction *)steps[i].scope) ? i + 1 : base;
        steps.resize(std::min<size_t>(steps.size(), base + (loop ? loop->getLoopDepth() : 0)));
        if (loop && loop->getHeader() == block) {
            if (steps.size() > base && steps.back().scope == loop) {
                steps.back().iteration++;
            } else {
                steps.resize(base + loop->getLoopDepth() - 1);
                paths[id].push(loop);
            }
        }
        Visit &visit = visits[mix(paths[id].hash(), (uintptr_t)block)];
        visit = {block, visit.lanes + 1};
    }

    void follow(const WorkItem *next, const Instruction *instruction) {
        if (next != item) {
            Size3 place = next->getLocalID();
            size_t number = place.x + shape.x * (place.y + shape.y * place.z);
            if (number / WARP != id / WARP)
                finish_warp();
            item = next, id = number, item_start = executed;
            starts_block = !has_begun[id];
            has_begun[id] = true;
        }
        if (starts_block)
            enter_block(instruction->getParent());
        starts_block = false;
    }

    void instructionExecuted(const WorkItem *from, const Instruction *instruction,
                             const TypedValue &result) override {
        follow(from, instruction);
        const auto *call = llvm::dyn_cast<llvm::CallInst>(instruction);
        auto &steps = paths[id].steps;
        executed += 1 + result.num / 2;
        if (call && call->getCalledFunction() && !call->getCalledFunction()->empty()) {
            paths[id].push(instruction);
            starts_block = true;
        } else if (llvm::isa<llvm::ReturnInst>(instruction)) {
            for (bool is_call = false; !is_call && !steps.empty(); steps.pop_back())
                is_call = costs->of.count((const Instruction *)steps.back().scope);
        } else if (instruction->isTerminator()) {
            starts_block = true;
            if (executed - item_start > ENDLESS_ITEM || executed - group_start > ENDLESS_GROUP)
                stop("does not end, or is too long to simulate. Is there an endless loop, or does "
                     "it wait for a later work-group?");
        } else {
            mend_flags(*from, *instruction, result.data);
        }
    }

    [[noreturn]] void stop(const char *why) {
        launch.kind = Record::STOP;
        snprintf(launch.file, sizeof launch.file, "%s", why);
        emit(launch);
        _exit(1);
    }

    void log(MessageType, const char *message) override {
        if (strstr(message, "FATAL ERROR"))
            stop("has an instruction that Oclgrind cannot run");
    }

    void access(const Memory *memory, const WorkItem *from, size_t at, size_t bytes,
                Operation operation) {
        const Instruction *instruction = from->getCurrentInstruction();
        follow(from, instruction);
        const Cost &cost = costs->of[instruction];
        bytes = cost.joined ? cost.joined * (size_t)(cost.slots > 0) : bytes;
        unsigned space = memory->getAddressSpace(), piece = std::min<size_t>(cost.piece, bytes);
        if (space == AddrSpacePrivate && (cost.in_registers || !pointer_of(*instruction)))
            return;
        executed += bytes / 2; // the search for races looks at each byte
        uint64_t here = mix(mix(paths[id].hash(), (uintptr_t)instruction), operation);
        unsigned together = costs->blocks[instruction->getParent()].overlaps ? UNROLLED : 1;
        uint64_t wait = mix(mix(paths[id].hash(together), (uintptr_t)cost.user), cost.round);
        for (size_t part = 0; part < bytes; part += piece) {
            Access &access = accesses[mix(here, part)];
            access.instruction = instruction, access.space = space, access.wait = wait;
            access.request.operation = operation, access.request.bytes = piece;
            access.request.is_local = space == AddrSpaceLocal;
            access.request.lanes |= 1u << id % WARP;
            access.request.at[id % WARP] = at + part;
        }
    }
    void memoryLoad(const Memory *memory, const WorkItem *from, size_t at, size_t bytes) override {
        access(memory, from, at, bytes, LOAD);
    }
    void memoryStore(const Memory *memory, const WorkItem *from, size_t at, size_t bytes,
                     const uint8_t *) override {
        access(memory, from, at, bytes, STORE);
    }
    void memoryAtomicLoad(const Memory *memory, const WorkItem *from, AtomicOp, size_t at,
                          size_t bytes) override {
        access(memory, from, at, bytes, ATOMIC);
    }

    void finish_warp();
    double serve(Access &access, std::unordered_map<uint64_t, double> &waits);

    void workGroupBarrier(const WorkGroup *, uint32_t) override {
        finish_warp();
        group_cycles += slowest;
        slowest = 0, item = nullptr;
    }

    void workGroupBegin(const WorkGroup *) override {
        paths.assign(launch.group, {});
        has_begun.assign(launch.group, false);
        in_l1.clear();
        group_cycles = 0, group_start = executed;
    }

    void workGroupComplete(const WorkGroup *group) override {
        workGroupBarrier(group, 0);
        launch.counts[GROUPS]++;
        launch.counts[GROUP_CYCLES] += group_cycles;
        launch.counts[LONGEST] = std::max(launch.counts[LONGEST], group_cycles);
    }

    void kernelBegin(const KernelInvocation *invocation) override {
        const Kernel &kernel = *invocation->getKernel();
        costs = &all_costs
                     .try_emplace({kernel.getProgram()->getUID(), kernel.getName()},
                                  *kernel.getFunction())
                     .first->second;
        shape = invocation->getLocalSize();
        launch = {Record::LAUNCH};
        snprintf(launch.kernel, sizeof launch.kernel, "%s", kernel.getName().c_str());
        launch.group = shape.x * shape.y * shape.z, launch.registers = costs->registers;
        launch.local_bytes = kernel.getLocalMemorySize();
        lines.clear(), line_of.clear(), blocks.clear(), read.clear(), written.clear(),
            slices.clear();
        executed = 0, has_launched = true;
    }

    void kernelEnd(const KernelInvocation *) override;

    void hostMemoryLoad(const Memory *, size_t, size_t bytes) override {
        Record record = {Record::READ};
        record.counts[READ_BYTES] = (double)bytes;
        if (has_launched)
            emit(record);
    }
};

// Counts one request, notes what it must wait for, and returns the turns that it takes.
double Warps::serve(Access &access, std::unordered_map<uint64_t, double> &waits) {
    Request &request = access.request;
    const Cost &cost = costs->of[access.instruction];
    Record &record = line(access.instruction);
    bool is_private = access.space == AddrSpacePrivate, is_load = request.operation == LOAD;
    for (unsigned lane = 0; is_private && lane < WARP; lane++) // the lanes' words alternate
        request.at[lane] = (uint32_t)request.at[lane] / 4 * CACHE_LINE + 4 * lane;
    request.bytes = is_private ? 4 : request.bytes;
    Service service = serve_request(&request, cost.is_merged);
    if (is_private) {
        double misses = std::max(1 - L1_BYTES / (2048.0 * cost.array_bytes), 0.0);
        record.counts[SPILL_TURNS] += service.turns;
        record.counts[L2_TURNS] += misses * service.sector_count;
        waits[access.wait] = std::max(waits[access.wait], is_load * misses * L2_CYCLES);
        return service.turns;
    }
    count_service(&request, &service, record.counts);
    double waste = waste_of(&request, &service) * __builtin_popcount(request.lanes);
    if (waste > record.waste)
        record.waste = waste, record.worst = request, record.is_merged = cost.is_merged;
    for (unsigned i = 0; !request.is_local && i < service.sector_count; i++) {
        uint64_t sector = service.sectors[i];
        if (is_load && !in_l1.insert(sector).second)
            continue;
        bool is_first = (is_load ? read : written).insert(sector).second;
        record.counts[MEMORY_SECTORS] += is_first;
        record.counts[L2_TURNS] += is_load;
        if (request.operation == ATOMIC)
            slices[sector * SECTOR / SLICE] += service.ways[i];
        if (request.operation != STORE && !access.instruction->use_empty())
            waits[access.wait] = std::max<double>(waits[access.wait],
                                                  is_load && is_first ? MEMORY_CYCLES : L2_CYCLES);
    }
    if (in_l1.size() > L1_BYTES / SECTOR)
        in_l1.clear();
    return service.turns;
}

void Warps::finish_warp() {
    double cycles = 0;
    for (const Visit &visit : visits.all) {
        blocks[visit.block].first++;
        blocks[visit.block].second += visit.lanes;
        cycles += costs->blocks[visit.block].cycles;
    }
    std::unordered_map<uint64_t, double> waits;
    for (Access &access : accesses.all)
        cycles += serve(access, waits) - 1;
    for (const auto &wait : waits)
        cycles += (int)wait.second;
    launch.counts[WARP_CYCLES] += cycles;
    slowest = std::max(slowest, cycles);
    visits = {}, accesses = {};
}

void Warps::kernelEnd(const KernelInvocation *) {
    for (const BasicBlock *block : costs->order) {
        auto [warps, lanes] = blocks[block];
        for (const Instruction &instruction : *block) {
            const Cost &cost = costs->of[&instruction];
            double *counts = line(&instruction).counts;
            counts[SLOTS] += warps * cost.slots;
            counts[LANE_SLOTS] += lanes / WARP * cost.slots;
            counts[LOGIC_SLOTS] += warps * cost.logic;
            counts[SPECIAL_SLOTS] += warps * cost.special;
            counts[SPILL_TURNS] += warps * cost.slots * costs->spilled;
        }
    }
    for (const auto &[place, record] : lines) {
        emit(record);
        for (int counter = 0; counter < COUNTERS; counter++)
            launch.counts[counter] += record.counts[counter];
    }
    for (const auto &slice : slices)
        launch.counts[HOTTEST] = std::max(launch.counts[HOTTEST], slice.second);
    launch.counts[LAUNCHES] = 1, launch.counts[EXECUTED] = (double)executed;
    emit(launch);
}

static std::map<const Context *, Warps> plugins;

extern "C" void initializePlugins(Context *context) {
    static std::once_flag once;
    std::call_once(once, optimize_as_for_gpu);
    context->registerPlugin(&plugins.try_emplace(context, context).first->second);
}

extern "C" void releasePlugins(Context *context) {
    context->unregisterPlugin(&plugins.at(context));
    plugins.erase(context);
}
