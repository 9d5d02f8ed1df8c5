// Adds up the plugin's records by kernel and line. For a case of growth.h, it then scales the
// counts of the last small sizes up to the full one.
#include "simulate.h"

#include <math.h>
#include <string.h>

typedef struct {
    Simulation found;
    Record size;
    double host[COUNTERS]; // its reads between launches, and the bytes of all its reads
} Run;

static void add_counts(Record *sum, const Record *more) {
    for (Counter counter = 0; counter < COUNTERS; counter++)
        sum->counts[counter] += more->counts[counter];
    if (more->waste > sum->waste) {
        sum->waste = more->waste;
        sum->worst = more->worst, sum->is_merged = more->is_merged;
    }
}

Kernel *find_kernel(const Simulation *simulation, const char *name) {
    for (size_t i = 0; i < simulation->count; i++)
        if (strcmp(simulation->kernels[i].all.kernel, name) == 0)
            return (Kernel *)&simulation->kernels[i];
    return NULL;
}

static void add_line(Kernel *kernel, const Record *line) {
    for (Record *known = kernel->lines; known < kernel->lines + kernel->line_count; known++) {
        if (known->line == line->line && strcmp(known->file, line->file) == 0) {
            add_counts(known, line);
            return;
        }
    }
    size_t bytes = kernel->line_count * sizeof *line;
    kernel->lines = enlarge(kernel->lines, bytes, bytes + sizeof *line);
    kernel->lines[kernel->line_count++] = *line;
}

static void add_record(Simulation *simulation, const Record *record) {
    Kernel *kernel = find_kernel(simulation, record->kernel);
    if (!kernel && simulation->count == MAX_KERNELS) {
        snprintf(simulation->fault, sizeof simulation->fault, "there are over %d kernels",
                 MAX_KERNELS);
        return;
    }
    if (!kernel) {
        kernel = &simulation->kernels[simulation->count++];
        *kernel = (Kernel){*record};
        memset(kernel->all.counts, 0, sizeof kernel->all.counts);
    }
    if (record->kind == LINE) {
        add_line(kernel, record);
        return;
    }
    add_counts(&kernel->all, record);
    Estimate own = estimate(record);
    kernel->estimate.ms += own.ms;
    kernel->estimate.balanced += own.balanced;
    kernel->estimate.occupancy = fmax(kernel->estimate.occupancy, own.occupancy);
    for (Limit limit = 0; limit < LIMITS; limit++)
        kernel->estimate.limits[limit] += own.limits[limit];
}

// A count that was `a` and then `b` as the size grew `ratio` times, after `steps` more such steps.
// Where the size doubles or leaps, a count is a constant and a multiple of the size. Where it grows
// in two dimensions, a count is a power of the side, perhaps times its logarithm.
static double extrapolate(double a, double b, double ratio, double steps, bool has_logarithm) {
    double growth = b / a, scale = pow(ratio, steps);
    if (a <= 0 || b <= 0)
        return b * scale;
    double logarithm = has_logarithm && growth > ratio ? 1 + (1 - ratio / growth) * steps : 1;
    if (ratio != 2 && ratio != LEAP)
        return b * pow(scale, fmax(round(2 * log(growth) / log(ratio)) / 2, 0)) * logarithm;
    return growth > ratio ? b * scale * logarithm
                          : b + fmax(b - a, 0) * (scale - 1) / (1 - 1 / ratio);
}

static double launches_at(double a, double b, double ratio, double steps) {
    return a >= 16 && b >= 0.9 * sqrt(ratio) * a ? b * pow(b / a, steps)
                                                 : b + fmax(b - a, 0) * steps;
}

