// A whole OpenCL program: it blurs a tiny image, and needs nothing else of this project.
//
//   cc first.c -o first -lOpenCL && ./first
//
// On macOS, write -framework OpenCL for -lOpenCL.
#define CL_TARGET_OPENCL_VERSION 120
#ifdef __APPLE__
#include <OpenCL/cl.h>
#else
#include <CL/cl.h>
#endif

#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 8, HEIGHT = 5 };

// The kernel is the body of the loops over x and y. It runs once for each pixel, as a work-item.
static const char *source =
    "kernel void blur(global const uchar *in, global uchar *out, int width, int height) {\n"
    "    int x = get_global_id(0), y = get_global_id(1), sum = 0;\n"
    "    for (int j = -1; j <= 1; j++) {\n"
    "        for (int i = -1; i <= 1; i++) {\n"
    "            int row = clamp(y + j, 0, height - 1), column = clamp(x + i, 0, width - 1);\n"
    "            sum += (j == 0 ? 2 : 1) * (i == 0 ? 2 : 1) * in[row * width + column];\n"
    "        }\n"
    "    }\n"
    "    out[y * width + x] = (sum + 8) / 16;\n"
    "}\n";

// Every OpenCL call gives a status. CL/cl.h has the names of the numbers.
static void check(cl_int status, const char *call) {
    if (status != CL_SUCCESS) {
        fprintf(stderr, "first: %s failed with status %d\n", call, status);
        exit(1);
    }
}

int main(void) {
    cl_uchar in[HEIGHT][WIDTH] = {[2][2] = 160, [4][7] = 160}, out[HEIGHT][WIDTH];
    cl_int width = WIDTH, height = HEIGHT, status;

    // 1 and 2. A platform is one maker's driver. Take the first that has a device: a CPU or a GPU.
    cl_platform_id platforms[16];
    cl_uint count = 0;
    check(clGetPlatformIDs(16, platforms, &count), "clGetPlatformIDs (is a driver installed?)");
    cl_device_id device = NULL;
    status = CL_DEVICE_NOT_FOUND;
    for (cl_uint i = 0; i < count && i < 16 && status != CL_SUCCESS; i++)
        status = clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    check(status, "clGetDeviceIDs");
    char name[256];
    check(clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, NULL), "clGetDeviceInfo");

    // 3 and 4. The context owns all that follows. The queue is the device's list of work.
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    check(status, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
    check(status, "clCreateCommandQueue");

    // 5. The program is compiled now, at run time, for this device.
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
    check(status, "clCreateProgramWithSource");
    status = clBuildProgram(program, 1, &device, "", NULL, NULL);
    if (status != CL_SUCCESS) {
        static char log[1 << 16];
        clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL);
        fputs(log, stderr);
    }
    check(status, "clBuildProgram");

    // 6. A buffer is memory that the device can reach. The host copies to it and from it.
    cl_mem image = clCreateBuffer(context, CL_MEM_READ_ONLY, sizeof in, NULL, &status);
    check(status, "clCreateBuffer");
    cl_mem blurred = clCreateBuffer(context, CL_MEM_WRITE_ONLY, sizeof out, NULL, &status);
    check(status, "clCreateBuffer");
    check(clEnqueueWriteBuffer(queue, image, CL_TRUE, 0, sizeof in, in, 0, NULL, NULL),
          "clEnqueueWriteBuffer");

    // 7. A kernel gets its arguments one by one.
    cl_kernel blur = clCreateKernel(program, "blur", &status);
    check(status, "clCreateKernel");
    check(clSetKernelArg(blur, 0, sizeof(cl_mem), &image), "clSetKernelArg");
    check(clSetKernelArg(blur, 1, sizeof(cl_mem), &blurred), "clSetKernelArg");
    check(clSetKernelArg(blur, 2, sizeof(cl_int), &width), "clSetKernelArg");
    check(clSetKernelArg(blur, 3, sizeof(cl_int), &height), "clSetKernelArg");

    // 8. The range says how many work-items there are. The driver chooses the work-groups here.
    // The launch returns at once. The read is next in the queue, and CL_TRUE waits for its end.
    size_t range[2] = {WIDTH, HEIGHT};
    check(clEnqueueNDRangeKernel(queue, blur, 2, NULL, range, NULL, 0, NULL, NULL),
          "clEnqueueNDRangeKernel");
    check(clEnqueueReadBuffer(queue, blurred, CL_TRUE, 0, sizeof out, out, 0, NULL, NULL),
          "clEnqueueReadBuffer");

    printf("Two dots, blurred on %s:\n", name);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            printf("%4d%s", out[y][x], x == WIDTH - 1 ? "\n" : "");

    check(clReleaseKernel(blur), "clReleaseKernel");
    check(clReleaseMemObject(blurred), "clReleaseMemObject");
    check(clReleaseMemObject(image), "clReleaseMemObject");
    check(clReleaseProgram(program), "clReleaseProgram");
    check(clReleaseCommandQueue(queue), "clReleaseCommandQueue");
    check(clReleaseContext(context), "clReleaseContext");
    return 0;
}
