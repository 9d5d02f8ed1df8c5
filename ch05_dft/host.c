// The design of the slides "Implementacao da Transformada Discreta de Fourier em OpenCL e JOCL" as
// a whole program: the DFT of each row and then a transpose, once for each axis.
//
//   cc -I../common host.c reference.c ../common/*.c -o host -lOpenCL -lm
//   ./host                       two waves on a grey ground
//   ./host photo.pgm             an image
//   ./host points.c64 8x16x32    raw complex float32 of one to three sides, the slowest first
#include "device.h"
#include "dft.h"
#include "pgm.h"

#include <stdlib.h>

enum { MAX_SIDE = 1 << 16 }; // the direct sum takes N^2 terms a row, and loses digits as N grows

// Waves of 2 cycles along a row, and of 5 along a row and 3 down a column.
static Complex *make_example(Shape *shape) {
    *shape = (Shape){2, {48, 64}};
    Complex *signal = allocate(shape_points(shape), sizeof *signal);
    for (int y = 0; y < 48; y++) {
        for (int x = 0; x < 64; x++) {
            double across = 2 * M_PI * x / 64, down = 2 * M_PI * y / 48;
            signal[y * 64 + x].re = (float)(1 + cos(2 * across) + sin(5 * across + 3 * down));
            signal[y * 64 + x].im = 0;
        }
    }
    return signal;
}

static Complex *read_image(const char *path, Shape *shape) {
    Image image = pgm_read(path);
    *shape = (Shape){2, {image.height, image.width}};
    if (MAX(image.width, image.height) > MAX_SIDE || image_count(&image) > MAX_POINTS)
        fail("%s: is past the limit of %d pixels a side or %d in all", path, MAX_SIDE, MAX_POINTS);
    Complex *signal = allocate(image_count(&image), sizeof *signal);
    for (size_t i = 0; i < image_count(&image); i++)
        signal[i] = (Complex){(float)image_get(&image, i), 0};
    free(image.pixels);
    return signal;
}

static Complex *read_raw(const char *path, const char *text, Shape *shape) {
    *shape = (Shape){0};
    char *end = NULL;
    for (const char *at = text; !end || *end; at = end + 1) {
        long side = strtol(at, &end, 10);
        if (shape->rank == 3 || side < 1 || side > MAX_SIDE || (*end && *end != 'x') ||
            (size_t)side > MAX_POINTS / shape_points(shape))
            fail("%s: expected a shape N, NxM or NxMxL, with sides from 1 to %d and at most "
                 "%d points",
                 text, MAX_SIDE, MAX_POINTS);
        shape->sides[shape->rank++] = side;
    }
    size_t points = shape_points(shape), bytes;
    Complex *signal = read_all(path, MAX_POINTS * sizeof *signal, &bytes);
    if (bytes != points * sizeof *signal)
        fail("%s: has %zu bytes, but %s points take %zu", path, bytes, text,
             points * sizeof *signal);
    for (size_t i = 0; i < points; i++)
        if (!(hypotf(signal[i].re, signal[i].im) < 1e29f)) // a larger one could overflow the sums
            fail("%s: point %zu is not finite, or above 1e29; is the file float32?", path, i);
    return signal;
}

// Waits for a launch to end, and returns its time by the device's clock.
static double milliseconds(cl_event event) {
    cl_ulong start, end; // in nanoseconds
    CHECK(clWaitForEvents(1, &event));
    CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL));
    CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL));
    CHECK(clReleaseEvent(event));
    return (double)(end - start) / 1e6;
}

