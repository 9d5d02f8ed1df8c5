// The slides' design ("Dimensiune fractala") as a whole program: binarise the image, count the
// boxes of each size, and fit a line to the logarithms. In this folder:
//
//   cc -I../common host.c reference.c ../common/*.c -o host -lOpenCL -lm
//   ./host             measures a Sierpinski triangle
//   ./host FILE.pgm    measures your own image. Its figure is the rarer kind, light or dark
#include "device.h"
#include "fractal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define KERNELS "kernels/box_1_original.cl"

// The sides of the boxes. The slides have 11 in place of 16, which may be a slip.
static const Sizes sides = {4, {2, 4, 8, 16}};

// Its dimension is log 3 / log 2 = 1.58496.
static Image sierpinski_triangle(uint32_t side) {
    Image image = image_new(side, side, 255);
    for (uint32_t y = 0; y < side; y++)
        for (uint32_t x = 0; x < side; x++)
            image_set(&image, y * side + x, (x & y) == x ? 255 : 0);
    return image;
}

// Waits for a launch, and returns how long it ran by the device's own clock.
static double launch_ms(cl_event event) {
    cl_ulong start, end;
    CHECK(clWaitForEvents(1, &event));
    CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL));
    CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL));
    CHECK(clReleaseEvent(event));
    return (double)(end - start) / 1e6;
}

int main(int argc, char **argv) {
    program_name = "host";
    if (argc > 2)
        fail("usage: ./host [FILE.pgm]");
    Image in = argc > 1 ? pgm_read(argv[1]) : sierpinski_triangle(512);
    cl_uint width = in.width, height = in.height, threshold = (in.maxval + 1) / 2;
    size_t light = 0;
    for (size_t i = 0; i < image_count(&in); i++)
        light += image_get(&in, i) >= threshold;
    cl_uint dark = 2 * light > image_count(&in);

    double start = now_ms();
    Points expected = box_reference(&(Figure){in, threshold, dark, sides});
    double reference_ms = now_ms() - start;
    if (expected.foreground == 0)
        fail("no pixel is %s at threshold %u, so there is no figure", dark ? "dark" : "light",
             threshold);

    // The kernels are compiled now, for this device and this type of pixel.
    Device *device = device_open(NULL);
    char *source = read_all(KERNELS, 1 << 20, &(size_t){0});
    const char *options = pixel_size(&in) == 1 ? "-DPIXEL=uchar" : "-DPIXEL=ushort";
    cl_program program = device_build(device, KERNELS, source, options);
    cl_int status;
    cl_kernel binarise = clCreateKernel(program, "binarise", &status);
    CHECK_STATUS(clCreateKernel, status);
    cl_kernel count_boxes = clCreateKernel(program, "count_boxes", &status);
    CHECK_STATUS(clCreateKernel, status);

    // The mask never leaves the device. The counters, one for each side, start at 0.
    size_t image_bytes = image_count(&in) * pixel_size(&in);
    cl_uint counted[MAX_SIZES] = {0};
    device_require(device, image_bytes);
    cl_mem image = clCreateBuffer(device->context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                                  image_bytes, in.pixels, &status);
    CHECK_STATUS(clCreateBuffer, status);
    cl_mem mask =
        clCreateBuffer(device->context, CL_MEM_READ_WRITE, image_count(&in), NULL, &status);
    CHECK_STATUS(clCreateBuffer, status);
    cl_mem counts = clCreateBuffer(device->context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                                   sizeof counted, counted, &status);
    CHECK_STATUS(clCreateBuffer, status);

    // "Impartirea imaginii per thread-uri" and "binarizarea imaginii": a work-item for each pixel.
    // The work-groups lie along the rows, so a row's work-items are rounded up to whole groups.
    size_t group[2] = {device_group(device, 128), 1};
    size_t pixels[2] = {round_up(width, group[0]), height};
    cl_event event;
    CHECK(clSetKernelArg(binarise, 0, sizeof(cl_mem), &image));
    CHECK(clSetKernelArg(binarise, 1, sizeof(cl_uint), &width));
    CHECK(clSetKernelArg(binarise, 2, sizeof(cl_uint), &threshold));
    CHECK(clSetKernelArg(binarise, 3, sizeof(cl_uint), &dark));
    CHECK(clSetKernelArg(binarise, 4, sizeof(cl_mem), &mask));
    CHECK(clEnqueueNDRangeKernel(device->queue, binarise, 2, NULL, pixels, group, 0, NULL, &event));
    double kernels_ms = launch_ms(event);

    // "Numararea box-urilor": a launch for each side, with a work-item for each box.
    for (cl_uint i = 0; i < sides.count; i++) {
        cl_uint side = sides.at[i];
        size_t boxes[2] = {round_up(divide_up(width, side), group[0]), divide_up(height, side)};
        CHECK(clSetKernelArg(count_boxes, 0, sizeof(cl_mem), &mask));
        CHECK(clSetKernelArg(count_boxes, 1, sizeof(cl_uint), &width));
        CHECK(clSetKernelArg(count_boxes, 2, sizeof(cl_uint), &height));
        CHECK(clSetKernelArg(count_boxes, 3, sizeof(cl_uint), &side));
        CHECK(clSetKernelArg(count_boxes, 4, sizeof(cl_mem), &counts));
        CHECK(clSetKernelArg(count_boxes, 5, sizeof(cl_uint), &i));
        CHECK(clEnqueueNDRangeKernel(device->queue, count_boxes, 2, NULL, boxes, group, 0, NULL,
                                     &event));
        kernels_ms += launch_ms(event);
    }
    CHECK(clEnqueueReadBuffer(device->queue, counts, CL_TRUE, 0, sizeof counted, counted, 0, NULL,
                              NULL));

    // "Calcularea pantei regresiei logaritmice": so few points are work for the host.
    printf("device: %s\nfigure: the %s pixels\n", device->name, dark ? "dark" : "light");
    Points found = {.sizes = sides};
    for (size_t i = 0; i < sides.count; i++) {
        printf("side %2u: %u boxes\n", sides.at[i], counted[i]);
        found.measures[i] = counted[i];
    }
    printf("dimension: %.5f\n", fabs(fit_line(&found).slope));
    printf("kernels: %.3f ms, reference: %.3f ms\n", kernels_ms, reference_ms);
    for (size_t i = 0; i < sides.count; i++)
        if (found.measures[i] != expected.measures[i])
            fail("the count at side %u differs from the reference: expected %.0f, found %u",
                 sides.at[i], expected.measures[i], counted[i]);
    printf("The result agrees with the reference.\n");

    CHECK(clReleaseMemObject(counts));
    CHECK(clReleaseMemObject(mask));
    CHECK(clReleaseMemObject(image));
    CHECK(clReleaseKernel(count_boxes));
    CHECK(clReleaseKernel(binarise));
    CHECK(clReleaseProgram(program));
    device_close(device);
    free(source);
    free(in.pixels);
    return 0;
}
