// AMEE as the document designs it (section 5.3): four kernels find the winner of each window, and
// the host counts the wins. The winners are then compared with those of reference.c.
//   ./host                            on a made-up cube
//   ./host FILE LINESxSAMPLESxBANDS   on raw float32 values, each pixel with all its bands (BIP)
#include "device.h"
#include "hyperspectral.h"
#include "raw.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WINDOW = 5, PLACES = WINDOW * WINDOW }; // the document's TAMANO_V, and its square

// Two materials that blend from left to right, with noise, and a third material in pixel 152.
static float *make_cube(const Cube *cube) {
    float *values = allocate(cube_pixels(cube) * cube->bands, sizeof *values);
    for (uint32_t i = 0; i < cube_pixels(cube) * cube->bands; i++) {
        uint32_t pixel = i / cube->bands, b = i % cube->bands;
        double share = (double)(pixel % cube->samples) / cube->samples;
        double blend = 2 + share * sin(0.2 * b) + (1 - share) * cos(0.3 * b);
        values[i] = (float)((pixel == 152 ? 1 + 0.1 * b : blend) + 0.1 * sin((double)i * i));
    }
    return values;
}

static float *read_cube(Cube *cube, const char *path, const char *shape) {
    char more;
    // NOLINTNEXTLINE(cert-err34-c): nine digits cannot overflow
    if (sscanf(shape, "%9ux%9ux%9u%c", &cube->lines, &cube->samples, &cube->bands, &more) != 3 ||
        !cube->lines || !cube->samples || !cube->bands)
        fail("'%s' is not a shape; give LINESxSAMPLESxBANDS, as in 95x95x156", shape);
    size_t bytes;
    float *values = read_all(path, (size_t)1 << 30, &bytes);
    double needed = (double)cube->lines * cube->samples * cube->bands * sizeof *values;
    if ((double)bytes != needed)
        fail("%s: has %zu bytes, but %s float32 values need %.0f", path, bytes, shape, needed);
    return values;
}

static cl_mem new_buffer(const Device *device, size_t count, size_t size) {
    device_require(device, count * size);
    cl_int status;
    cl_mem buffer = clCreateBuffer(device->context, CL_MEM_READ_WRITE, count * size, NULL, &status);
    CHECK_STATUS(clCreateBuffer, status);
    return buffer;
}

// Every kernel's first arguments are the number of windows and their lists of pixels.
static cl_kernel new_kernel(cl_program program, const char *name, cl_uint count, cl_mem windows) {
    cl_int status;
    cl_kernel kernel = clCreateKernel(program, name, &status);
    CHECK_STATUS(clCreateKernel, status);
    CHECK(clSetKernelArg(kernel, 0, sizeof(cl_uint), &count));
    CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &windows));
    return kernel;
}

// Runs a work-item for each window (the document has 100 x 100), and returns the milliseconds.
static double launch(const Device *device, cl_kernel kernel, size_t count) {
    size_t group = device_group(device, 64), range = round_up(count, group);
    cl_event event;
    cl_ulong start, end;
    CHECK(clEnqueueNDRangeKernel(device->queue, kernel, 1, NULL, &range, &group, 0, NULL, &event));
    CHECK(clWaitForEvents(1, &event));
    CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL));
    CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL));
    CHECK(clReleaseEvent(event));
    return (double)(end - start) / 1e6;
}

