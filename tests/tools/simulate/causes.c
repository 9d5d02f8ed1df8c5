// Which lines of a kernel cost most, and why, in plain sentences.
#include "simulate.h"

#include <math.h>
#include <string.h>

enum { MOST_LINES = 4 };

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

typedef enum { NO_FLAW, SPILLS, CONTENTION, CONFLICTS, UNCOALESCED, DIVERGENCE, NARROW } Flaw;

static Flaw flaw_of(const Record *line) {
    const double *counts = line->counts;
    bool is_local = line->worst.is_local;
    if (counts[SPILL_TURNS] > counts[L1_TURNS] + counts[LOCAL_TURNS])
        return SPILLS;
    if (counts[ATOMICS] > 0 && counts[REQUESTS] > 0 &&
        !(is_local && line->worst.operation == ATOMIC))
        return CONTENTION;
    if (is_local ? per(counts, LOCAL_TURNS, IDEAL_TURNS, 1) >= 1.5
                 : per(counts, SECTORS, IDEAL_SECTORS, 1) >= 1.5)
        return is_local ? CONFLICTS : UNCOALESCED;
    if (per(counts, LANE_SLOTS, SLOTS, 1) < 0.7)
        return DIVERGENCE;
    return counts[REQUESTS] > 0 && line->worst.bytes < 4 ? NARROW : NO_FLAW;
}

static void print_cause(FILE *out, const Record *line, const char *bound) {
    static const char *const operations[] = {"load", "store", "atomic"};
    const double *counts = line->counts;
    const Request *request = &line->worst;
    const char *operation = operations[request->operation];
    Service service = serve_request(request, line->is_merged);
    switch (flaw_of(line)) {
    case SPILLS:
        fputs("its private values live in memory, where registers would cost nothing, because an "
              "array's index is not a constant or there are too many. (Registers: chapter 6, "
              "`registers`.)",
              out);
        break;
    case CONTENTION:
        fputs("its atomics queue at the L2 cache behind those of all the other warps", out);
        if (per(counts, ATOMIC_WAYS, ATOMICS, 0) >= 1.5)
            fprintf(out, ", and %.1f lanes of a warp meet at one address where 1 would be ideal",
                    per(counts, ATOMIC_WAYS, ATOMICS, 0));
        fputs(". (Privatization: chapter 2, `local`.)", out);
        break;
    case CONFLICTS:
        fprintf(out,
                "a warp's %s in local memory takes up to %.0f turns where %.0f would do. Its lanes "
                "share banks, because ",
                operation, service.turns, service.ideal_turns);
        print_spacing(out, request);
        fputs(". (Bank conflicts: chapter 2, `replicated`, and chapter 5, `tiled`.)", out);
        break;
    case UNCOALESCED:
        fprintf(out, "a warp's %s touches up to %u sectors where %u would do, because ", operation,
                service.sector_count, service.ideal_sectors);
        print_spacing(out, request);
        fputs(". (Chapter 1, \"Coalescing\".)", out);
        break;
    case DIVERGENCE:
        fprintf(out,
                "only %.1f of a warp's 32 lanes take part, because the work-items go different "
                "ways or the work-group is small. (Divergence: chapter 3, `reduce`.)",
                per(counts, LANE_SLOTS, SLOTS, 1) * WARP);
        break;
    case NARROW:
        fprintf(out,
                "a warp's %s moves only %u bytes where it could move 512, because a work-item "
                "takes %u at a time. (Wide loads: chapter 2, `wide`.)",
                operation, WARP * request->bytes, request->bytes);
        break;
    case NO_FLAW:
        fputs(counts[REQUESTS] + counts[LOCAL_REQUESTS] == 0
                  ? "it is arithmetic, so only fewer or simpler operations would help."
              : strcmp(bound, "memory") == 0
                  ? "it runs at the memory's bandwidth, so only fewer passes over the data would "
                    "help."
              : request->is_local
                  ? "its local accesses waste little, so only fewer of them would help."
                  : "its global accesses waste little, so only fewer of them would help.",
              out);
    }
}

static bool is_imbalanced(const Kernel *kernel) {
    return strcmp(bound_of(kernel), "latency") == 0 &&
           kernel->estimate.limits[BY_LATENCY] > 1.5 * kernel->estimate.balanced;
}

// The causes that lie in the launch, and not in a line. Returns whether there is one.
static bool print_launch_cause(FILE *out, const Kernel *kernel, bool is_scaled) {
    const Record *all = &kernel->all;
    if (strcmp(bound_of(kernel), "work-groups") == 0)
        fputs("  Its work-groups do less than it takes to start them. (Thread coarsening: chapter "
              "1, `vectors`.)\n",
              out);
    else if (strcmp(bound_of(kernel), "latency") != 0)
        return false;
    else if (!is_scaled && all->counts[GROUPS] < UNITS * all->counts[LAUNCHES])
        fprintf(out,
                "  This launch is too small to fill an H100's %d compute units, so the counters "
                "say more than the time.\n",
                UNITS);
    else if (is_imbalanced(kernel))
        fputs("  It lasts as long as its slowest work-group, while much of the GPU is idle. Share "
              "that work among more work-items: an H100 has room for 270,336. (Load balancing: "
              "chapter 3, `cooperative`.)\n",
              out);
    else if (kernel->estimate.occupancy > 0.7)
        fputs("  Its warps mostly wait, since each has few loads under way at a time. Give a "
              "work-item more data. (Wide loads: chapter 2, `wide`.)\n",
              out);
    else
        fprintf(out,
                "  Its warps mostly wait, and too few fit in a compute unit to take turns. The "
                "limit is %s. (Chapter 1, \"Latency and occupancy\".)\n",
                scarcest_resource(all));
    return true;
}

// The costliest line that is less so than `above`, and its share.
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

// Prints at most `most` lines that have a flaw, or that have none. Returns how many.
static int print_lines(FILE *out, const Kernel *kernel, bool flawed, double least_share, int most) {
    int count = 0;
    double share;
    const Record *line = next_line(kernel, NULL, &share);
    for (; count < most && line && share >= least_share; line = next_line(kernel, line, &share)) {
        if ((flaw_of(line) != NO_FLAW) != flawed)
            continue;
        bool has_name = strcmp(line->file, "input.cl") != 0; // which is Oclgrind's for any text
        fprintf(out, "  %s%sline %u, %.0f%% of its work: ", has_name ? line->file : "",
                has_name ? ", " : "", line->line, 100 * share);
        print_cause(out, line, bound_of(kernel));
        fputc('\n', out);
        count++;
    }
    return count;
}

void print_causes(FILE *out, const Kernel *kernel, bool is_scaled) {
    const double notable = 0.08;
    bool has_cause = print_launch_cause(out, kernel, is_scaled);
    if (is_scaled && is_imbalanced(kernel))
        return; // the lines' shares are of all the work, and not of the slowest group's
    int flaws = print_lines(out, kernel, true, notable, MOST_LINES);
    if (!has_cause) // beside a flaw, a sound line is shown only if it takes most of the work
        print_lines(out, kernel, false, flaws > 0 ? 0.5 : notable, MOST_LINES - flaws);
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
