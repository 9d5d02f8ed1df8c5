// An H100's time for some launches. Its parts work at the same time, so each part's work is divided
// by that part's rate, and the slowest decides. The sizes are from NVIDIA's data sheet, and the
// rates and delays from validate/probes.csv.
#include "simulate.h"

#include <math.h>

// A compute unit.
#define GHZ 1.98
enum { MOST_WARPS = 64, MOST_GROUPS = 32, REGISTERS = 65536, LOCAL_BYTES = 228 << 10 };
#define START_CYCLES 600 // for which a work-group holds its place without working
#define SLOTS_A_CYCLE 4.0
#define LOGIC_A_CYCLE 2.0
#define SPECIAL_A_CYCLE 0.5

// The whole GPU, in nanoseconds.
#define MEMORY_BYTES_A_NS 3090.0
#define L2_TURNS_A_NS 150.0
#define L2_BYTES 25e6 // half of the cache, since each half keeps its own copy of what it reads
#define ATOMIC_NS 0.7
#define GROUP_NS 0.6
#define LAUNCH_NS 4700.0
#define WAIT_NS 6500.0
#define READ_NS 16000.0
#define BUS_BYTES_A_NS 32.0

// How many work-groups each resource of a compute unit allows. The driver keeps 1 KiB for each.
typedef struct {
    size_t by_size, by_local, by_registers;
} Room;

static Room room_for(const Record *kernel) {
    size_t warps = divide_up(kernel->group, WARP), registers = round_up(kernel->registers, 8);
    return (Room){MIN(MOST_GROUPS, MOST_WARPS / warps),
                  LOCAL_BYTES / (kernel->local_bytes + (size_t)1024),
                  REGISTERS / (registers * WARP * warps)};
}

static double resident_groups(const Record *kernel) {
    Room room = room_for(kernel);
    return (double)MAX(MIN(room.by_size, MIN(room.by_local, room.by_registers)), 1);
}

const char *scarcest_resource(const Record *kernel) {
    static char words[96];
    Room room = room_for(kernel);
    if (room.by_size <= MIN(room.by_local, room.by_registers))
        sprintf(words, "the work-group's size of %u", kernel->group);
    else if (room.by_local <= room.by_registers)
        sprintf(words, "the work-group's %u bytes of local memory", kernel->local_bytes);
    else
        sprintf(words, "a work-item's registers, of which it has about %u", kernel->registers);
    return words;
}

Estimate estimate(const Record *launches) {
    const double *counts = launches->counts;
    double warps = (double)divide_up(launches->group, WARP), resident = resident_groups(launches);

    // All the work over its longest chain is how much can run side by side.
    double work = fmax(counts[GROUP_CYCLES], counts[WARP_CYCLES] / warps);
    double groups = fmax(counts[GROUPS] / counts[LAUNCHES], work / fmax(counts[LONGEST], 1));
    double units = fmin(groups, UNITS), cycle = 1 / GHZ / units;
    double bytes = counts[MEMORY_SECTORS] * SECTOR;

    Estimate e = {.occupancy = fmin(resident, groups) * warps / MOST_WARPS,
                  .filled = fmin(resident, ceil(groups / UNITS)) * warps / MOST_WARPS};
    e.limits[BY_MEMORY] = bytes / counts[LAUNCHES] > L2_BYTES ? bytes / MEMORY_BYTES_A_NS : 0;
    e.limits[BY_L2] = counts[L2_TURNS] / L2_TURNS_A_NS * UNITS / units;
    e.limits[BY_L1] = (counts[L1_TURNS] + counts[LOCAL_TURNS] + counts[SPILL_TURNS]) * cycle;
    e.limits[BY_INSTRUCTIONS] =
        cycle * fmax(counts[SLOTS] / SLOTS_A_CYCLE, fmax(counts[LOGIC_SLOTS] / LOGIC_A_CYCLE,
                                                         counts[SPECIAL_SLOTS] / SPECIAL_A_CYCLE));
    e.limits[BY_ATOMICS] = counts[HOTTEST] * ATOMIC_NS;
    e.balanced = (work + START_CYCLES * counts[GROUPS]) / resident / UNITS / GHZ;
    e.limits[BY_LATENCY] = fmax(counts[LONGEST] / GHZ, e.balanced);
    e.limits[BY_GROUPS] = counts[GROUPS] * GROUP_NS;

    // Two limits that are close do not overlap perfectly, so this is a smooth maximum.
    double sum = 0;
    for (Limit limit = 0; limit < LIMITS; limit++)
        sum += pow(e.limits[limit], 3);
    e.ms = (cbrt(sum) + counts[LAUNCHES] * LAUNCH_NS) / 1e6;
    return e;
}

double host_ms(const double *counts, double launches) {
    return ((launches > 0) * WAIT_NS + counts[READS] * READ_NS +
            counts[READ_BYTES] / BUS_BYTES_A_NS) /
           1e6;
}
