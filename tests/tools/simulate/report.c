// What the student reads: a row for each kernel, and then the costliest lines with their causes.
#include "simulate.h"

#include <math.h>
#include <string.h>

enum { MOST_LINES = 4 };

static double per(const double *counts, Counter above, Counter below, double otherwise) {
    return counts[below] > 0 ? counts[above] / counts[below] : otherwise;
}

static const char *bound_of(const Kernel *kernel) {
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

// A line's share of its kernel's time. It has its share of each limit, and a limit counts as much
// as it does in estimate().
static double share_of(const Kernel *kernel, const Record *line) {
    const double *own = line->counts, *all = kernel->all.counts;
    double turns = all[L1_TURNS] + all[LOCAL_TURNS] + all[SPILL_TURNS], sum = 0, weights = 0;
    double parts[LIMITS][2] = {
        [BY_MEMORY] = {own[MEMORY_SECTORS], all[MEMORY_SECTORS]},
        [BY_L2] = {own[L2_TURNS], all[L2_TURNS]},
        [BY_L1] = {own[L1_TURNS] + own[LOCAL_TURNS] + own[SPILL_TURNS], turns},
        [BY_INSTRUCTIONS] = {own[SLOTS], all[SLOTS]},
        [BY_ATOMICS] = {own[REQUESTS] > 0 ? own[ATOMIC_WAYS] : 0, all[ATOMIC_WAYS]}};
    for (Limit limit = 0; limit < LIMITS; limit++) {
        double weight = parts[limit][1] > 0 ? pow(kernel->estimate.limits[limit], 2) : 0;
        sum += weight > 0 ? weight * parts[limit][0] / parts[limit][1] : 0;
        weights += weight;
    }
    return weights > 0 ? sum / weights : 0;
}

// Why the lanes of the line's worst request are apart.
static void print_spacing(FILE *out, const Request *request) {
    int64_t step = 0, last = -1;
    int pairs = 0, alike = 0;
    for (int lane = 0; lane < WARP; lane++) {
        if (!(request->lanes >> lane & 1))
            continue;
        int64_t at = (int64_t)request->at[lane];
        step = last >= 0 && pairs++ == 0 ? at - last : step;
        alike += last >= 0 && at - last == step;
        last = at;
    }
    const char *verb = request->operation == LOAD ? "read" : "write";
    if (3 * alike < 2 * pairs || step == 0)
        fprintf(out, "the work-items %s scattered places", verb);
    else if (llabs(step) > request->bytes)
        fprintf(out, "adjacent work-items %s %lld bytes apart", verb, llabs(step));
    else
        fprintf(out, alike < pairs ? "it spans several rows"
                                   : "it does not start at a multiple of 32 bytes");
}

static void print_cause(FILE *out, const Record *line) {
    static const char *const operations[] = {"load", "store", "atomic"};
    const double *counts = line->counts;
    const Request *request = &line->worst;
    Service service = serve_request(request, line->is_merged);
    double lanes = per(counts, LANE_SLOTS, SLOTS, 1);
    if (counts[SPILL_TURNS] > counts[L1_TURNS] + counts[LOCAL_TURNS]) {
        fputs("its private values live in memory, where registers would cost nothing, because an "
              "array's index is not a constant or there are too many. (Registers: chapter 6, "
              "`registers`.)",
              out);
    } else if (counts[ATOMICS] > 0 && !request->is_local) {
        fprintf(out,
                "its atomics queue at the L2 cache, and %.1f lanes of a warp meet at one address "
                "where 1 would be ideal. (Privatization: chapter 2, `local`.)",
                per(counts, ATOMIC_WAYS, ATOMICS, 0));
    } else if (request->is_local && per(counts, LOCAL_TURNS, IDEAL_TURNS, 1) >= 1.5) {
        fprintf(out, "a warp's %s in local memory takes %.0f turns where %.0f would do, because ",
                operations[request->operation], service.turns, service.ideal_turns);
        print_spacing(out, request);
        fputs(" and so share banks. (Bank conflicts: chapter 2, `replicated`, and chapter 5, "
              "`tiled`.)",
              out);
    } else if (!request->is_local && per(counts, SECTORS, IDEAL_SECTORS, 1) >= 1.5) {
        fprintf(out, "a warp's %s touches %u sectors where %u would do, because ",
                operations[request->operation], service.sector_count, service.ideal_sectors);
        print_spacing(out, request);
        fputs(". (Chapter 1, \"Coalescing\".)", out);
    } else if (lanes < 0.7) {
        fprintf(out,
                "only %.1f of a warp's 32 lanes take part, because the work-items go different "
                "ways or the work-group is small. (Divergence: chapter 3, `reduce`.)",
                lanes * WARP);
    } else if (counts[REQUESTS] > 0 && request->bytes < 4) {
        fprintf(
            out,
            "a warp's %s moves only %u bytes where it could move 512, because a work-item takes "
            "%u at a time. (Wide loads: chapter 2, `wide`.)",
            operations[request->operation], WARP * request->bytes, request->bytes);
    } else {
        fputs(counts[REQUESTS] + counts[LOCAL_REQUESTS] > 0
                  ? "its accesses waste nothing, so only "
                    "fewer of them would help. (Reuse: chapter 6, `registers`.)"
                  : "it is arithmetic.",
              out);
    }
}

// The causes that lie in the launch, and not in a line.
static void print_launch_cause(FILE *out, const Kernel *kernel, bool is_scaled) {
    const char *bound = bound_of(kernel);
    if (strcmp(bound, "work-groups") == 0)
        fprintf(out, "  Its work-groups do less than it takes to start them. (Thread coarsening: "
                     "chapter 1, `vectors`.)\n");
    if (strcmp(bound, "latency") != 0)
        return;
    if (!is_scaled && kernel->all.counts[GROUPS] < UNITS * kernel->all.counts[LAUNCHES])
        fprintf(out,
                "  This launch is too small to fill an H100's %d compute units, so the counters "
                "say more than the time.\n",
                UNITS);
    else if (kernel->estimate.occupancy > 0.7)
        fprintf(out, "  Its warps mostly wait, since each has few loads under way at a time. Give "
                     "a work-item more "
                     "data. (Wide loads: chapter 2, `wide`.)\n");
    else
        fprintf(out,
                "  Its warps mostly wait, and there are too few to take turns. A work-group has %u "
                "work-items, "
                "%u bytes of local memory and about %u registers a work-item. An H100 has room for "
                "270,336 "
                "work-items. (Chapter 1, \"Latency and occupancy\".)\n",
                kernel->all.group, kernel->all.local_bytes, kernel->all.registers);
}

// The costliest line that is less so than `below`, and its share.
static const Record *next_line(const Kernel *kernel, const Record *above, double *share) {
    const Record *best = NULL;
    double ceiling = above ? share_of(kernel, above) : 2;
    *share = 0;
    for (const Record *line = kernel->lines; line < kernel->lines + kernel->line_count; line++) {
        double own = share_of(kernel, line);
        if (line->line && own > *share && (own < ceiling || (own == ceiling && line > above)))
            best = line, *share = own;
    }
    return best;
}

void print_simulation(FILE *out, const Simulation *simulation) {
    fprintf(out, "What an H100 would do. The times are estimates%s.\n",
            simulation->is_scaled ? " for the full size, from a small case" : "");
    fputs("kernel               launches  sectors/request  bank ways  active lanes  occupancy  "
          "atomic ways  estimated ms  bound\n",
          out);
    print_rows(out, simulation, "%-20s %8.0f %16.1f %10.1f %13.2f %10.2f %12.1f %13.4g  %s\n");
    for (const Kernel *k = simulation->kernels; k < simulation->kernels + simulation->count; k++) {
        if (k->estimate.ms < simulation->ms / 20)
            continue;
        fprintf(out, "\n%s:\n", k->all.kernel);
        print_launch_cause(out, k, simulation->is_scaled);
        double share;
        const Record *line = next_line(k, NULL, &share);
        for (int n = 0; n < MOST_LINES && line && share >= 0.08;
             n++, line = next_line(k, line, &share)) {
            bool has_name = strcmp(line->file, "input.cl") != 0; // which is Oclgrind's for any text
            fprintf(out, "  %s%sline %u, %.0f%% of its work: ", has_name ? line->file : "",
                    has_name ? ", " : "", line->line, 100 * share);
            print_cause(out, line);
            fputc('\n', out);
        }
    }
}

static bool is_named(const Record *line, const char *name) {
    size_t length = strlen(line->kernel);
    return strncmp(name, line->kernel, length) == 0 &&
           (!name[length] || (line->worst.is_local && strcmp(name + length, ":local") == 0));
}

const Record *worst_line(const Simulation *simulation, const char *kernel) {
    const Record *worst = NULL;
    double most = 0;
    for (const Kernel *k = simulation->kernels; k < simulation->kernels + simulation->count; k++) {
        for (const Record *line = k->lines; line < k->lines + k->line_count; line++) {
            double ms = share_of(k, line) * k->estimate.ms;
            if (line->worst.lanes && ms > most && (!kernel || is_named(line, kernel)))
                worst = line, most = ms;
        }
    }
    return worst;
}
