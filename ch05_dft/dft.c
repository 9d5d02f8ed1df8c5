// The OpenCL host of chapter 5. A transform is a chain of passes, each from one buffer to another.
// The passes take turns between `out` and one work buffer, so that the last one writes `out`.
#include "dft.h"

#include "device.h"

#include <math.h>
#include <stdlib.h>

// The lines along one axis: `length` points each, which lie `stride` apart.
typedef struct {
    cl_uint length, stride;
    cl_uint padded;       // for Bluestein's method; 0 if the length splits into our radices
    cl_mem roots;         // the roots of unity of `length`, or of `padded`
    cl_mem chirp, filter; // Bluestein's tables
} Axis;

typedef struct {
    Device *device;
    Program *program;
    size_t rank;
    cl_uint points;
    cl_float sign, scale;
    Axis axes[3];
    cl_mem in, out, work, padded[2];
    cl_mem buffers[24]; // all that must be released
    size_t buffer_count;
} Job;

// Where a chain of passes stands.
typedef struct {
    cl_mem from, to, spare;
    size_t passes_left;
    cl_float scale; // the last pass multiplies by this
} Chain;

struct Plan {
    void (*prepare)(Job *job); // work that depends only on the shape; may be NULL
    void (*enqueue)(const Job *job);
};

static cl_mem new_buffer(Job *job, cl_mem_flags flags, size_t points, const void *host) {
    device_require(job->device, points * sizeof(Complex));
    cl_int status;
    cl_mem buffer = clCreateBuffer(job->device->context, flags, points * sizeof(Complex),
                                   (void *)host, &status);
    CHECK_STATUS(clCreateBuffer, status);
    return job->buffers[job->buffer_count++] = buffer;
}

static void launch(const Job *job, const char *name, size_t items, const Arg *args) {
    cl_kernel kernel = program_kernel(job->program, name);
    for (cl_uint i = 0; args[i].size; i++)
        CHECK(clSetKernelArg(kernel, i, args[i].size, args[i].value));
    size_t group = device_group(job->device, 128), range = round_up(items, group);
    CHECK(
        clEnqueueNDRangeKernel(job->device->queue, kernel, 1, NULL, &range, &group, 0, NULL, NULL));
}

static Chain chain_start(cl_mem from, cl_mem last, cl_mem other, size_t passes, cl_float scale) {
    return (Chain){from, passes % 2 ? last : other, passes % 2 ? other : last, passes, scale};
}

static cl_float chain_scale(const Chain *chain) {
    return chain->passes_left == 1 ? chain->scale : 1;
}

static void chain_advance(Chain *chain) {
    *chain = (Chain){chain->to, chain->spare, chain->to, chain->passes_left - 1, chain->scale};
}

// The slides' scheme: transform the rows, then transpose, which brings the next axis into the rows.
static void direct_enqueue(const Job *job) {
    size_t passes = job->rank > 1 ? 2 * job->rank : 1;
    Chain c = chain_start(job->in, job->out, job->work, passes, 1);
    for (size_t axis = job->rank; axis-- > 0;) {
        cl_uint length = job->axes[axis].length;
        cl_float scale = axis == 0 ? job->scale : 1;
        launch(job, "DFT", job->points,
               ARGS(ARG(c.from), ARG(c.to), ARG(job->points), ARG(length), ARG(job->sign),
                    ARG(scale)));
        chain_advance(&c);
        if (job->rank > 1) {
            launch(job, "transpose", job->points,
                   ARGS(ARG(c.from), ARG(c.to), ARG(job->points), ARG(length)));
            chain_advance(&c);
        }
    }
}

static const struct {
    cl_uint size;
    const char *kernel;
} radices[] = {{4, "radix4"}, {2, "radix2"},   {3, "radix3"},  {5, "radix5"},
               {7, "radix7"}, {11, "radix11"}, {13, "radix13"}};

// How many stages the radices make of a length; 0 if it is 1, or has another prime factor.
static size_t stage_count(size_t length) {
    size_t stages = 0;
    for (size_t r = 0; r < COUNT(radices); r++)
        for (; length % radices[r].size == 0; stages++)
            length /= radices[r].size;
    return length == 1 ? stages : 0;
}

// An FFT of all the lines among `points`, a launch a stage.
static void stages(const Job *job, Chain *c, cl_uint points, cl_uint length, cl_uint stride,
                   cl_mem roots) {
    cl_uint done = 1; // the product of the radices so far
    for (size_t r = 0; r < COUNT(radices); r++) {
        for (; length / done % radices[r].size == 0; done *= radices[r].size) {
            cl_float scale = chain_scale(c);
            launch(job, radices[r].kernel, points / radices[r].size,
                   ARGS(ARG(c->from), ARG(c->to), ARG(points), ARG(length), ARG(stride), ARG(done),
                        ARG(roots), ARG(scale)));
            chain_advance(c);
        }
    }
}

// A table of exp(sign * 2 pi i * t / period), where t is n or n^2. Doubles keep its last bit right.
static cl_mem new_table(Job *job, size_t count, uint64_t period, bool squared) {
    Complex *table = allocate(count, sizeof *table);
    for (uint64_t n = 0; n < count; n++) {
        double angle =
            job->sign * 2 * M_PI * (double)((squared ? n * n : n) % period) / (double)period;
        table[n] = (Complex){(float)cos(angle), (float)sin(angle)};
    }
    cl_mem buffer = new_buffer(job, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, count, table);
    free(table);
    return buffer;
}

static cl_uint padded_points(const Job *job, const Axis *axis) {
    return job->points / axis->length * axis->padded;
}