// The forward transform on the device. Returns the kernels' time.
static double transform(const Device *device, const Shape *shape, const Complex *in, Complex *out) {
    cl_int status;
    char *source = read_all("kernels/dft_1_original.cl", 1 << 20, &(size_t){0});
    cl_program program = device_build(device, "kernels/dft_1_original.cl", source, "");
    free(source);
    cl_kernel dft = clCreateKernel(program, "DFT", &status);
    CHECK_STATUS(clCreateKernel, status);
    cl_kernel transpose = clCreateKernel(program, "transpose", &status);
    CHECK_STATUS(clCreateKernel, status);

    // DFT reads `rows` and writes `bins`. The transpose turns those into the next round's rows.
    cl_uint points = shape_points(shape);
    size_t bytes = points * sizeof *in;
    device_require(device, bytes);
    cl_mem rows = clCreateBuffer(device->context, CL_MEM_READ_WRITE, bytes, NULL, &status);
    CHECK_STATUS(clCreateBuffer, status);
    cl_mem bins = clCreateBuffer(device->context, CL_MEM_READ_WRITE, bytes, NULL, &status);
    CHECK_STATUS(clCreateBuffer, status);
    CHECK(clEnqueueWriteBuffer(device->queue, rows, CL_TRUE, 0, bytes, in, 0, NULL, NULL));

    // "DFT 2D e 3D". Each transpose brings the next axis into the rows, and the last one restores
    // the order. Both kernels have a work-item for each point, rounded up to whole work-groups.
    size_t group = device_group(device, 64), range = round_up(points, group);
    cl_float sign = FORWARD, scale = 1;
    cl_event event;
    double ms = 0;
    for (size_t axis = 0; axis < shape->rank; axis++) {
        cl_uint N = shape_side(shape, axis);
        CHECK(clSetKernelArg(dft, 0, sizeof(cl_mem), &rows)); // "DFT em cada linha"
        CHECK(clSetKernelArg(dft, 1, sizeof(cl_mem), &bins));
        CHECK(clSetKernelArg(dft, 2, sizeof(cl_uint), &points));
        CHECK(clSetKernelArg(dft, 3, sizeof(cl_uint), &N));
        CHECK(clSetKernelArg(dft, 4, sizeof(cl_float), &sign));
        CHECK(clSetKernelArg(dft, 5, sizeof(cl_float), &scale));
        CHECK(clEnqueueNDRangeKernel(device->queue, dft, 1, NULL, &range, &group, 0, NULL, &event));
        ms += milliseconds(event);

        CHECK(clSetKernelArg(transpose, 0, sizeof(cl_mem), &bins)); // "Transpoe"
        CHECK(clSetKernelArg(transpose, 1, sizeof(cl_mem), &rows));
        CHECK(clSetKernelArg(transpose, 2, sizeof(cl_uint), &points));
        CHECK(clSetKernelArg(transpose, 3, sizeof(cl_uint), &N));
        CHECK(clEnqueueNDRangeKernel(device->queue, transpose, 1, NULL, &range, &group, 0, NULL,
                                     &event));
        ms += milliseconds(event);
    }
    CHECK(clEnqueueReadBuffer(device->queue, rows, CL_TRUE, 0, bytes, out, 0, NULL, NULL));

    CHECK(clReleaseMemObject(rows));
    CHECK(clReleaseMemObject(bins));
    CHECK(clReleaseKernel(dft));
    CHECK(clReleaseKernel(transpose));
    CHECK(clReleaseProgram(program));
    return ms;
}

// Floats round, and the kernel's error grows with the sides, so the tolerance does too.
static void compare(const Shape *shape, const Complex *expected, const Complex *found) {
    size_t points = shape_points(shape);
    double allowed = 2e-6 * (shape_side(shape, 0) + shape_side(shape, 1) + shape_side(shape, 2));
    double error = relative_error(expected, found, points);
    if (!(error <= allowed)) { // true of NaN too
        size_t i = first_difference(expected, found, points);
        fail("bin %zu differs from the reference: expected %g%+gi, found %g%+gi", i, expected[i].re,
             expected[i].im, found[i].re, found[i].im);
    }
    printf("The result agrees with the reference, to a relative error of %.1e.\n", error);
}

int main(int argc, char **argv) {
    program_name = "host";
    if (argc > 3)
        fail("expected no argument, an image, or a raw file and its shape");
    Shape shape;
    Complex *signal = argc == 3   ? read_raw(argv[1], argv[2], &shape)
                      : argc == 2 ? read_image(argv[1], &shape)
                                  : make_example(&shape);
    size_t points = shape_points(&shape);
    Complex *found = allocate(points, sizeof *found),
            *expected = allocate(points, sizeof *expected);

    Device *device = device_open(NULL);
    printf("Device: %s\n", device->name);
    double kernel_ms = transform(device, &shape, signal, found);
    device_close(device);
    double start = now_ms();
    dft_reference(&shape, FORWARD, signal, expected);
    double reference_ms = now_ms() - start;

    for (size_t k = 0; k < MIN(points, 4); k++)
        printf("X[%zu] = %.2f%+.2fi\n", k, found[k].re, found[k].im);
    printf("The kernels took %.3f ms, and the reference %.3f ms.\n", kernel_ms, reference_ms);
    compare(&shape, expected, found);
    free(signal);
    free(found);
    free(expected);
    return 0;
}
