// The steps of `unmix`, and their host. A cube that fits the device is loaded once. A larger one is
// read again for each pass.
#include "passes.h"

#include "ladders.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PART = 256, SLICES = 8 }; // as in kernels/include/purest.h

// The steps differ only in two of their kernels, so their plans name no host of their own.
typedef struct {
    Plan plan;
    const char *project, *solve;
    bool solves_lanes; // a work-item of `solve` takes ITEM_HEIGHT pixels
} Kernels;
static const Kernels kernels[] = {
    {{NULL, "ITEM_HEIGHT", {64, 1}}, "project_scalars", "solve"},
    {{NULL, "ITEM_WIDTH ITEM_HEIGHT", {64, 1}}, "project_vectors", "solve"},
    {{NULL, "ITEM_WIDTH ITEM_HEIGHT", {64, 1}}, "project_vectors", "solve_lockstep", true}};

// clang-format off
static const Step unmix_advanced[] = {
    {"original", "unmix_1_original.cl", "one work-item projects a pixel, and one runs its active-set solver",
     0, &kernels[0].plan, .groups = {1, POWERS_OF_2}},
    {"vectors", "unmix_2_vectors.cl", "register tiling: a spectrum is loaded once, in vectors, for all the materials",
     0, &kernels[1].plan, .groups = {1, POWERS_OF_2}},
    {"lockstep", "unmix_3_lockstep.cl", "predication: every pixel's solver does the same arithmetic, without branches",
     ON_CPU | ON_GPU, &kernels[2].plan, .groups = {1, POWERS_OF_2}},
    {0}};
// clang-format on
const Ladder unmix_ladder = {NULL, unmix_advanced};

struct Passes {
    Job job; // the first member, so that scale_spectrum() finds the others
    Run *run;
    const Kernels *kernels;
    size_t materials;
    Spectra all; // its values are only the reference's
    bool in_pass;
    float *largest; // what each spectrum of the strip was divided by, or 0 for an invalid one
    int exponent;   // the device's scales are those over 2 to this power
    cl_uint candidates;
    double height; // of the hull that they were last projected on
    cl_mem rows, triangle, limits, scales, y, shares, members, list, distances, parts, sums, totals;
    cl_mem pinned; // holds the two arrays, which a GPU then reaches without a copy
    float *upload, *download;
};

bool holds_cube(const Passes *p) {
    return p->run->step && p->job.room == p->all.pixels;
}

static size_t part_count(const Passes *p) {
    return divide_up(p->job.pixels, PART);
}

// The host's array must stay as it is until the next read, which also waits for this.
static void send(const Passes *p, cl_mem buffer, size_t bytes, const void *from) {
    CHECK(clEnqueueWriteBuffer(p->job.device->queue, buffer, CL_FALSE, 0, bytes, from, 0, NULL,
                               NULL));
}

static void scale_spectrum(Job *job, float *spectrum, size_t pixel) {
    ((Passes *)job)->largest[pixel] = divide_by_largest(spectrum, job->strip.bands);
}

// Scales are relative to the largest that takes part, so that no sum of them overflows.
static void send_scales(Passes *p) {
    const float *scales = p->largest;
    const uint8_t *aside = p->all.aside + p->job.strips.corner;
    size_t pixels = p->job.pixels;
    float largest = FLT_MIN, *relative = p->download;
    for (size_t i = 0; i < pixels; i++)
        if (scales[i] > largest && !aside[i])
            largest = scales[i];
    p->exponent = ilogbf(largest);
    float factor = ldexpf(1, -p->exponent);
    for (size_t i = 0; i < pixels; i++)
        relative[i] = scales[i] > 0 && !aside[i] ? MAX(scales[i] * factor, FLT_MIN) : 0;
    send(p, p->scales, pixels * sizeof *relative, relative);
    CHECK(clFinish(p->job.device->queue));
}

void set_aside(Passes *p, const uint8_t *aside) {
    p->all.aside = aside;
    if (holds_cube(p))
        send_scales(p);
}