static void fft_prepare(Job *job) {
    size_t most = 0;
    for (Axis *axis = job->axes; axis < job->axes + job->rank; axis++) {
        if (axis->length > 1 && stage_count(axis->length) == 0)
            for (axis->padded = 1; axis->padded < 2 * axis->length - 1;)
                axis->padded *= 2;
        size_t period = axis->padded ? axis->padded : axis->length;
        axis->roots = new_table(job, period, period, false);
        most = MAX(most, padded_points(job, axis));
    }
    for (size_t i = 0; i < 2 && most > 0; i++)
        job->padded[i] = new_buffer(job, CL_MEM_READ_WRITE, most, NULL);

    for (Axis *axis = job->axes; axis < job->axes + job->rank; axis++) {
        if (!axis->padded)
            continue;
        axis->chirp = new_table(job, axis->length, 2 * (uint64_t)axis->length, true);
        axis->filter = new_buffer(job, CL_MEM_READ_WRITE, axis->padded, NULL);
        launch(job, "make_filter", axis->padded,
               ARGS(ARG(axis->chirp), ARG(job->padded[0]), ARG(axis->length), ARG(axis->padded)));
        Chain c = chain_start(job->padded[0], axis->filter, job->padded[1],
                              stage_count(axis->padded), 1 / (float)axis->padded);
        stages(job, &c, axis->padded, axis->padded, 1, axis->roots);
    }
}

// One pass of the outer chain, with two FFTs of the padded length inside.
static void bluestein(const Job *job, Chain *outer, const Axis *axis) {
    cl_uint points = padded_points(job, axis);
    Chain c = {job->padded[0], job->padded[1], job->padded[0], 2 * stage_count(axis->padded), 1};
    launch(job, "chirp_in", points,
           ARGS(ARG(outer->from), ARG(c.from), ARG(points), ARG(axis->length), ARG(axis->stride),
                ARG(axis->padded), ARG(axis->chirp)));
    stages(job, &c, points, axis->padded, axis->stride, axis->roots);
    launch(job, "apply_filter", points,
           ARGS(ARG(c.from), ARG(points), ARG(axis->stride), ARG(axis->padded), ARG(axis->filter)));
    stages(job, &c, points, axis->padded, axis->stride, axis->roots);
    cl_float scale = chain_scale(outer);
    launch(job, "chirp_out", job->points,
           ARGS(ARG(c.from), ARG(outer->to), ARG(job->points), ARG(axis->length), ARG(axis->stride),
                ARG(axis->padded), ARG(axis->chirp), ARG(scale)));
    chain_advance(outer);
}

static void fft_enqueue(const Job *job) {
    size_t passes = 0;
    for (const Axis *axis = job->axes; axis < job->axes + job->rank; axis++)
        passes += axis->padded ? 1 : stage_count(axis->length);
    if (passes == 0) // a single point is its own transform
        CHECK(clEnqueueCopyBuffer(job->device->queue, job->in, job->out, 0, 0, sizeof(Complex), 0,
                                  NULL, NULL));
    Chain c = chain_start(job->in, job->out, job->work, passes, job->scale);
    for (const Axis *axis = job->axes; axis < job->axes + job->rank; axis++) {
        if (axis->padded)
            bluestein(job, &c, axis);
        else
            stages(job, &c, job->points, axis->length, axis->stride, axis->roots);
    }
}

// clang-format off
const Step dft_ladder[] = {
    {"original", "dft_1_original.cl", "the slides' direct sum, one work-item a bin, with transposes",
     0, &(Plan){NULL, direct_enqueue}},
    {"stockham", "dft_2_stockham.cl", "an FFT, one launch a stage; Bluestein's method for large primes",
     ON_CPU | ON_GPU, &(Plan){fft_prepare, fft_enqueue}},
    {0}};
// clang-format on

void transform(Run *run, const Shape *shape, Direction direction, const Complex *in, Complex *out) {
    if (!run->step) {
        while (run_again(run))
            dft_reference(shape, direction, in, out);
        return;
    }
    size_t points = shape_points(shape), bytes = points * sizeof(Complex);
    Job job = {.device = run->device,
               .rank = shape->rank,
               .points = points,
               .sign = (float)direction,
               .scale = direction == INVERSE ? (float)(1 / (double)points) : 1};
    for (size_t axis = 0, stride = points; axis < shape->rank; axis++)
        job.axes[axis] = (Axis){shape->sides[axis], stride /= shape->sides[axis]};

    run_phase(run, SETUP);
    job.program = program_build(run, "%s", "");
    bool in_place = job.device->shares_memory;
    cl_mem_flags use_host = in_place ? CL_MEM_USE_HOST_PTR : 0;
    job.in = new_buffer(&job, CL_MEM_READ_ONLY | use_host, points, in_place ? in : NULL);
    job.out = new_buffer(&job, CL_MEM_READ_WRITE | use_host, points, in_place ? out : NULL);
    job.work = new_buffer(&job, CL_MEM_READ_WRITE, points, NULL);
    if (run->step->plan->prepare)
        run->step->plan->prepare(&job);

    run_phase(run, UPLOAD);
    if (!in_place)
        CHECK(
            clEnqueueWriteBuffer(job.device->queue, job.in, CL_TRUE, 0, bytes, in, 0, NULL, NULL));
    while (run_again(run))
        run->step->plan->enqueue(&job);
    run_phase(run, DOWNLOAD); // reading a buffer into the array that it stands on copies nothing
    CHECK(clEnqueueReadBuffer(job.device->queue, job.out, CL_TRUE, 0, bytes, out, 0, NULL, NULL));
    run_phase(run, IDLE);

    for (size_t i = 0; i < job.buffer_count; i++)
        CHECK(clReleaseMemObject(job.buffers[i]));
}
