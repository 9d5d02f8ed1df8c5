// holdout FILE.cl [KERNEL]: checks and times the kernels of holdout.cl at their full sizes, and
// prints CSV. Under build/simulate it runs one of them at growing sizes instead.
#include "growth.h"
#include "harness.h"
#include "raw.h"

#include <math.h>
#include <string.h>

typedef enum { TRANSPOSE, TILE_SUM, ROW_SUM, PRODUCT, STENCIL, COLLATZ, COUNTS, SWAP } Result;

typedef struct {
    const char *name;
    Result result;
    size_t group[2], side;
} Holdout;

static const Holdout holdouts[] = {{"transpose_naive", TRANSPOSE, {32, 8}, 8192},
                                   {"transpose_tiled", TRANSPOSE, {32, 32}, 8192},
                                   {"reduce_divergent", TILE_SUM, {16, 16}, 8192},
                                   {"reduce_rows", ROW_SUM, {1, 32}, 8192},
                                   {"product_naive", PRODUCT, {32, 8}, 2048},
                                   {"product_tiled", PRODUCT, {16, 16}, 2048},
                                   {"stencil", STENCIL, {32, 8}, 8192},
                                   {"collatz", COLLATZ, {32, 8}, 8192},
                                   {"private_counts", COUNTS, {32, 8}, 8192},
                                   {"low_occupancy", SWAP, {32, 2}, 8192}};

#define AT(x, y) in[(y) % n * n + (x) % n]

static float expected_at(Result result, const float *in, size_t n, size_t x, size_t y) {
    float sum = result == TRANSPOSE ? AT(y, x) : result == SWAP ? AT(x ^ 1, y) : 0;
    if (result == STENCIL)
        sum = AT(x + n - 1, y) + AT(x + 1, y) + AT(x, y + n - 1) + AT(x, y + 1);
    for (size_t k = 0; result == TILE_SUM && k < 256; k++)
        sum += AT(x / 16 * 16 + k % 16, y / 16 * 16 + k / 16);
    for (size_t k = 0; (result == ROW_SUM || result == PRODUCT) && k < n; k++)
        sum += AT(k, y) * (result == PRODUCT ? AT(x, k) : 1);
    for (uint32_t value = 4 * (uint32_t)AT(x, y) + 3; result == COLLATZ && value != 1;) {
        value = value % 2 ? 3 * value + 1 : value / 2;
        sum++;
    }
    for (size_t k = 0; result == COUNTS && k < 16; k++)
        sum += (float)(AT(x + k, y) == AT(x, y));
    return sum;
}

// Returns the shortest time of the launches. Exits unless a thousand places of the result are
// right.
static double run(cl_kernel kernel, const Holdout *holdout, cl_uint n, int launches) {
    size_t count = (size_t)n * n, range[2] = {holdout->result == ROW_SUM ? 1 : n, n};
    float *in = allocate(count, sizeof *in), *out = allocate(count, sizeof *out);
    uint64_t seed = 1;
    for (size_t i = 0; i < count; i++)
        in[i] = (float)(random_bits(&seed) % 16);
    cl_mem buffers[2];
    for (cl_uint i = 0; i < 2; i++) {
        cl_int status;
        buffers[i] =
            clCreateBuffer(device->context, CL_MEM_COPY_HOST_PTR, count * sizeof *in, in, &status);
        CHECK_STATUS(clCreateBuffer, status);
        CHECK(clSetKernelArg(kernel, i, sizeof(cl_mem), &buffers[i]));
    }
    CHECK(clSetKernelArg(kernel, 2, sizeof n, &n));
    double best = INFINITY;
    for (int turn = 0; turn < launches; turn++) {
        double start = now_ms();
        CHECK(clEnqueueNDRangeKernel(device->queue, kernel, 2, NULL, range, holdout->group, 0, NULL,
                                     NULL));
        CHECK(clFinish(device->queue));
        best = fmin(best, now_ms() - start);
    }
    CHECK(clEnqueueReadBuffer(device->queue, buffers[1], CL_TRUE, 0, count * sizeof *out, out, 0,
                              NULL, NULL));
    for (int sample = 0; sample < 1000; sample++) {
        size_t x = random_bits(&seed) % range[0], y = random_bits(&seed) % n;
        if (out[y * n + x] != expected_at(holdout->result, in, n, x, y))
            fail("%s is wrong at x %zu, y %zu", holdout->name, x, y);
    }
    CHECK(clReleaseMemObject(buffers[0]));
    CHECK(clReleaseMemObject(buffers[1]));
    free(in);
    free(out);
    return best;
}

int main(int argc, char **argv) {
    if (argc != 2 + is_modelled())
        fail("usage: holdout holdout.cl, or simulate holdout holdout.cl KERNEL");
    device = device_open(NULL);
    char *source = read_all(argv[1], 1 << 20, &(size_t){0});
    cl_program program = device_build(device, argv[1], source, "-w");
    if (!is_modelled())
        puts("kernel,side,ms,device");
    for (const Holdout *h = holdouts; h < holdouts + COUNT(holdouts); h++) {
        cl_int status;
        cl_kernel kernel = clCreateKernel(program, h->name, &status);
        CHECK_STATUS(clCreateKernel, status);
        Scaling values = {1024, 4, (double)(h->side * h->side), 1, SIZE_MAX};
        if (!is_modelled())
            printf("%s,%zu,%.4f,%s\n", h->name, h->side, run(kernel, h, h->side, 7), device->name);
        while (is_modelled() && strcmp(h->name, argv[2]) == 0 && grow(&values))
            run(kernel, h, (cl_uint)sqrt((double)values.size), 1);
        CHECK(clReleaseKernel(kernel));
    }
    CHECK(clReleaseProgram(program));
    device_close(device);
    free(source);
    return 0;
}
