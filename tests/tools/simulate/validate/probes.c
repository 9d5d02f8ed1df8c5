// probes FILE.cl: times the microbenchmarks from which ../model.c has its constants, and prints
// CSV.
#include "device.h"
#include "raw.h"

#include <math.h>

enum { MANY = 132 * 64, FAR = (1 << 28) - 1, NEAR = (1 << 21) - 1, BYTES = (1 << 30) + (1 << 16) };

typedef struct {
    const char *kernel;
    cl_uint step, mask;
    size_t groups, group;
    double operations; // of one work-item
    int launches;      // that share one wait; a negative number reads a word back after each
} Probe;

// clang-format off
static const Probe probes[] = {
    {"nothing", 0, 0, 1, 32, 1, 1}, {"nothing", 0, 0, 1, 32, 1, 100}, {"nothing", 0, 0, 1, 32, 1, -100},
    {"nothing", 0, 0, 1 << 20, 32, 1}, {"nothing", 0, 0, 1 << 20, 256, 1}, {"nothing", 0, 0, 1 << 20, 1024, 1},
    {"float_mad", 1, 1, MANY, 256, 1024}, {"int_mad", 1, 1, MANY, 256, 1024}, {"int_add_xor", 1, 1, MANY, 256, 1024},
    {"int_divide", 1, 99, MANY, 256, 1024}, {"to_float", 1, 1, MANY, 256, 1024}, {"to_int", 1, 1, MANY, 256, 1024},
    {"float_divide", 3, 1, MANY, 256, 1024}, {"square_root", 1, 1, MANY, 256, 1024}, {"sine", 1, 1, MANY, 256, 1024},
    {"float_mad", 1, 1, 1, 32, 1024, 20},
    {"chase", 32, 1023, 1, 1, 65536}, {"chase", 32, (1 << 19) - 1, 1, 1, 65536}, {"chase", 4128, FAR, 1, 1, 65536, 1},
    {"short_life", 1, 0, 1 << 16, 1024, 1}, {"short_life", 2, 0, 1 << 16, 1024, 1}, {"short_life", 4, 0, 1 << 16, 1024, 1},
    {"short_life", 1, 0, 1 << 18, 256, 1}, {"short_life", 4, 0, 1 << 18, 256, 1},
    {"chase_local", 0, 0, 1, 32, 65536}, {"chase_local", 1, 0, 1, 256, 65536},
    {"load_cached", 0, 8191, MANY, 64, 1024}, {"load_cached", 1, 8191, MANY, 64, 1024}, {"load_cached", 2, 8191, MANY, 64, 1024},
    {"load_cached", 8, 8191, MANY, 64, 1024}, {"load_cached", 32, 8191, MANY, 64, 1024}, {"load_cached", 33, 8191, MANY, 64, 1024},
    {"load_cached", 40, 8191, MANY, 64, 1024}, {"load_cached", 120, 8191, MANY, 64, 1024}, {"load_bytes", 1, 8191, MANY, 64, 1024},
    {"load_local", 1, 2047, MANY, 64, 1024}, {"load_local", 32, 2047, MANY, 64, 1024},
    {"load_constant", 0, 255, MANY, 64, 1024}, {"load_constant", 1, 255, MANY, 64, 1024},
    {"load_private", 0, 63, MANY, 64, 1024}, {"load_private", 1, 63, MANY, 64, 1024},
    {"read_far", 1, FAR, 1 << 16, 256, 16}, {"read_far", 1, NEAR, 65521, 256, 16}, {"read_far", 33, NEAR, 8191, 256, 16},
    {"read_far", 1025, FAR, 1 << 13, 256, 16},
    {"write_far", 1, FAR, 1 << 16, 256, 16}, {"write_far", 1, NEAR, 65521, 256, 16}, {"write_far", 33, NEAR, 8191, 256, 16},
    {"count_global", 1, 0, 1024, 256, 16}, {"count_global", 1, 7, 1024, 256, 16}, {"count_global", 1, 31, 1024, 256, 16},
    {"count_global", 1, 255, 1024, 256, 16}, {"count_global", 32, 255, 1024, 256, 16}, {"count_global", 1, 4095, 1024, 256, 16},
    {"count_global", 1, 65535, 1024, 256, 16}, {"count_global", 1, NEAR, 1024, 256, 16},
    {"count_in_order", 1, 31, 1024, 256, 16}, {"count_in_order", 1, 255, 1024, 256, 16}, {"count_in_order", 1, 4095, 1024, 256, 16},
    {"count_global", 1, 0, 32768, 1, 16},
    {"increment_local", 1, 0, MANY, 256, 1024}, {"increment_local", 1, 31, MANY, 256, 1024}, {"increment_local", 32, 31, MANY, 256, 1024},
    {"add_local", 1, 0, MANY, 256, 1024}, {"add_local", 1, 31, MANY, 256, 1024}};