// Sets out[w] to the winner of the window round pixel w, and returns the kernels' milliseconds.
static double amee(const Device *device, const Cube *shape, const float *values, cl_int *out) {
    size_t length, spectrum = shape->bands * sizeof(cl_float);
    char *source = read_all("kernels/amee_1_original.cl", 1 << 20, &length), options[32];
    sprintf(options, "-cl-std=CL1.2 -DWINDOW=%d", WINDOW);
    cl_program program = device_build(device, "amee_1_original.cl", source, options);
    free(source);

    cl_command_queue queue = device->queue;
    cl_uint count = cube_pixels(shape);
    cl_mem cube = new_buffer(device, count, spectrum);                   // image_vector
    cl_mem windows = new_buffer(device, count, PLACES * sizeof(cl_int)); // ventana_vector
    cl_mem vectors = new_buffer(device, count, spectrum);                // gen_vector
    cl_mem sums = new_buffer(device, count, PLACES * sizeof(cl_float));  // ventana_res
    cl_mem winners = new_buffer(device, count, sizeof(cl_int));
    CHECK(clEnqueueWriteBuffer(queue, cube, CL_TRUE, 0, count * spectrum, values, 0, NULL, NULL));

    // 5.3, "calculo de ventanas": list the pixels of each window.
    cl_kernel list = new_kernel(program, "find_windows", count, windows);
    CHECK(clSetKernelArg(list, 2, sizeof(cl_mem), &cube));
    CHECK(clSetKernelArg(list, 3, sizeof(cl_uint), &shape->bands));
    CHECK(clSetKernelArg(list, 4, sizeof(cl_uint), &shape->samples));
    double ms = launch(device, list, count);

    // There is one iteration for each place of a window.
    cl_kernel generate = new_kernel(program, "generate_vectors", count, windows);
    cl_kernel accumulate = new_kernel(program, "accumulate_distance", count, windows);
    for (cl_uint place = 0; place < PLACES; place++) {
        // 5.3.1, "Generacion de vectores": copy the spectrum at that place.
        CHECK(clSetKernelArg(generate, 2, sizeof(cl_mem), &cube));
        CHECK(clSetKernelArg(generate, 3, sizeof(cl_uint), &shape->bands));
        CHECK(clSetKernelArg(generate, 4, sizeof(cl_uint), &place));
        CHECK(clSetKernelArg(generate, 5, sizeof(cl_mem), &vectors));
        ms += launch(device, generate, count);

        // 5.3.2, "Calculo de la distancia acumulada": add up its angles to the other pixels.
        CHECK(clSetKernelArg(accumulate, 2, sizeof(cl_mem), &cube));
        CHECK(clSetKernelArg(accumulate, 3, sizeof(cl_uint), &shape->bands));
        CHECK(clSetKernelArg(accumulate, 4, sizeof(cl_uint), &place));
        CHECK(clSetKernelArg(accumulate, 5, sizeof(cl_mem), &vectors));
        CHECK(clSetKernelArg(accumulate, 6, sizeof(cl_mem), &sums));
        ms += launch(device, accumulate, count);
    }

    // 5.3.3, "Obtencion de distancias maximas": find the pixel with the largest sum.
    cl_kernel maximum = new_kernel(program, "find_maximum", count, windows);
    CHECK(clSetKernelArg(maximum, 2, sizeof(cl_mem), &sums));
    CHECK(clSetKernelArg(maximum, 3, sizeof(cl_mem), &winners));
    ms += launch(device, maximum, count);
    CHECK(clEnqueueReadBuffer(queue, winners, CL_TRUE, 0, count * sizeof *out, out, 0, NULL, NULL));

    cl_mem buffers[] = {cube, windows, vectors, sums, winners};
    for (size_t i = 0; i < COUNT(buffers); i++)
        CHECK(clReleaseMemObject(buffers[i]));
    cl_kernel kernels[] = {list, generate, accumulate, maximum};
    for (size_t i = 0; i < COUNT(kernels); i++)
        CHECK(clReleaseKernel(kernels[i]));
    CHECK(clReleaseProgram(program));
    return ms;
}

// The "proceso lineal" of 5.3.3. Two windows may pick one pixel, and the document has no atomics to
// settle that, so the host counts. The counts are the purity image.
static void print_votes(const Cube *cube, const cl_int *found) {
    size_t pixels = cube_pixels(cube);
    uint32_t *votes = memset(allocate(pixels, sizeof *votes), 0, pixels * sizeof *votes);
    for (size_t w = 0; w < pixels; w++)
        if ((size_t)found[w] < pixels) // which NO_PIXEL is not
            votes[found[w]]++;
    printf("The votes in the top left corner:\n");
    for (size_t y = 0; y < MIN(cube->lines, 7); y++)
        for (size_t x = 0, width = MIN(cube->samples, 16); x < width; x++)
            printf("%3u%s", votes[y * cube->samples + x], x + 1 < width ? "" : "\n");
    free(votes);
}

int main(int argc, char **argv) {
    program_name = "host";
    if (argc != 1 && argc != 3)
        fail("usage: ./host [FILE LINESxSAMPLESxBANDS]");
    Cube cube = {.lines = 32, .samples = 48, .bands = 32};
    float *values = argc == 3 ? read_cube(&cube, argv[1], argv[2]) : make_cube(&cube);
    size_t pixels = cube_pixels(&cube);
    scale_spectra(&cube, values);

    Device *device = device_open(NULL);
    printf("AMEE of %u x %u x %u on %s\n", cube.lines, cube.samples, cube.bands, device->name);
    cl_int *found = allocate(pixels, sizeof *found), *expected = allocate(pixels, sizeof *expected);
    double kernels_ms = amee(device, &cube, values, found);
    device_close(device);
    print_votes(&cube, found);

    Scores scores = scores_new(PLACES);
    double start = now_ms();
    for (size_t w = 0; w < pixels; w++)
        expected[w] = amee_winner(&cube, values, WINDOW, w, &scores);
    printf("kernels %.3f ms, reference %.3f ms\n", kernels_ms, now_ms() - start);

    // The kernels work in floats and the reference in doubles, so a near tie may go either way.
    for (size_t w = 0; w < pixels; w++)
        if (found[w] != expected[w] && !amee_may_win(&cube, values, WINDOW, w, &scores, found[w]))
            fail("window %zu differs from the reference: its winner is pixel %d, not %d", w,
                 found[w], expected[w]);
    printf("The result agrees with the reference.\n");
    scores_free(&scores);
    free(expected);
    free(found);
    free(values);
    return 0;
}
