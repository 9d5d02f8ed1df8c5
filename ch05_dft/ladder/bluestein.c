// The launches of Bluestein's method, which kernels/include/bluestein.h explains. The lines go
// through in batches, so the padded buffers are small unless one line is large.
#include "lines.h"
#include "roots.h"

#include <stdlib.h>
#include <string.h>

// The least of 2^k, 3 * 2^k and 5 * 2^k that is long enough and that the step can transform.
static cl_uint padded_length(const Job *job, uint32_t length) {
    cl_uint best = CL_UINT_MAX;
    for (cl_uint odd = 1; odd <= MIN(job->plan->largest_prime, 5); odd += 2) {
        cl_uint padded = odd;
        while (padded < 2 * length - 1)
            padded *= 2;
        best = MIN(best, padded);
    }
    return best;
}

static Complex chirp_at(uint64_t n, uint64_t length) {
    return unit_root(n * n % (2 * length), 2 * length);
}

static cl_mem chirp_table(Job *job, uint32_t length) {
    cl_mem known = find_table(job, CHIRP, length);
    if (known)
        return known;
    Complex *chirp = allocate(length, sizeof *chirp);
    for (uint32_t n = 0; n < length; n++)
        chirp[n] = chirp_at(n, length);
    return copy_table(job, CHIRP, length, chirp, length * sizeof *chirp);
}

// This table is itself a transform, which is really launched, although the job is only rehearsing.
// Negative n wrap round to the end of the padded line.
static cl_mem response_table(Job *job, uint32_t length) {
    cl_mem known = find_table(job, RESPONSE, length);
    if (known)
        return known;
    cl_uint padded = padded_length(job, length);
    PingPong data = {.buffers = {new_buffer(job, padded, NULL), new_buffer(job, padded, NULL)}};
    Complex *line = memset(allocate(padded, sizeof *line), 0, padded * sizeof *line);
    for (uint32_t n = 0; n < length; n++) {
        Complex chirp = chirp_at(n, length);
        line[n] = line[(padded - n) % padded] = (Complex){chirp.re, -chirp.im};
    }
    upload(job, ping_pong(&data, false), padded, line);
    free(line);

    job->rehearsing = false;
    transform_lines(job, &data, (Axis){padded, padded, 1, FORWARD, 1});
    job->rehearsing = true;
    release(data.buffers[data.moves % 2]);
    return keep_table(job, RESPONSE, length, data.at);
}

// Takes the `count` lines from `first` on, from `in` to `out`.
static void convolve(Job *job, cl_mem in, cl_mem out, Axis axis, cl_uint first, cl_uint count) {
    cl_uint padded = padded_length(job, axis.length), across = axis.stride > 1 && count >= 32;
    cl_mem response = response_table(job, axis.length), chirp = chirp_table(job, axis.length);
    size_t width = across ? count : padded, height = across ? padded : count;
    Axis there = {count * padded, padded, across ? count : 1, FORWARD, 1};
    Axis back = {there.points, padded, there.stride, INVERSE, 1 / (float)padded};

    PingPong batch = {.buffers = {job->padded[0], job->padded[1]}};
    ping_pong(&batch, false);
    launch_items(job, shared_kernel(job, "chirp_in"), width, height,
                 ARGS(ARG(in), ARG(batch.at), ARG(count), ARG(padded), ARG(across), ARG(first),
                      ARG(axis.length), ARG(axis.stride), ARG(chirp), ARG(axis.sign)));
    transform_lines(job, &batch, there);
    launch_items(
        job, shared_kernel(job, "multiply"), width, height,
        ARGS(ARG(batch.at), ARG(batch.at), ARG(count), ARG(padded), ARG(across), ARG(response)));
    transform_lines(job, &batch, back);
    launch_items(job, shared_kernel(job, "chirp_out"), across ? count : axis.length,
                 across ? axis.length : count,
                 ARGS(ARG(batch.at), ARG(out), ARG(count), ARG(padded), ARG(across), ARG(first),
                      ARG(axis.length), ARG(axis.stride), ARG(chirp), ARG(axis.sign),
                      ARG(axis.scale)));

    job->padded_points = MAX(job->padded_points, there.points);
    job->padded_moves = MAX(job->padded_moves, batch.moves);
}

void bluestein_lines(Job *job, PingPong *data, Axis axis) {
    size_t room = job->device->is_cpu ? 1 << 19 : 1 << 22; // points that the cache can hold
    room = MIN(room, job->device->max_buffer / sizeof(Complex));
    cl_uint lines = axis.points / axis.length;
    cl_uint batch = MAX(room / padded_length(job, axis.length), 1);
    batch -= batch > 64 ? batch % 64 : 0; // whole blocks of columns, for every step
    cl_mem in = data->at, out = ping_pong(data, true);
    for (cl_uint first = 0; first < lines; first += batch)
        convolve(job, in, out, axis, first, MIN(batch, lines - first));
}
