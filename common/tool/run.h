// One run of one step of a ladder: its stopwatch, its profile and its progress.
#ifndef RUN_H
#define RUN_H

#include "../device.h"

#include <signal.h>

typedef struct Plan Plan; // how a step is launched: each chapter's ladder defines its own

enum { ON_CPU = 1, ON_GPU = 2 }; // any device that is not a CPU counts as a GPU

// The sizes of work-group that a step's kernels can take from --group.
typedef struct {
    int dimensions; // 1 or 2, or 0 where the design fixes the size
    enum { ANY_SIZE, POWERS_OF_2 } sizes;
    size_t most[2]; // the largest width and height, or 0 for what the device allows
} Groups;

// Hardware that only some devices have.
typedef struct {
    const char *name;
    bool (*is_in)(const Device *device);
} Feature;

bool device_has_wide_vectors(const Device *device); // of 16 floats, as AVX-512 has

typedef struct {
    const char *name; // for --variant
    const char *file; // in kernels/ or advanced/kernels/
    const char *idea; // for --list-variants
    int fast_on;      // where `fast` means this step
    const Plan *plan;
    Groups groups;
    const Feature *fast_with; // if not NULL, `fast` prefers this step, but only on such a device
} Step;

// A command's steps: two arrays that end with {0}, or NULL. `reference` and `fast` are not rows.
typedef struct {
    const Step *main_line, *advanced;
} Ladder;

const Step *ladder_next(const Ladder *ladder, const Step *step); // after NULL comes the first
#define FOR_EACH_STEP(s, ladder) for (const Step *(s) = NULL; ((s) = ladder_next(ladder, s));)

const Step *ladder_find(const Ladder *ladder, const char *name);     // NULL if there is none
const Step *ladder_fast(const Ladder *ladder, const Device *device); // each kind has one

typedef enum { SETUP, BUILD, UPLOAD, COMPUTE, DOWNLOAD, PHASES, IDLE = PHASES } Phase;
enum { MAX_REPEAT = 1000 };

typedef struct {
    const Step *step;        // NULL for the reference
    Device *device;          // NULL for the reference
    const char *kernel_path; // --kernel, or NULL
    int repeat;              // --repeat, or 0
    int queued;        // for very short work in a benchmark: the calls that share a wait, or 0
    size_t group[2];   // --group, or 0
    double ms[PHASES]; // the stopwatch's result; the fields below are its own
    Phase phase;
    double since;
    int lap;
    double laps[MAX_REPEAT + 1];
} Run;

// Waits for the device, then charges the time from here on to `phase`.
void run_phase(Run *run, Phase phase);
// Charges a time that was measured elsewhere, as where phases overlap and events time them.
void run_charge(Run *run, Phase phase, double ms);

// `while (run_again(run)) { ... }` is the COMPUTE phase. The body runs once, or 1 + `repeat` times
// and the median of the repeats counts. Transfers inside the body count once.
bool run_again(Run *run);

extern bool profile_wanted, profile_paused; // --repeat profiles only its last run
// The last argument of clEnqueueNDRangeKernel: a place for its event, or NULL without --profile.
cl_event *profile_event(cl_kernel kernel);
void drop_profiling(Device *device); // of its queue, which costs a GPU microseconds at each wait
void profile_print(void); // "kernel NAME LAUNCHES MS" on stderr, in the order of first launch

void progress_show(bool shown);            // the time so far, on a terminal
extern volatile sig_atomic_t percent_done; // is shown beside it, unless it is -1
#define progress(done, total) (percent_done = (int)(100.0 * (double)(done) / (double)(total)))

#endif
