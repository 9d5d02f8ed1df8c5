// The slides' design ("Filtre Gauss", "Filtre Sobel") as a whole program. It runs both filters on
// an OpenCL device, and checks them against the sequential C of reference.c. In this folder:
//
//   cc -I../common host.c reference.c ../common/*.c -o host -lOpenCL -lm
//   ./host               filters a small example
//   ./host photo.pgm     filters your own image, of 8 or 16 bits
#include "device.h"
#include "filters.h"

#include <stdlib.h>

// Compiles a file of kernels for this device. A -D option becomes a macro of that file.
static cl_program build(const Device *device, const char *path, const Image *in) {
    size_t length;
    char *source = read_all(path, 1 << 20, &length);
    const char *options = pixel_size(in) == 1 ? "-DPIXEL_BITS=8" : "-DPIXEL_BITS=16";
    cl_program program = device_build(device, path, source, options);
    free(source);
    return program;
}

static cl_kernel new_kernel(cl_program program, const char *name) {
    cl_int status;
    cl_kernel kernel = clCreateKernel(program, name, &status);
    CHECK_STATUS(clCreateKernel, status);
    return kernel;
}

// A buffer is memory that kernels can reach. The flags say what they may do with it.
static cl_mem new_buffer(const Device *device, cl_mem_flags flags, size_t bytes) {
    device_require(device, bytes);
    cl_int status;
    cl_mem buffer = clCreateBuffer(device->context, flags, bytes, NULL, &status);
    CHECK_STATUS(clCreateBuffer, status);
    return buffer;
}

// A launch can hand back an event, in which the device notes when the kernel started and ended.
static double elapsed_ms(cl_event event) {
    cl_ulong start, end;
    CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL));
    CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL));
    CHECK(clReleaseEvent(event));
    return (double)(end - start) / 1e6;
}

// One kernel, with one work-item for each pixel. Returns the kernel's time.
static double gauss(const Device *device, const Image *in, Image *out) {
    cl_command_queue queue = device->queue;
    size_t bytes = image_count(in) * pixel_size(in);
    cl_program program = build(device, "kernels/gauss_1_original.cl", in);
    cl_mem image = new_buffer(device, CL_MEM_READ_ONLY, bytes);
    cl_mem blurred = new_buffer(device, CL_MEM_WRITE_ONLY, bytes);
    CHECK(clEnqueueWriteBuffer(queue, image, CL_TRUE, 0, bytes, in->pixels, 0, NULL, NULL));

    cl_kernel blur = new_kernel(program, "gauss");
    CHECK(clSetKernelArg(blur, 0, sizeof(cl_mem), &image));
    CHECK(clSetKernelArg(blur, 1, sizeof(cl_mem), &blurred));
    CHECK(clSetKernelArg(blur, 2, sizeof(cl_uint), &in->width));
    CHECK(clSetKernelArg(blur, 3, sizeof(cl_uint), &in->height));

    // The NULL after the range lets the driver choose the work-groups. They must divide the range,
    // so it is rounded up to leave good choices, and some work-items lie outside the image.
    size_t range[2] = {round_up(in->width, 32), round_up(in->height, 8)};
    cl_event done;
    CHECK(clEnqueueNDRangeKernel(queue, blur, 2, NULL, range, NULL, 0, NULL, &done));

    // The launch has only put the kernel in the queue. The read is next, and CL_TRUE waits for it.
    CHECK(clEnqueueReadBuffer(queue, blurred, CL_TRUE, 0, bytes, out->pixels, 0, NULL, NULL));

    CHECK(clReleaseKernel(blur));
    CHECK(clReleaseMemObject(blurred));
    CHECK(clReleaseMemObject(image));
    CHECK(clReleaseProgram(program));
    return elapsed_ms(done);
}

