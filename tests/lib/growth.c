#include "growth.h"

#include "attempt.h"
#include "counts.h"
#include "harness.h"

#include <math.h>

// Oclgrind's instructions. The sizes grow until one run has ENOUGH to be typical.
#define ENOUGH 6e6
#define TOO_MANY 120e6 // in all the runs

bool is_modelled(void) {
    return getenv("SIMULATE_COUNTS");
}

// Closes the plugin's records of a run with one of its size, and returns what the run did.
static Work close_run(const Scaling *scaling) {
    static FILE *counts;
    static long start;
    if (!counts && !(counts = fopen(getenv("SIMULATE_COUNTS"), "a+b")))
        fail("cannot open the model's counts");
    Record record;
    Work work = {.fewest_groups = INFINITY};
    double longest = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (fseek(counts, start, SEEK_SET); fread(&record, sizeof record, 1, counts);) {
            double executed = record.kind == LAUNCH ? record.counts[EXECUTED] : 0;
            if (executed > longest)
                longest = executed, work.main_groups = record.counts[GROUPS];
            if (executed > 0 && pass == 0)
                work.executed += executed, work.slots += record.counts[SLOTS];
            else if (executed > work.executed / 50)
                work.fewest_groups = fmin(work.fewest_groups, record.counts[GROUPS]);
        }
    }
    record = (Record){SIZE, .size = (double)scaling->size, scaling->full_size, scaling->copies,
                      (double)device->units};
    record.counts[READ_BYTES] = (double)scaling->result_bytes;
    if (fseek(counts, 0, SEEK_END) || !fwrite(&record, sizeof record, 1, counts) || fflush(counts))
        fail("cannot write the model's counts");
    start = ftell(counts);
    return work;
}

// A host may launch so many work-groups for each compute unit. So the device has one unit, which
// even a small input fills. If the work-groups did not multiply, the last size runs again with two.
// If the work does not grow at first, one tile is larger than the input, and the size leaps.
bool grow(Scaling *scaling) {
    if (scaling->runs++ == 0) {
        device->units = 1;
        return true;
    }
    Work before = scaling->work, now = scaling->work = close_run(scaling);
    if ((test_state && test_state->smallest.verdict != PASSED) || device->units > 1)
        return false;
    scaling->spent += now.executed;
    bool has_grown = now.slots > 1.3 * before.slots;
    size_t ratio = !has_grown && scaling->runs == 3 && scaling->ratio == 2 ? LEAP : scaling->ratio;
    bool is_last = ((has_grown || ratio == 4) && now.executed * (double)ratio > 2 * ENOUGH) ||
                   scaling->spent > TOO_MANY ||
                   (double)(scaling->size * ratio) > scaling->full_size;
    if (scaling->runs == 2 || !is_last) {
        scaling->size *= ratio;
        return true;
    }
    device->units = 2;
    if (now.fewest_groups <= before.fewest_groups || now.main_groups <= before.main_groups)
        return true;
    close_run(scaling);
    return false;
}
