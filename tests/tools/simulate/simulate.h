// The GPU model: from the plugin's counts to an estimated time and its causes. README.md explains.
#ifndef SIMULATE_H
#define SIMULATE_H

#include "counts.h"
#include "raw.h"

// What can limit a kernel.
typedef enum {
    BY_MEMORY,
    BY_L2,
    BY_L1,
    BY_INSTRUCTIONS,
    BY_ATOMICS,
    BY_LATENCY,
    BY_GROUPS,
    LIMITS
} Limit;

typedef struct {
    double limits[LIMITS]; // the nanoseconds that each would take alone
    double balanced;       // what BY_LATENCY would be if the work were spread evenly
    double ms;
    double occupancy, filled; // the share of warps in the fullest compute unit, if it could have
                              // all the groups, and as they spread
} Estimate;

// All the launches of one kernel.
typedef struct {
    Record all;
    Estimate estimate;
    Record *lines;
    size_t line_count;
} Kernel;

enum { MAX_KERNELS = 64 };
typedef struct {
    Kernel kernels[MAX_KERNELS];
    size_t count;
    double ms;       // of all, with the host's waits
    bool is_scaled;  // to the full size of a case
    char fault[320]; // why there is no estimate, or ""
} Simulation;

// start.c. After this, `oclgrind PRELOADED PROGRAM` poses as a GPU, and counts into the file.
typedef enum { UNROLLED, USUAL, LITERAL } Optimization;
void pose_as_gpu(const char *plugin_path, FILE *counts, Optimization optimization);
#define PRELOADED "sh", "-c", "LD_PRELOAD=$OCLGRIND_PLUGINS:$LD_PRELOAD exec \"$@\"", "sh"
char *descriptor_path(int descriptor); // by which a child can open a file that it inherits

// model.c
enum { UNITS = 132 };
Estimate estimate(const Record *launches);
const char *scarcest_resource(const Record *kernel);   // what limits the occupancy, in words
double host_ms(const double *counts, double launches); // for waiting and for reading back

// gather.c
void read_simulation(FILE *counts, Simulation *simulation);
Kernel *find_kernel(const Simulation *simulation, const char *name); // or NULL
void simulation_free(Simulation *simulation);

// report.c
double per(const double *counts, Counter above, Counter below, double otherwise); // their ratio
const char *bound_of(const Kernel *kernel);
void print_simulation(FILE *out, const Simulation *simulation);
void write_csv(FILE *out, const Simulation *simulation);
double column_value(const Simulation *simulation, const char *kernel, const char *column); // or NaN

// causes.c
void print_causes(FILE *out, const Kernel *kernel, bool is_scaled);
// Of the named kernel, or for NULL of any. "KERNEL:local" asks for an access to local memory.
// Returns NULL if there is no such access.
const Record *worst_line(const Simulation *simulation, const char *kernel);

// picture.c
void draw_request(FILE *out, const Record *line);

#endif