// The planes of `y` are padded to whole vectors, and the padding must be 0.
static bool load(Passes *p) {
    bool more = next_strip(&p->job);
    percent_done = -1; // nothing tells how many passes there will be
    if (more)
        clear_buffer(&p->job, p->y, (p->materials + 2) * round_up(p->job.pixels, 8));
    return more;
}

// `while (next_turn(p)) { ... }` runs the body for each strip. The reference has none.
static bool next_turn(Passes *p) {
    if (!p->run->step)
        return false;
    if (holds_cube(p))
        return p->in_pass = !p->in_pass;
    bool more = load(p);
    run_phase(p->run, UPLOAD);
    if (more)
        send_scales(p);
    run_phase(p->run, COMPUTE);
    return more;
}

static void start_on_device(Passes *p, const Cube *cube) {
    Job *job = &p->job;
    *job = job_of(p->run, cube, (Settings){.window = 1}, NULL);
    p->kernels = (const Kernels *)p->run->step->plan;
    bool is_cpu = job->device->is_cpu;
    size_t count = p->materials, bands = job->strip.bands;
    job->item[0] = is_cpu ? 8 : 4;
    job->item[1] = is_cpu ? 8 : 1;
    job->scale = scale_spectrum;
    char *options = format_text("-DMATERIALS=%zu", count);
    job_start(job,
              (Needs){{count + 3, count + 7, divide_up(count * bands, PART)}, .many_passes = true},
              options);
    free(options);
    if (is_cpu && !p->run->group[0]) // a part is work enough for a core
        job->group[0] = 1;

    size_t plane = round_up(job->room, 8), parts = divide_up(job->room, PART);
    p->rows = new_buffer(job, count * bands);
    p->triangle = new_buffer(job, count * count);
    p->limits = new_buffer(job, count);
    p->scales = new_buffer(job, plane);
    p->y = new_buffer(job, (count + 2) * plane);
    p->shares = new_buffer(job, (count + 1) * plane);
    p->members = new_buffer(job, 2 * plane);
    p->list = new_buffer(job, plane);
    p->distances = new_buffer(job, plane);
    p->parts = new_buffer(job, 3 * (count + 1) * parts);
    p->sums = new_buffer(job, count * bands * parts);
    p->totals = new_buffer(job, SLICES * count * bands);
    size_t up = count * (bands + count + 1);
    size_t down = MAX(job->room, SLICES * count * bands) + 3 * (count + 1) * parts;
    p->upload = map_pinned(job->device, (up + down) * sizeof(float), &p->pinned);
    p->download = p->upload + up;
    p->largest = allocate(job->room, sizeof *p->largest);
    job->reads_again = !holds_cube(p);
    if (holds_cube(p))
        load(p);
}

Passes *passes_start(Run *run, const Cube *cube, size_t materials) {
    Passes *p = allocate(1, sizeof *p);
    *p = (Passes){.run = run, .materials = materials, .all = {cube_pixels(cube), cube->bands}};
    if (run->step) {
        start_on_device(p, cube);
    } else {
        run_phase(run, IDLE); // reading a file is none of the phases
        p->all.values = p->download = allocate(p->all.pixels, cube->bands * sizeof(float));
        cube->read(cube->source, 0, p->all.pixels, p->download, cube->bands);
    }
    percent_done = -1;
    return p;
}

void passes_finish(Passes *p) {
    if (p->run->step) {
        job_finish(&p->job);
        release_pinned(p->job.device, p->pinned, p->upload);
    } else {
        free(p->download);
    }
    free(p->largest);
    free(p);
}

// `count` rows, times `factor`. The device's others are 0.
static void send_rows(const Passes *p, const double *rows, size_t count, double factor) {
    size_t bands = p->all.bands, pitch = p->job.strip.bands;
    memset(p->upload, 0, p->materials * pitch * sizeof *p->upload);
    for (size_t k = 0; k < count; k++)
        for (size_t b = 0; b < bands; b++)
            p->upload[k * pitch + b] = (float)(rows[k * bands + b] * factor);
    send(p, p->rows, p->materials * pitch * sizeof *p->upload, p->upload);
}

