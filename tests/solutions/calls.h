// The OpenCL calls that all the solutions and stages make. Each folder has a link to this file.
#include "lab.h"

typedef struct {
    size_t size;
    const void *value;
} Arg;
#define ARG(variable) ((Arg){sizeof(__typeof__(variable)), &(variable)})
#define ARGS(...) ((const Arg[]){__VA_ARGS__, {0}})
#define XY(x, y) ((const size_t[]){x, y})

static inline cl_kernel new_kernel(const Device *device, const char *name) {
    cl_int status;
    cl_program program = lab_build(device, "lab.cl", "");
    cl_kernel kernel = clCreateKernel(program, name, &status);
    CHECK_STATUS(clCreateKernel, status);
    CHECK(clReleaseProgram(program));
    return kernel;
}

// It has `room` bytes, of which the first `bytes` are uploaded.
static inline cl_mem new_buffer(const Device *device, size_t room, const void *from, size_t bytes) {
    cl_int status;
    cl_mem buffer = clCreateBuffer(device->context, CL_MEM_READ_WRITE, room, NULL, &status);
    CHECK_STATUS(clCreateBuffer, status);
    if (from)
        CHECK(clEnqueueWriteBuffer(device->queue, buffer, CL_TRUE, 0, bytes, from, 0, NULL, NULL));
    return buffer;
}

static inline void launch(const Device *device, cl_kernel kernel, const size_t groups[2],
                          const size_t group[2], const Arg *args) {
    for (cl_uint i = 0; args[i].size; i++)
        CHECK(clSetKernelArg(kernel, i, args[i].size, args[i].value));
    size_t range[2] = {groups[0] * group[0], groups[1] * group[1]};
    CHECK(clEnqueueNDRangeKernel(device->queue, kernel, 2, NULL, range, group, 0, NULL, NULL));
}

static inline void download(const Device *device, cl_mem buffer, size_t at, size_t bytes,
                            void *to) {
    if (bytes > 0)
        CHECK(clEnqueueReadBuffer(device->queue, buffer, CL_TRUE, at, bytes, to, 0, NULL, NULL));
}

// Both lists end with NULL.
static inline void release(const cl_mem *buffers, const cl_kernel *kernels) {
    for (; *buffers; buffers++)
        CHECK(clReleaseMemObject(*buffers));
    for (; *kernels; kernels++)
        CHECK(clReleaseKernel(*kernels));
}