// clang-format on

// The nanoseconds of a launch, in the best of five turns.
static double time_probe(const Device *device, cl_kernel kernel, cl_mem data, const Probe *probe) {
    size_t range = probe->groups * probe->group;
    int launches = probe->launches ? abs(probe->launches) : 4;
    double best = INFINITY;
    for (int turn = 0; turn < 5; turn++) {
        CHECK(clEnqueueFillBuffer(device->queue, data, &(cl_uint){0}, 4, 0, BYTES, 0, NULL, NULL));
        CHECK(clFinish(device->queue));
        double start = now_ms();
        for (int i = 0; i < launches; i++) {
            CHECK(clEnqueueNDRangeKernel(device->queue, kernel, 1, NULL, &range, &probe->group, 0,
                                         NULL, NULL));
            if (probe->launches < 0)
                CHECK(clEnqueueReadBuffer(device->queue, data, CL_TRUE, 0, 4, &(cl_uint){0}, 0,
                                          NULL, NULL));
        }
        CHECK(clFinish(device->queue));
        best = fmin(best, (now_ms() - start) * 1e6 / launches);
    }
    return best;
}

int main(int argc, char **argv) {
    if (argc != 2)
        fail("usage: probes probes.cl");
    Device *device = device_open(NULL);
    char *source = read_all(argv[1], 1 << 20, &(size_t){0});
    cl_program program = device_build(device, argv[1], source, "-w");
    cl_int status;
    cl_mem data = clCreateBuffer(device->context, CL_MEM_READ_WRITE, BYTES, NULL, &status);
    CHECK_STATUS(clCreateBuffer, status);
    cl_mem table = clCreateBuffer(device->context, CL_MEM_READ_ONLY, 4096, NULL, &status);
    CHECK_STATUS(clCreateBuffer, status);
    puts("kernel,step,mask,groups,group,launch_ns,warp_operation_ns,device");
    for (const Probe *probe = probes; probe < probes + COUNT(probes); probe++) {
        cl_kernel kernel = clCreateKernel(program, probe->kernel, &status);
        CHECK_STATUS(clCreateKernel, status);
        CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &data));
        CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &table));
        CHECK(clSetKernelArg(kernel, 2, sizeof(cl_uint), &probe->step));
        CHECK(clSetKernelArg(kernel, 3, sizeof(cl_uint), &probe->mask));
        double ns = time_probe(device, kernel, data, probe);
        double warps = (double)(probe->groups * divide_up(probe->group, 32));
        printf("%s,%u,%u,%zu,%zu,%.0f,%.4g,%s\n", probe->kernel, probe->step, probe->mask,
               probe->groups, probe->group, ns, ns / warps / probe->operations, device->name);
        CHECK(clReleaseKernel(kernel));
    }
    CHECK(clReleaseMemObject(data));
    CHECK(clReleaseMemObject(table));
    CHECK(clReleaseProgram(program));
    device_close(device);
    free(source);
    return 0;
}
