// The slides' design ("Aflarea celui de-al k-lea element dintr-un vector") as a whole program. The
// list V is uploaded once. Then the kernels Kelem and Median take turns, without recursion, and the
// host looks at the flags only now and then.
//
//   ./host           the slides' example
//   ./host FILE K    the K-th smallest of a raw file of 32-bit integers; K counts from 1
#include "device.h"
#include "kth.h"
#include "raw.h"

#include <math.h>
#include <stdlib.h>

typedef struct { // as in kernels/kth_1_original.cl
    cl_long m;
    cl_uint N, K, found;
} Flags;

enum { ROUNDS = 4 }; // between two looks at the flags

// The device's own time for a launch that has ended. This releases the event.
static double event_ms(cl_event event) {
    cl_ulong start, end;
    CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL));
    CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL));
    CHECK(clReleaseEvent(event));
    return (double)(end - start) / 1e6;
}

int main(int argc, char **argv) {
    // 1. The input.
    program_name = "host";
    if (argc != 1 && argc != 3)
        fail("give a raw file of 32-bit integers and a K, or nothing for the slides' example");
    int32_t example[] = {2, 15, 0, 9, 40, 11, 7, 3, 14, 6, 21, 5};
    size_t bytes = sizeof example;
    int32_t *values = argc == 1 ? example : read_all(argv[1], INT32_MAX, &bytes);
    if (bytes == 0 || bytes % sizeof *values)
        fail("%s: its %zu bytes are no list of 32-bit integers", argv[1], bytes);
    cl_uint N = bytes / sizeof *values, Q = (cl_uint)sqrt(N); // the example has Q = 3 chunks
    char *rest = "";
    long long K = argc == 1 ? 5 : strtoll(argv[2], &rest, 10);
    if (*rest || K < 1 || K > N)
        fail("K must be a whole number from 1 to %u, the count of values, not '%s'", N, argv[2]);

    // 2. The device and the kernels.
    const char *path = "kernels/kth_1_original.cl";
    char *source = read_all(path, 1 << 20, &(size_t){0});
    Device *device = device_open(NULL);
    cl_command_queue queue = device->queue;
    cl_program program = device_build(device, path, source, "-DVALUE=int");
    cl_int status;
    cl_kernel Kelem = clCreateKernel(program, "Kelem", &status);
    CHECK_STATUS(clCreateKernel, status);
    cl_kernel Median = clCreateKernel(program, "Median", &status);
    CHECK_STATUS(clCreateKernel, status);

    // 3. The buffers. CL_MEM_COPY_HOST_PTR uploads the list and the flags.
    Flags state = {.N = N, .K = (cl_uint)K};
    device_require(device, bytes);
    cl_mem V = clCreateBuffer(device->context, CL_MEM_COPY_HOST_PTR, bytes, values, &status);
    CHECK_STATUS(clCreateBuffer, status);
    cl_mem sorted = clCreateBuffer(device->context, CL_MEM_READ_WRITE, bytes, NULL, &status);
    CHECK_STATUS(clCreateBuffer, status);
    cl_mem M =
        clCreateBuffer(device->context, CL_MEM_READ_WRITE, Q * sizeof *values, NULL, &status);
    CHECK_STATUS(clCreateBuffer, status);
    cl_mem flags =
        clCreateBuffer(device->context, CL_MEM_COPY_HOST_PTR, sizeof state, &state, &status);
    CHECK_STATUS(clCreateBuffer, status);

    // 4. The arguments. A kernel keeps them, so they are set once for all the rounds.
    CHECK(clSetKernelArg(Kelem, 0, sizeof(cl_mem), &V));
    CHECK(clSetKernelArg(Kelem, 1, sizeof(cl_mem), &sorted));
    CHECK(clSetKernelArg(Kelem, 2, sizeof(cl_mem), &M));
    CHECK(clSetKernelArg(Kelem, 3, sizeof(cl_uint), &Q));
    CHECK(clSetKernelArg(Kelem, 4, sizeof(cl_mem), &flags));
    CHECK(clSetKernelArg(Median, 0, sizeof(cl_mem), &V));
    CHECK(clSetKernelArg(Median, 1, sizeof(cl_mem), &M));
    CHECK(clSetKernelArg(Median, 2, sizeof(cl_uint), &Q));
    CHECK(clSetKernelArg(Median, 3, sizeof(cl_mem), &flags));

    // 5. The rounds. A read makes the host wait, so it queues several rounds before each. Once the
    // element is found, both kernels do nothing. Work-groups of one work-item let every chunk go to
    // its own compute unit, as in the slides.
    printf("device: %s\nN = %u, K = %lld, Q = %u\n", device->name, N, K, Q);
    size_t chunks = Q, one = 1;
    double kelem_ms = 0, median_ms = 0;
    while (!state.found) {
        cl_event events[ROUNDS][2];
        for (int i = 0; i < ROUNDS; i++) {
            CHECK(clEnqueueNDRangeKernel(queue, Kelem, 1, NULL, &chunks, &one, 0, NULL,
                                         &events[i][0]));
            CHECK(
                clEnqueueNDRangeKernel(queue, Median, 1, NULL, &one, &one, 0, NULL, &events[i][1]));
        }
        cl_uint before = state.N;
        CHECK(clEnqueueReadBuffer(queue, flags, CL_TRUE, 0, sizeof state, &state, 0, NULL, NULL));
        if (!state.found && (state.N == 0 || state.N >= before)) // or this loop might never end
            fail("the kernels neither found the element nor shortened the list");
        for (int i = 0; i < ROUNDS; i++) {
            kelem_ms += event_ms(events[i][0]);
            median_ms += event_ms(events[i][1]);
        }
    }

    // 6. The same in sequential C, on a copy that it may overwrite.
    int64_t *copy = allocate(N, sizeof *copy);
    double start = now_ms();
    for (size_t i = 0; i < N; i++)
        copy[i] = values[i];
    long long expected = select_reference(copy, N, K - 1), found = state.m;
    double reference_ms = now_ms() - start;
    printf("the K-th smallest is %lld\n", found);
    printf("kernels: %.3f ms (Kelem %.3f, Median %.3f)\nreference: %.3f ms\n", kelem_ms + median_ms,
           kelem_ms, median_ms, reference_ms);
    if (found != expected)
        fail("the result %lld differs from the reference, which finds %lld", found, expected);
    printf("the result agrees with the reference\n");

    // 7. The releases.
    CHECK(clReleaseMemObject(V));
    CHECK(clReleaseMemObject(sorted));
    CHECK(clReleaseMemObject(M));
    CHECK(clReleaseMemObject(flags));
    CHECK(clReleaseKernel(Kelem));
    CHECK(clReleaseKernel(Median));
    CHECK(clReleaseProgram(program));
    device_close(device);
    free(source);
    free(copy);
    if (values != example)
        free(values);
    return 0;
}