// Two kernels in turn. The first leaves Dx in a buffer that the host never sees, and the second
// finds Dy and the magnitude. Dx has a sign and may be four times white, so it has twice the bytes.
static double sobel(const Device *device, const Image *in, Image *out) {
    cl_command_queue queue = device->queue;
    size_t bytes = image_count(in) * pixel_size(in);
    cl_program program = build(device, "kernels/sobel_1_original.cl", in);
    cl_mem image = new_buffer(device, CL_MEM_READ_ONLY, bytes);
    cl_mem dx = new_buffer(device, CL_MEM_READ_WRITE, 2 * bytes);
    cl_mem edges = new_buffer(device, CL_MEM_WRITE_ONLY, bytes);
    CHECK(clEnqueueWriteBuffer(queue, image, CL_TRUE, 0, bytes, in->pixels, 0, NULL, NULL));
    size_t range[2] = {round_up(in->width, 32), round_up(in->height, 8)};
    cl_event done[2];

    cl_kernel first = new_kernel(program, "sobel_dx");
    CHECK(clSetKernelArg(first, 0, sizeof(cl_mem), &image));
    CHECK(clSetKernelArg(first, 1, sizeof(cl_mem), &dx));
    CHECK(clSetKernelArg(first, 2, sizeof(cl_uint), &in->width));
    CHECK(clSetKernelArg(first, 3, sizeof(cl_uint), &in->height));
    CHECK(clEnqueueNDRangeKernel(queue, first, 2, NULL, range, NULL, 0, NULL, &done[0]));

    cl_kernel second = new_kernel(program, "sobel_magnitude");
    CHECK(clSetKernelArg(second, 0, sizeof(cl_mem), &image));
    CHECK(clSetKernelArg(second, 1, sizeof(cl_mem), &dx));
    CHECK(clSetKernelArg(second, 2, sizeof(cl_mem), &edges));
    CHECK(clSetKernelArg(second, 3, sizeof(cl_uint), &in->width));
    CHECK(clSetKernelArg(second, 4, sizeof(cl_uint), &in->height));
    CHECK(clSetKernelArg(second, 5, sizeof(cl_uint), &in->maxval));
    CHECK(clEnqueueNDRangeKernel(queue, second, 2, NULL, range, NULL, 0, NULL, &done[1]));

    CHECK(clEnqueueReadBuffer(queue, edges, CL_TRUE, 0, bytes, out->pixels, 0, NULL, NULL));

    CHECK(clReleaseKernel(second));
    CHECK(clReleaseKernel(first));
    CHECK(clReleaseMemObject(edges));
    CHECK(clReleaseMemObject(dx));
    CHECK(clReleaseMemObject(image));
    CHECK(clReleaseProgram(program));
    return elapsed_ms(done[0]) + elapsed_ms(done[1]);
}

// A bright rectangle on a dark ground.
static Image example(void) {
    Image image = image_new(100, 75, 255);
    for (uint32_t y = 0; y < 75; y++)
        for (uint32_t x = 0; x < 100; x++)
            image_set(&image, y * 100 + x, x >= 4 && x < 60 && y >= 20 && y < 50 ? 100 : 40);
    return image;
}

static void print_middle_row(const char *name, const Image *image) {
    printf("%-5s", name);
    for (uint32_t x = 0; x < MIN(image->width, 8); x++)
        printf("%6u", image_get(image, image->height / 2 * image->width + x));
}

// Runs the reference too, prints both times, and exits at the first pixel that differs.
static void compare(const char *name, const Image *in, const Image *found, double device_ms,
                    void reference(const Image *in, Image *out)) {
    Image expected = image_new(in->width, in->height, in->maxval);
    double start = now_ms();
    reference(in, &expected);
    double reference_ms = now_ms() - start;
    print_middle_row(name, found);
    printf("   device %.3f ms, reference %.3f ms\n", device_ms, reference_ms);
    for (size_t i = 0; i < image_count(in); i++)
        if (image_get(found, i) != image_get(&expected, i))
            fail("%s differs from the reference at x %zu, y %zu: expected %u, found %u", name,
                 i % in->width, i / in->width, image_get(&expected, i), image_get(found, i));
    free(expected.pixels);
}

int main(int argc, char **argv) {
    if (argc > 2)
        fail("expected one PGM file, or none for the example");
    Image in = argc > 1 ? pgm_read(argv[1]) : example();
    Image out = image_new(in.width, in.height, in.maxval);
    Device *device = device_open(NULL); // with its platform, context and queue
    printf("%u x %u pixels on %s. The middle row starts:\n", in.width, in.height, device->name);
    print_middle_row("image", &in);
    putchar('\n');

    double gauss_ms = gauss(device, &in, &out);
    compare("gauss", &in, &out, gauss_ms, gauss_reference);
    double sobel_ms = sobel(device, &in, &out);
    compare("sobel", &in, &out, sobel_ms, sobel_reference);
    puts("Every pixel of both filters agrees with the reference.");

    device_close(device);
    free(in.pixels);
    free(out.pixels);
    return 0;
}
