// roof KERNELS.cl: measures the device's memory bandwidth and its rate of float arithmetic, and
// prints them as CSV. Each is the best of several kernels, whose results are checked.
#include "program.h"
#include "raw.h"

#include <stdlib.h>

enum { REPEATS = 9, ROUNDS = 4096, MOST_BYTES = 1 << 29 };

typedef struct {
    Device *device;
    size_t floats;
    cl_mem in, out; // `in` is all ones
    float *found;
} Bench;

static cl_mem filled_buffer(const Bench *b, float value) {
    cl_int status;
    cl_mem buffer = clCreateBuffer(b->device->context, CL_MEM_READ_WRITE, b->floats * sizeof value,
                                   NULL, &status);
    CHECK_STATUS(clCreateBuffer, status);
    for (size_t i = 0; i < b->floats; i++)
        b->found[i] = value;
    CHECK(clEnqueueWriteBuffer(b->device->queue, buffer, CL_TRUE, 0, b->floats * sizeof value,
                               b->found, 0, NULL, NULL));
    return buffer;
}

// The median milliseconds of a kernel that must write `expected` into the first `floats`. No two
// kernels in a row have the same, so one that writes nothing is found out.
static double time_kernel(const Bench *b, cl_kernel kernel, size_t floats, size_t width,
                          float expected) {
    size_t items = floats / width, group = device_group(b->device, b->device->is_cpu ? 16 : 256);
    CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &b->in));
    CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &b->out));
    static Run run;
    run = (Run){.device = b->device, .repeat = REPEATS};
    while (run_again(&run))
        CHECK(clEnqueueNDRangeKernel(b->device->queue, kernel, 1, NULL, &items, &group, 0, NULL,
                                     NULL));
    CHECK(clEnqueueReadBuffer(b->device->queue, b->out, CL_TRUE, 0, floats * sizeof expected,
                              b->found, 0, NULL, NULL));
    for (size_t i = 0; i < floats; i++)
        if (b->found[i] != expected)
            fail("a kernel wrote %g in place of %g, so its time means nothing", b->found[i],
                 expected);
    CHECK(clReleaseKernel(kernel));
    return run.ms[COMPUTE];
}

static cl_kernel kernel_of(cl_program program, const char *name) {
    cl_int status;
    cl_kernel kernel = clCreateKernel(program, name, &status);
    CHECK_STATUS(clCreateKernel, status);
    return kernel;
}

// Raises best[0], in GB/s, and best[1], in GFLOP/s.
static void try_shape(const Bench *b, const char *source, size_t width, int chains,
                      double best[2]) {
    char *options = format_text("-w -DWIDTH=%zu -DCHAINS=%d", width, chains);
    cl_program program = device_build(b->device, "roof.cl", source, options);
    double bytes = (double)b->floats * sizeof(float);
    double copy = 2 * bytes / time_kernel(b, kernel_of(program, "copy"), b->floats, width, 1);
    double read =
        17.0 / 16 * bytes / time_kernel(b, kernel_of(program, "add_up"), b->floats / 16, width, 16);
    best[0] = MAX(MAX(copy, read) / 1e6, best[0]);

    cl_kernel kernel = kernel_of(program, "multiply_add");
    CHECK(clSetKernelArg(kernel, 2, sizeof(cl_float), &(cl_float){1}));
    CHECK(clSetKernelArg(kernel, 3, sizeof(cl_int), &(cl_int){ROUNDS}));
    size_t floats = MIN(b->device->units * (b->device->is_cpu ? 8192 : 32768), b->floats);
    double ms = time_kernel(b, kernel, floats, width, (float)(ROUNDS * chains));
    best[1] = MAX(2.0 * (double)floats * ROUNDS * chains / ms / 1e6, best[1]);
    CHECK(clReleaseProgram(program));
    free(options);
}

int main(int argc, char **argv) {
    if (argc != 2)
        fail("usage: roof KERNELS.cl");
    size_t length;
    char *source = read_all(argv[1], 1 << 20, &length);
    Bench b = {device_open(NULL), MOST_BYTES / sizeof(float)};
    while (b.floats * sizeof(float) > MIN(b.device->max_buffer, b.device->memory / 4))
        b.floats /= 2;
    b.found = allocate(b.floats, sizeof *b.found);
    b.in = filled_buffer(&b, 1);
    b.out = filled_buffer(&b, 0);
    double best[2] = {0};
    for (size_t width = 2; width <= 16; width *= 2)
        for (int chains = 6; chains <= 12; chains += 6)
            try_shape(&b, source, width, chains, best);
    printf("device,gb_per_s,gflop_per_s\n\"%s\",%.1f,%.1f\n", b.device->name, best[0], best[1]);
    outputs_commit();
    CHECK(clReleaseMemObject(b.in));
    CHECK(clReleaseMemObject(b.out));
    device_close(b.device);
    free(b.found);
    free(source);
    return 0;
}