// A number for each of the first `count` materials.
static void send_limits(const Passes *p, const double *limits, size_t count) {
    float *floats = p->upload + p->materials * (p->job.strip.bands + p->materials);
    for (size_t k = 0; k < p->materials; k++)
        floats[k] = k < count ? (float)limits[k] : 0;
    send(p, p->limits, p->materials * sizeof *floats, floats);
}

static void send_basis(const Passes *p, const Basis *basis) {
    size_t count = p->materials;
    float *floats = p->upload + count * p->job.strip.bands;
    for (size_t i = 0; i < count * count; i++)
        floats[i] = (float)basis->r[i];
    send(p, p->triangle, count * count * sizeof *floats, floats);
    send_rows(p, basis->q, count, 1);
}

// kernels/unmix_1_original.cl explains `list` and `trusted`.
static void project(const Passes *p, cl_mem list, cl_float trusted) {
    cl_uint count = list ? p->candidates : p->job.pixels;
    launch(&p->job, p->kernels->project, count,
           ARGS(ARG(p->job.cube), ARG(p->rows), ARG(list), ARG(count), ARG(trusted), ARG(p->y)));
}

static void launch_parts(const Passes *p, const char *name, size_t each, const Arg *args) {
    launch_plan(&p->job, name, (size_t[3]){part_count(p) * each}, args);
}

// Adds up the parts' counts for the first `count` materials.
static void add_counts(const Passes *p, size_t count, uint32_t *totals) {
    cl_uint *parts = (cl_uint *)p->download;
    read_buffer(&p->job, p->parts, part_count(p) * p->materials * sizeof *parts, parts);
    for (size_t part = 0; part < part_count(p); part++)
        for (size_t k = 0; k < count; k++)
            totals[k] += parts[part * p->materials + k];
}

void count_near(Passes *p, const Simplex *simplex, uint32_t *near) {
    memset(near, 0, simplex->count * sizeof *near);
    if (!p->run->step)
        count_near_reference(p->all, simplex, near);
    while (next_turn(p)) {
        send_rows(p, simplex->rows, simplex->count, ldexp(1, p->exponent));
        send_limits(p, simplex->offsets, simplex->count);
        project(p, NULL, -INFINITY);
        launch_parts(p, "count_near", p->materials,
                     ARGS(ARG(p->y), ARG(p->scales), ARG(p->limits), ARG(p->parts)));
        add_counts(p, simplex->count, near);
    }
}

// Only the mean of the residuals matters here, so each may be a few percent off.
static void find_purity(const Passes *p, const Basis *basis) {
    send_basis(p, basis);
    project(p, NULL, 5e-8f * (float)MAX(p->job.strip.bands, 200));
    launch(&p->job, "find_purity", divide_up(p->job.pixels, p->job.item[1]),
           ARGS(ARG(p->y), ARG(p->scales), ARG(p->triangle), ARG(p->shares)));
}

Purest find_purest(Passes *p, const Basis *basis) {
    Purest purest = {0};
    size_t count = p->materials;
    if (!p->run->step)
        find_purest_reference(p->all, basis, &purest);
    while (next_turn(p)) {
        find_purity(p, basis);
        launch_parts(p, "summarise", count + 1, ARGS(ARG(p->shares), ARG(p->parts)));
        const float *summary = p->download;
        read_buffer(&p->job, p->parts, part_count(p) * 3 * (count + 1) * sizeof(float),
                    p->download);
        for (size_t part = 0; part < part_count(p); part++, summary += 3 * (count + 1)) {
            for (size_t i = 0; i < 3 * count; i++)
                note_purity(purest.largest[i / 3], summary[i]);
            purest.residuals += summary[3 * count];
            purest.pixels += (size_t)summary[3 * count + 1];
        }
    }
    return purest;
}

