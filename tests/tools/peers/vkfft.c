// VkFFT through OpenCL, on our own device. Like our steps, it gets its tables and kernels off the
// clock, and on a CPU works on the host's arrays.
#include "peer.h"

#define CL_TARGET_OPENCL_VERSION 120
#define VKFFT_BACKEND 3
#include <vkFFT.h>

#include <stdio.h>
#include <stdlib.h>

#define CHECK(call) check((int)(call), #call)
static void check(int status, const char *call) {
    if (status != 0) {
        fprintf(stderr, "%s failed with %d\n", call, status);
        exit(1);
    }
}

static void run(const Task *task, bool with_table) {
    cl_device_id device = task->device;
    cl_context context = task->context;
    cl_platform_id platform;
    cl_device_type type;
    CHECK(clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL));
    CHECK(clGetDeviceInfo(device, CL_DEVICE_TYPE, sizeof type, &type, NULL));
    cl_mem_flags host = type & CL_DEVICE_TYPE_CPU ? CL_MEM_USE_HOST_PTR : CL_MEM_COPY_HOST_PTR;
    uint64_t bytes = (uint64_t)task->width * task->height;
    cl_int status;
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
    CHECK(status);
    cl_mem in = clCreateBuffer(context, host, bytes, (void *)task->in, &status);
    CHECK(status);
    cl_mem out = clCreateBuffer(context, host, bytes, task->out, &status);
    CHECK(status);

    VkFFTConfiguration setup = {.FFTdim = task->axes,
                                .platform = &platform,
                                .device = &device,
                                .context = &context,
                                .isInputFormatted = 1,
                                .inputBuffer = &in,
                                .inputBufferSize = &bytes,
                                .buffer = &out,
                                .bufferSize = &bytes,
                                .makeForwardPlanOnly = 1,
                                .useLUT = with_table};
    for (int axis = 0; axis < task->axes; axis++)
        setup.size[axis] = task->width / sizeof(cl_float2);
    VkFFTApplication app = {0};
    CHECK(initializeVkFFT(&app, setup));
    while (task->again()) {
        for (int call = 0; call < task->queued; call++)
            CHECK(VkFFTAppend(&app, -1, &(VkFFTLaunchParams){.commandQueue = &queue}));
        CHECK(clFinish(queue));
    }
    CHECK(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, bytes, task->out, 0, NULL, NULL));
    deleteVkFFT(&app);
    CHECK(clReleaseMemObject(in));
    CHECK(clReleaseMemObject(out));
    CHECK(clReleaseCommandQueue(queue));
}

static void computed(const Task *task) {
    run(task, false);
}

static void tabled(const Task *task) {
    run(task, true);
}

// Without its table it takes the device's quick sine and cosine, which are less exact.
const Peer peers[] = {
    {"VkFFT", "fft", 1e-5, computed}, {"VkFFT, with a table", "fft", 2e-6, tabled}, {0}};
