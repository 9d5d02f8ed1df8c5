// The host of Bluestein's method, which kernels/include/bluestein.h explains. It gives the step's
// FFT a padded length in place of one that the FFT cannot take.
#include "hosts.h"

#include <stdlib.h>
#include <string.h>

cl_uint padded_length(uint32_t length, cl_uint largest_odd) {
    cl_uint best = CL_UINT_MAX;
    for (cl_uint odd = 1; odd <= largest_odd; odd += 2) {
        cl_uint padded = 2 * odd;
        while (padded < 2 * length - 1)
            padded *= 2;
        if (is_smooth(odd, 5))
            best = MIN(best, padded);
    }
    return best;
}

static Complex chirp_at(uint64_t n, uint64_t length) {
    return unit_root(n * n % (2 * length), 2 * length);
}

cl_mem chirp_table(Job *job, uint32_t length) {
    cl_mem *table = table_place(job, "chirp", length);
    if (*table)
        return *table;
    Complex *chirp = allocate(length, sizeof *chirp);
    for (uint32_t n = 0; n < length; n++)
        chirp[n] = chirp_at(n, length);
    return *table = copy_table(job, chirp, length * sizeof *chirp);
}

// This table is itself a transform, of the chirp's conjugate. Negative n wrap round to the end.
cl_mem response_table(Job *job, uint32_t length, cl_uint padded) {
    cl_mem *table = table_place(job, "response", length);
    if (*table)
        return *table;
    Complex *line = memset(allocate(padded, sizeof *line), 0, padded * sizeof *line);
    for (uint32_t n = 0; n < length; n++) {
        Complex chirp = chirp_at(n, length);
        line[n] = line[(padded - n) % padded] = (Complex){chirp.re, -chirp.im};
    }
    Buffer pair[2] = {{padded}, {padded}};
    PingPong data = {pair, pair};
    upload(job, data.at, padded, line);
    free(line);

    Launch **link = job->end;
    job->run->step->plan->lines(job, (Axis){&data, padded, padded, 1, FORWARD, 1});
    launch_now(job, link);
    cl_mem spare = pair[data.at == pair].memory;
    if (spare)
        CHECK(clReleaseMemObject(spare));
    return *table = data.at->memory;
}

// Takes the `count` lines from `first` on along the route, by way of the padded buffers.
static void add_batch(Job *job, Axis axis, Route route, cl_uint padded, cl_uint first,
                      cl_uint count) {
    AxisHost *fft = job->run->step->plan->lines;
    cl_mem response = response_table(job, axis.length, padded);
    cl_mem chirp = chirp_table(job, axis.length);
    cl_uint across = axis.stride > 1 && count >= 32, stride = across ? count : 1;
    size_t width = across ? count : padded, height = across ? padded : count;
    PingPong batch = {job->padded, job->padded};

    add_items(job, file_kernel(job, "shared.cl", "chirp_in"), (Route){route.in, batch.at}, width,
              height,
              ARGS(ARG(count), ARG(padded), ARG(across), ARG(first), ARG(axis.length),
                   ARG(axis.stride), ARG(chirp), ARG(axis.sign)));
    fft(job, (Axis){&batch, count * padded, padded, stride, FORWARD, 1});
    add_items(job, file_kernel(job, "shared.cl", "multiply"), ping_pong(&batch, true), width,
              height, ARGS(ARG(count), ARG(padded), ARG(across), ARG(response)));
    fft(job, (Axis){&batch, count * padded, padded, stride, INVERSE, 1 / (float)padded});
    add_items(job, file_kernel(job, "shared.cl", "chirp_out"), (Route){batch.at, route.out},
              across ? count : axis.length, across ? axis.length : count,
              ARGS(ARG(count), ARG(padded), ARG(across), ARG(first), ARG(axis.length),
                   ARG(axis.stride), ARG(chirp), ARG(axis.sign), ARG(axis.scale)));
}

// The lines go through in batches, so the padded buffers are small unless one line is large.
void bluestein_lines(Job *job, Axis axis, cl_uint padded) {
    size_t room = job->device->is_cpu ? 1 << 19 : 1 << 22; // points that the cache can hold
    room = MIN(room, job->device->max_buffer / sizeof(Complex));
    cl_uint lines = axis.points / axis.length, batch = MAX(room / padded, 1);
    batch -= batch > 64 ? batch % 64 : 0; // whole blocks of columns, for every step
    for (size_t i = 0; i < 2; i++)
        job->padded[i].points = MAX(job->padded[i].points, MIN(batch, lines) * padded);
    Route route = ping_pong(axis.data, true);
    for (cl_uint first = 0; first < lines; first += batch)
        add_batch(job, axis, route, padded, first, MIN(batch, lines - first));
}