// Adds the members of the first `count` materials to their sums and counts.
static void add_members(const Passes *p, size_t count, double *sums, uint32_t *counts) {
    cl_uint across = p->job.device->is_cpu ? 1 : 64;
    size_t bands = p->all.bands, pitch = p->job.strip.bands;
    launch_parts(p, "sum_members", across,
                 ARGS(ARG(p->job.cube), ARG(p->scales), ARG(p->members), ARG(across), ARG(p->sums),
                      ARG(p->parts)));
    launch(&p->job, "merge_sums", SLICES * p->materials * pitch / 4,
           ARGS(ARG(p->sums), ARG(p->parts), ARG(p->totals)));
    add_counts(p, count, counts);
    read_buffer(&p->job, p->totals, SLICES * p->materials * pitch * sizeof(float), p->download);
    double unit = ldexp(1, p->exponent);
    for (size_t slice = 0; slice < SLICES; slice++)
        for (size_t k = 0; k < count; k++)
            for (size_t b = 0; b < bands; b++)
                sums[k * bands + b] += p->download[(slice * p->materials + k) * pitch + b] * unit;
}

void sum_purest(Passes *p, const Basis *basis, const double *least, double *sums,
                uint32_t *counts) {
    memset(sums, 0, p->materials * p->all.bands * sizeof *sums);
    memset(counts, 0, p->materials * sizeof *counts);
    if (!p->run->step)
        sum_purest_reference(p->all, basis, least, sums, counts);
    while (next_turn(p)) {
        if (!holds_cube(p)) // else the purities are still there
            find_purity(p, basis);
        send_limits(p, least, p->materials);
        launch(&p->job, "choose", p->job.pixels,
               ARGS(ARG(p->shares), ARG(p->limits), ARG(p->members)));
        add_members(p, p->materials, sums, counts);
    }
}

// PoCL keeps the private arrays of a whole work-group on one thread's stack, where those of many
// solvers would not fit.
static void solve(const Passes *p) {
    Job job = p->job;
    job.group[0] = job.device->is_cpu ? 1 : job.group[0];
    launch_plan(&job, p->kernels->solve,
                (size_t[3]){divide_up(job.pixels, p->kernels->solves_lanes ? job.item[1] : 1)},
                ARGS(ARG(p->y), ARG(p->triangle), ARG(p->shares)));
}

void map_pixels(Passes *p, const Basis *basis, float *maps) {
    if (!p->run->step)
        map_reference(p->all, basis, maps);
    while (next_turn(p)) {
        const Job *job = &p->job;
        size_t pixels = job->pixels;
        send_basis(p, basis);
        project(p, NULL, INFINITY);
        solve(p);
        run_phase(p->run, DOWNLOAD);
        for (size_t k = 0; k <= p->materials; k++)
            CHECK(clEnqueueReadBuffer(job->device->queue, p->shares, CL_FALSE,
                                      k * round_up(pixels, 8) * sizeof *maps, pixels * sizeof *maps,
                                      maps + k * p->all.pixels + p->job.strips.corner, 0, NULL,
                                      NULL));
        run_phase(p->run, COMPUTE);
    }
}

void set_candidates(Passes *p, const uint32_t *pixels, size_t count, float *mean) {
    size_t bands = p->all.bands;
    p->candidates = count;
    send(p, p->list, count * sizeof *pixels, pixels);
    clear_buffer(&p->job, p->members, 2 * p->all.pixels);
    launch(&p->job, "choose_listed", count,
           ARGS(ARG(p->list), ARG(p->candidates), ARG(p->members)));
    double *sums = memset(allocate(bands, sizeof *sums), 0, bands * sizeof *sums);
    add_members(p, 1, sums, &(uint32_t){0});
    for (size_t b = 0; b < bands; b++)
        mean[b] = (float)(sums[b] / (double)count);
    free(sums);
}

void project_candidates(Passes *p, const double *rows, size_t count, double height) {
    p->height = height;
    send_rows(p, rows, count, 1);
    project(p, p->list, INFINITY);
}

const float *measure_candidates(Passes *p, const double *lost, double height, double *unit) {
    *unit = ldexp(1, p->exponent);
    cl_float2 heights = {{(float)(p->height / *unit), (float)(height / *unit)}};
    send_limits(p, lost, p->materials);
    launch(&p->job, "measure_distances", p->candidates,
           ARGS(ARG(p->y), ARG(p->scales), ARG(p->list), ARG(p->candidates), ARG(p->limits),
                ARG(heights), ARG(p->distances)));
    read_buffer(&p->job, p->distances, p->candidates * sizeof(float), p->download);
    return p->download;
}