// The runs are two sizes on one compute unit, and the second size again on two. The third shows
// what a launch costs for each compute unit, if the host has asked how many there are.
static void scale_kernel(Kernel *kernel, const Run runs[3], double ratio, double steps) {
    const Kernel *smaller = find_kernel(&runs[0].found, kernel->all.kernel);
    const Kernel *wider = find_kernel(&runs[2].found, kernel->all.kernel);
    const double *a = smaller ? smaller->all.counts : (double[COUNTERS]){0};
    Record before = kernel->all;
    const double *b = before.counts;
    double *full = kernel->all.counts, copies = runs[1].size.copies;
    bool follows_units = wider && wider->all.counts[GROUPS] > 1.4 * b[GROUPS];
    bool was_underfilled =
        ratio == LEAP &&
        (b[GROUPS] > a[GROUPS] || b[LANE_SLOTS] / b[SLOTS] > 2 * a[LANE_SLOTS] / a[SLOTS]);
    double launches = smaller ? launches_at(a[LAUNCHES], b[LAUNCHES], ratio, steps) : b[LAUNCHES];
    bool has_logarithm = ratio > LEAP || (ratio != 4 && launches > b[LAUNCHES]);
    // No count outgrows both the input and the instructions. If one seems to, a stride has changed.
    double most_growth =
        smaller && !has_logarithm ? fmax(ratio, b[LANE_SLOTS] / a[LANE_SLOTS]) : INFINITY;
    for (Counter c = 0; c < COUNTERS; c++) {
        full[c] = extrapolate(was_underfilled ? 0 : fmax(a[c], b[c] / most_growth), b[c], ratio,
                              steps, has_logarithm);
        if (follows_units)
            full[c] += fmax(wider->all.counts[c] - b[c], 0) * (UNITS - 1);
        full[c] *= follows_units && c == GROUPS ? 1 : copies;
    }
    full[LAUNCHES] = launches;

    // The longest chain varies by chance, so a small growth counts for nothing.
    double chain = b[LONGEST] / b[LAUNCHES],
           chain_before = smaller ? a[LONGEST] / a[LAUNCHES] : chain;
    if (follows_units)
        full[LONGEST] = full[GROUP_CYCLES] / full[GROUPS] * launches;
    else if (chain > 1.25 * chain_before && !was_underfilled)
        full[LONGEST] = extrapolate(a[LONGEST], b[LONGEST], ratio, steps, has_logarithm);
    else
        full[LONGEST] = chain * launches;
    // A lone work-group whose warps were not yet all busy will loop, with a load and a store a
    // turn.
    if (ratio != 4 && b[GROUPS] == b[LAUNCHES] && full[GROUPS] == launches * copies &&
        b[REQUESTS] < 2 * b[LAUNCHES] * before.group / WARP)
        full[LONGEST] = fmax(full[LONGEST], chain * full[REQUESTS] / copies / 2 /
                                                (double)divide_up(before.group, WARP));
    kernel->estimate = estimate(&kernel->all);
    kernel->estimate.occupancy = kernel->estimate.filled; // a small input alone would fill nothing
    before.counts[LAUNCHES] = full[LAUNCHES];
    kernel->all = before; // the report shows what was counted
}

static void scale_run(Run runs[3]) {
    double ratio = runs[1].size.size / runs[0].size.size;
    double steps = log(runs[1].size.full_size / runs[1].size.size) / log(ratio);
    for (size_t i = 0; i < runs[1].found.count; i++)
        scale_kernel(&runs[1].found.kernels[i], runs, ratio, steps);
    double *a = runs[0].host, *b = runs[1].host;
    b[READS] = launches_at(a[READS], b[READS], ratio, steps);
    b[READ_BYTES] =
        extrapolate(a[READ_BYTES], b[READ_BYTES], ratio, steps, false) * runs[1].size.copies;
    runs[1].found.is_scaled = true;
}

// The file may come from a student's process, so nothing in it is trusted.
static bool read_record(FILE *counts, Record *record) {
    if (fread(record, sizeof *record, 1, counts) != 1)
        return false;
    record->kernel[sizeof record->kernel - 1] = record->file[sizeof record->file - 1] = 0;
    record->group = MAX(record->group, 1), record->registers = MAX(record->registers, 1);
    record->worst.bytes = MIN(MAX(record->worst.bytes, 1), 16);
    record->worst.operation %= ATOMIC + 1u;
    return true;
}

void read_simulation(FILE *counts, Simulation *simulation) {
    static Run runs[3]; // the latest is the last
    memset(runs, 0, sizeof runs);
    Run *run = &runs[2];
    bool has_read = false;
    for (Record record; !*run->found.fault && read_record(counts, &record);) {
        if (record.kind ==
            SIZE) { // it follows a run, and says how many of its bytes were the result
            run->size = record;
            run->host[READ_BYTES] = fmax(run->host[READ_BYTES] - record.counts[READ_BYTES], 0);
            has_read = false;
            if (record.units > 1)
                break;
            simulation_free(&runs[0].found);
            runs[0] = runs[1], runs[1] = runs[2], runs[2] = (Run){0};
        } else if (record.kind == STOP) {
            snprintf(run->found.fault, sizeof run->found.fault, "the kernel '%s' %s", record.kernel,
                     record.file);
        } else if (record.kind == READ) {
            run->host[READ_BYTES] += record.counts[READ_BYTES];
            has_read = true;
        } else {
            run->host[READS] += has_read;
            has_read = false;
            add_record(&run->found, &record);
        }
    }
    if (run->size.units > 1 && runs[0].size.size > 0)
        scale_run(runs), run = &runs[1];
    else
        run->host[READ_BYTES] = 0; // which may be all the result
    *simulation = run->found;
    run->found.count = 0;
    simulation->ms = host_ms(run->host, (double)simulation->count);
    for (size_t i = 0; i < simulation->count; i++)
        simulation->ms += simulation->kernels[i].estimate.ms;
    for (size_t i = 0; i < COUNT(runs); i++)
        simulation_free(&runs[i].found);
}

void simulation_free(Simulation *simulation) {
    while (simulation->count > 0)
        free(simulation->kernels[--simulation->count].lines);
}
