// What the plugin counts. It appends these records to the file that $SIMULATE_COUNTS names.
#ifndef COUNTS_H
#define COUNTS_H

#include <stdbool.h>
#include <stdint.h>

enum { WARP = 32, SECTOR = 32, CACHE_LINE = 128, BANKS = 32 };
enum { LEAP = 8 }; // the ratio of two SIZEs, of which the first did not fill a tile

// A request is one load, store or atomic of a warp. A turn is one cycle of a cache or of the banks.
typedef enum {
    SLOTS,          // instructions that warps have issued
    LANE_SLOTS,     // the same, times the share of lanes that took part
    LOGIC_SLOTS,    // those for the unit of comparisons, shifts and logic
    SPECIAL_SLOTS,  // those for the unit of roots, reciprocals and conversions to integers
    REQUESTS,       // to global or constant memory
    SECTORS,        // that they touched
    IDEAL_SECTORS,  // that would have held their bytes
    L1_TURNS,       // that they took
    LOCAL_REQUESTS, // to local memory
    LOCAL_TURNS,    // that they took
    IDEAL_TURNS,    // that they would have taken without bank conflicts
    SPILL_TURNS,    // of the L1 cache, for private values that are not in registers
    L2_TURNS,       // one for each sector that is read, and more for one that is written
    MEMORY_SECTORS, // different ones that a launch read, and different ones that it wrote
    ATOMICS,        // requests, to any memory
    ATOMIC_WAYS,    // the most lanes with one address in each of those
    HOTTEST,        // turns of atomics at the busiest slice of the L2 cache
    WARP_CYCLES,    // that each warp would take on an idle GPU
    GROUP_CYCLES,   // the same for each work-group
    LONGEST,        // the same for the slowest work-group of each launch
    GROUPS,
    LAUNCHES,
    READS,      // of the host, after a launch
    READ_BYTES, // in those
    EXECUTED,   // what the simulation costs, in Oclgrind's simplest instructions
    COUNTERS
} Counter;

typedef enum { LOAD, STORE, ATOMIC } Operation;

typedef struct {
    Operation operation;
    bool is_local;
    uint32_t bytes, lanes; // for each lane, and a bit for each that takes part
    uint64_t at[WARP];     // from the buffer's start
} Request;

typedef struct {
    // A LAUNCH follows the records of its LINEs, and has their counts too. A READ is the host's.
    // A STOP says in `file` why there can be no estimate. A SIZE comes from a case of growth.h.
    enum { LINE, LAUNCH, READ, STOP, SIZE } kind;
    char kernel[64], file[192];
    uint32_t line;
    Request worst; // the line's most wasteful request
    double waste;
    bool is_merged;
    uint32_t group, local_bytes, registers; // of a work-group, and of a work-item
    double size, full_size, copies, units;  // of a SIZE
    double counts[COUNTERS];
} Record;

// request.c
typedef struct {
    uint64_t sectors[WARP];
    unsigned ways[WARP]; // the turns of atomics in each
    unsigned sector_count, ideal_sectors, line_count, same_address;
    double turns, ideal_turns;
} Service;
Service serve_request(const Request *request, bool is_merged);
double waste_of(const Request *request, const Service *service); // 1 for none
void count_service(const Request *request, const Service *service, double *counts);

#endif
