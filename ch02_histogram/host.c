// Histogram equalization as the slides design it ("Histogram Equalization (implementare)").
// Kernel 1 counts the pixels at or below each grey level, and kernel 2 gives each pixel its new
// level. Run it in this folder, as `./host` or `./host IMAGE.pgm`, after
//
//   cc -I../common host.c reference.c ../common/*.c -o host -lOpenCL -lm
#include "device.h"
#include "histogram.h"

#include <stdlib.h>

#define KERNEL_FILE "kernels/histogram_1_original.cl"

// A pattern with little contrast: it uses only the levels from 100 to 131.
static Image example(void) {
    Image image = image_new(512, 512, 255);
    for (size_t i = 0; i < image_count(&image); i++)
        image_set(&image, i, 100 + (3 * (i % 512) + i / 512) % 32);
    return image;
}

static void print_pixels(const char *name, const Image *image) {
    printf("First pixels %-7s", name);
    for (size_t i = 0; i < MIN(image_count(image), 10); i++)
        printf(" %5u", image_get(image, i));
    printf("\n");
}

// The time of a launch that has ended, by the device's clock, which counts nanoseconds.
static double event_ms(cl_event event) {
    cl_ulong start, end;
    CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL));
    CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL));
    return (double)(end - start) / 1e6;
}

int main(int argc, char **argv) {
    program_name = "host";
    if (argc > 2)
        fail("usage: ./host [IMAGE.pgm]");
    Image in = argc == 2 ? pgm_read(argv[1]) : example();
    Image out = image_new(in.width, in.height, in.maxval);
    cl_uint length = image_count(&in), formula = FORMULA_ORIGINAL;
    size_t levels = level_count(&in), bytes = length * pixel_size(&in), source_bytes;

    // Kernel 1 reads the whole image once for each level. With 16 bits that could take hours.
    if ((uint64_t)length * levels > 1ULL << 40)
        fail("%s: %u pixels x %zu levels are more than 2^40 comparisons, too many for the slides' "
             "design; use a smaller image, or `histogram equalize`",
             argv[1], length, levels);

    // The kernels are compiled now, for this device. LEVELS tells them the type of a pixel.
    char *source = read_all(KERNEL_FILE, 1 << 20, &source_bytes);
    char *options = format_text("-DLEVELS=%zu", levels);
    Device *device = device_open(NULL);
    printf("Comparing %u x %u pixels with each of %zu levels on %s\n", in.width, in.height, levels,
           device->name);
    cl_program program = device_build(device, KERNEL_FILE, source, options);
    cl_int status;
    cl_kernel count = clCreateKernel(program, "count", &status);
    CHECK_STATUS(clCreateKernel, status);
    cl_kernel map = clCreateKernel(program, "map", &status);
    CHECK_STATUS(clCreateKernel, status);

    // The cumulative counts, which the slides call n, never leave the device.
    device_require(device, bytes);
    cl_mem image = clCreateBuffer(device->context, CL_MEM_READ_ONLY, bytes, NULL, &status);
    CHECK_STATUS(clCreateBuffer, status);
    cl_mem cumulative =
        clCreateBuffer(device->context, CL_MEM_READ_WRITE, levels * sizeof(cl_uint), NULL, &status);
    CHECK_STATUS(clCreateBuffer, status);
    cl_mem equalized = clCreateBuffer(device->context, CL_MEM_WRITE_ONLY, bytes, NULL, &status);
    CHECK_STATUS(clCreateBuffer, status);
    cl_command_queue queue = device->queue;
    CHECK(clEnqueueWriteBuffer(queue, image, CL_TRUE, 0, bytes, in.pixels, 0, NULL, NULL));

    // Kernel 1 has one work-item for each grey level. The levels are a multiple of the group's
    // size.
    size_t group = device_group(device, 64);
    cl_event counted, mapped;
    CHECK(clSetKernelArg(count, 0, sizeof(cl_mem), &image));
    CHECK(clSetKernelArg(count, 1, sizeof(cl_uint), &length));
    CHECK(clSetKernelArg(count, 2, sizeof(cl_mem), &cumulative));
    CHECK(clEnqueueNDRangeKernel(queue, count, 1, NULL, &levels, &group, 0, NULL, &counted));

    // Kernel 2 has one work-item for each pixel, rounded up to whole work-groups. Every pixel must
    // be counted before the first is mapped. The queue runs its commands in order, so that holds.
    size_t range = round_up(length, group);
    CHECK(clSetKernelArg(map, 0, sizeof(cl_mem), &image));
    CHECK(clSetKernelArg(map, 1, sizeof(cl_mem), &equalized));
    CHECK(clSetKernelArg(map, 2, sizeof(cl_uint), &length));
    CHECK(clSetKernelArg(map, 3, sizeof(cl_mem), &cumulative));
    CHECK(clSetKernelArg(map, 4, sizeof(cl_uint), &in.maxval));
    CHECK(clSetKernelArg(map, 5, sizeof(cl_uint), &formula));
    CHECK(clEnqueueNDRangeKernel(queue, map, 1, NULL, &range, &group, 0, NULL, &mapped));
    CHECK(clEnqueueReadBuffer(queue, equalized, CL_TRUE, 0, bytes, out.pixels, 0, NULL, NULL));

    Image expected = image_new(in.width, in.height, in.maxval);
    double start = now_ms();
    equalize_reference(&in, formula, &expected);
    double reference_ms = now_ms() - start;

    print_pixels("before:", &in);
    print_pixels("after:", &out);
    printf("Kernels: count %.3f ms, map %.3f ms. Reference: %.3f ms\n", event_ms(counted),
           event_ms(mapped), reference_ms);
    for (size_t i = 0; i < length; i++)
        if (image_get(&out, i) != image_get(&expected, i))
            fail("the result differs from the reference at x %zu, y %zu: expected %u, found %u",
                 i % in.width, i / in.width, image_get(&expected, i), image_get(&out, i));
    printf("The result agrees with the reference.\n");

    CHECK(clReleaseEvent(counted));
    CHECK(clReleaseEvent(mapped));
    CHECK(clReleaseMemObject(image));
    CHECK(clReleaseMemObject(cumulative));
    CHECK(clReleaseMemObject(equalized));
    CHECK(clReleaseKernel(count));
    CHECK(clReleaseKernel(map));
    CHECK(clReleaseProgram(program));
    device_close(device);
    free(source);
    free(options);
    free(in.pixels);
    free(out.pixels);
    free(expected.pixels);
    return 0;
}
