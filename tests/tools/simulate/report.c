// The report's table, with a row for each kernel.
#include "simulate.h"

#include <math.h>
#include <string.h>

double per(const double *counts, Counter above, Counter below, double otherwise) {
    return counts[below] > 0 ? counts[above] / counts[below] : otherwise;
}

const char *bound_of(const Kernel *kernel) {
    static const char *const names[] = {"memory",  "L2 cache", "L1 cache",   "instructions",
                                        "atomics", "latency",  "work-groups"};
    const double *counts = kernel->all.counts, *limits = kernel->estimate.limits;
    Limit slowest = 0;
    for (Limit limit = 0; limit < LIMITS; limit++)
        slowest = limits[limit] > limits[slowest] ? limit : slowest;
    if (slowest != BY_L1 || counts[L1_TURNS] >= fmax(counts[LOCAL_TURNS], counts[SPILL_TURNS]))
        return names[slowest];
    return counts[SPILL_TURNS] > counts[LOCAL_TURNS]         ? "spills"
           : counts[LOCAL_TURNS] < 1.5 * counts[IDEAL_TURNS] ? "local memory"
                                                             : "banks";
}

// The columns, by their names in the CSV.
static double value_of(const Kernel *kernel, const char *column) {
    const double *counts = kernel->all.counts;
    const struct {
        const char *name;
        double value;
    } columns[] = {{"sectors_per_request", per(counts, SECTORS, REQUESTS, 0)},
                   {"bank_ways", per(counts, LOCAL_TURNS, IDEAL_TURNS, 1)},
                   {"active_lanes", per(counts, LANE_SLOTS, SLOTS, 1)},
                   {"occupancy", kernel->estimate.occupancy},
                   {"atomic_ways", per(counts, ATOMIC_WAYS, ATOMICS, 0)},
                   {"estimated_ms", kernel->estimate.ms}};
    for (size_t i = 0; i < COUNT(columns); i++)
        if (strcmp(columns[i].name, column) == 0)
            return columns[i].value;
    return NAN;
}

double column_value(const Simulation *simulation, const char *kernel, const char *column) {
    const Kernel *found = find_kernel(simulation, kernel);
    return found ? value_of(found, column) : NAN;
}

static void print_rows(FILE *out, const Simulation *simulation, const char *format) {
    for (const Kernel *k = simulation->kernels; k < simulation->kernels + simulation->count; k++)
        fprintf(out, format, k->all.kernel, k->all.counts[LAUNCHES],
                value_of(k, "sectors_per_request"), value_of(k, "bank_ways"),
                value_of(k, "active_lanes"), value_of(k, "occupancy"), value_of(k, "atomic_ways"),
                value_of(k, "estimated_ms"), bound_of(k));
}

void write_csv(FILE *out, const Simulation *simulation) {
    fputs("kernel,launches,sectors_per_request,bank_ways,active_lanes,occupancy,atomic_ways,"
          "estimated_ms,bound\n",
          out);
    print_rows(out, simulation, "%s,%.0f,%.4f,%.4f,%.4f,%.4f,%.4f,%.6g,%s\n");
}

static int slowest_first(const void *a, const void *b) {
    double x = ((const Kernel *)a)->estimate.ms, y = ((const Kernel *)b)->estimate.ms;
    return (x < y) - (x > y);
}

void print_simulation(FILE *out, const Simulation *simulation) {
    const Kernel *first = simulation->kernels, *end = first + simulation->count;
    fprintf(out, "What an H100 would do. The times are estimates%s.\n",
            simulation->is_scaled ? " for the full size, from a small case" : "");
    fputs("kernel               launches  sectors/request  bank ways  active lanes  occupancy  "
          "atomic ways  estimated ms  bound\n",
          out);
    print_rows(out, simulation, "%-20s %8.0f %16.1f %10.1f %13.2f %10.2f %12.1f %13.4g  %s\n");
    double waits = simulation->ms;
    for (const Kernel *k = first; k < end; k++)
        waits -= k->estimate.ms;
    fprintf(out, "%-95s %13.4g\n", "(the host's waits, and its downloads of partial results)",
            waits);
    fputs("tests/tools/simulate/README.md explains the columns.\n", out);

    Kernel sorted[MAX_KERNELS];
    qsort(memcpy(sorted, first, simulation->count * sizeof *first), simulation->count,
          sizeof *first, slowest_first);
    for (const Kernel *k = sorted;
         k < sorted + simulation->count && k->estimate.ms >= simulation->ms / 20; k++) {
        fprintf(out, "\n%s, %.0f%% of the time:\n", k->all.kernel,
                100 * k->estimate.ms / simulation->ms);
        print_causes(out, k, simulation->is_scaled);
    }
}
