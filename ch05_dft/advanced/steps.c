// The table of the advanced steps, and the host of those that have kernels for volumes or for real
// data.
#include "advanced.h"
#include "passes.h"

// Adds a launch of `unpack` or `packed_gain`. The job's shape is that of the packed points.
typedef void RealHost(Job *job, cl_kernel kernel, Route route, const Arg *args);

// A step's plan points to the first member of this if its host is extended_transform().
typedef struct {
    Plan plan;
    VolumeHost *volume; // or NULL
    RealHost *real;     // or NULL
} ExtendedPlan;

static const ExtendedPlan *extended(const Step *step) {
    return (const ExtendedPlan *)step->plan;
}

enum { SHARE = 4096 }; // as in dft_14_real.cl

static void real_rows(Job *job, cl_kernel kernel, Route route, const Arg *args) {
    size_t length = shape_side(&job->shape, 0), rows = shape_points(&job->shape) / length;
    add_launch(job, kernel, route, divide_up(length, SHARE), rows, 1, args);
}

static void hermitian_rows(Job *job, cl_kernel kernel, Route route, const Arg *args) {
    size_t length = shape_side(&job->shape, 0), rows = shape_points(&job->shape) / length;
    add_items(job, kernel, route, (length / 2 + 1) * rows, 1, args);
}

static void add_transform(Job *job, Direction direction) {
    VolumeHost *volume = extended(job->run->step)->volume;
    add_axes(job, volume ? volume(job, direction) : 0, direction);
}

static void extended_transform(Run *run, Task task) {
    Job *job = job_start(run, task.shape);
    add_transform(job, task.direction);
    if (task.filter) {
        add_gains(job, *task.filter);
        add_transform(job, INVERSE);
    }
    job_run(job, task.in, task.out, shape_points(&task.shape));
}

bool draws_spectrum(const Step *step) {
    return step && step->plan->host == extended_transform;
}

bool takes_packed(const Step *step, const Shape *shape) {
    return draws_spectrum(step) && extended(step)->real && shape_side(shape, 0) % 2 == 0;
}

static Job *plan_packed(Run *run, Task task) {
    RealHost *add_rows = extended(run->step)->real;
    cl_uint width = shape_side(&task.shape, 0), height = shape_side(&task.shape, 1);
    cl_uint depth = shape_side(&task.shape, 2);
    Shape packed = task.shape;
    packed.sides[packed.rank - 1] /= 2;

    Job *job = job_start(run, packed);
    add_transform(job, FORWARD);
    if (task.filter) {
        cl_uint high = task.filter->high;
        cl_mem by_x = gains_table(job, *task.filter, width);
        cl_mem by_y = gains_table(job, *task.filter, height);
        cl_mem by_z = gains_table(job, *task.filter, depth);
        add_rows(
            job, step_kernel(job, "packed_gain"), ping_pong(&job->data, true),
            ARGS(ARG(width), ARG(height), ARG(depth), ARG(by_x), ARG(by_y), ARG(by_z), ARG(high)));
        add_transform(job, INVERSE);
    } else {
        add_rows(job, step_kernel(job, "unpack"), ping_pong(&job->data, false),
                 ARGS(ARG(width), ARG(height), ARG(depth)));
    }
    return job;
}

void run_packed(Run *run, Task task) {
    job_run(plan_packed(run, task), task.in, task.out, shape_points(&task.shape) >> !!task.filter);
}

void run_spectrum(Run *run, Task task, float scale) {
    bool packed = takes_packed(run->step, &task.shape);
    cl_uint width = shape_side(&task.shape, 0), height = shape_side(&task.shape, 1);
    cl_uint depth = shape_side(&task.shape, 2);
    size_t points = shape_points(&task.shape), rows = (size_t)height * depth;
    task.shape.sides[task.shape.rank - 1] >>= packed;
    Job *job = job_start(run, task.shape);
    add_transform(job, FORWARD);
    job->data.at->points = points >> packed;
    add_items(job, file_kernel(job, "spectrum.cl", packed ? "packed_spectrum" : "spectrum"),
              (Route){job->data.at, &job->picture},
              divide_up(width >> packed, 8) * (packed ? divide_up(rows, 8) : rows), 1,
              ARGS(ARG(width), ARG(height), ARG(depth), ARG(scale)));
    job->data.at = &job->picture;
    job_run(job, task.in, task.out, divide_up(points, sizeof(Complex)));
}

#define EXTENDED(lines, largest_prime, volume, real)                                               \
    &(ExtendedPlan){{extended_transform, lines, largest_prime}, volume, real}.plan

// clang-format off
static const Step dft_advanced[] = {
    {"local", "dft_8_local.cl", "specialization and register tiling: a kernel built for each length keeps the points in registers",
     0, &(Plan){whole_transform, local_lines, 13}},
    {"slices", "dft_9_slices.cl", "long columns stay in registers, and cross local memory in slices",
     0, &(Plan){whole_transform, slices_lines, 13}},
    {"vectors", "dft_10_vectors.cl", "SIMD across eight neighbouring lines, with all stages in the cache",
     0, &(Plan){whole_transform, vectors_lines, 13}},
    {"prefetch", "dft_11_prefetch.cl", "software prefetching: columns arrive while their first stage computes",
     0, &(Plan){whole_transform, prefetch_lines, 13}},
    {"planes", "dft_12_planes.cl", "cache blocking: both axes of a volume's plane in one pass through memory",
     0, EXTENDED(prefetch_lines, 13, planes_volume, NULL)},
    {"convolution", "dft_13_convolution.cl", "kernel fusion for prime lengths: all of Bluestein's method in the cache",
     0, EXTENDED(convolution_lines, 0, planes_volume, NULL)},
    {"real", "dft_14_real.cl", "Hermitian symmetry: real data is transformed as half as many complex points",
     ON_CPU, EXTENDED(convolution_lines, 0, planes_volume, real_rows)},
    {"split", "dft_15_split.cl", "a structure of arrays (split-complex): small volumes take two stages an axis, and one transpose",
     ON_CPU, EXTENDED(convolution_lines, 0, split_volume, real_rows),
     .fast_with = &(Feature){"vectors of 16 floats", device_has_wide_vectors}},
    {"bluestein", "dft_16_bluestein.cl", "prime lengths on a GPU: a pruned convolution that stays in the registers",
     0, &(Plan){whole_transform, pruned_convolution_lines}},
    {"hermitian", "dft_17_hermitian.cl", "real data on a GPU: a work-item takes a point and its opposite",
     ON_GPU, EXTENDED(pruned_convolution_lines, 0, NULL, hermitian_rows)},
    {0}};
// clang-format on

const Ladder dft_ladder = {dft_main_line, dft_advanced};
