// The launches of Bluestein's method, which kernels/bluestein.h explains. The lines go through in
// batches, so the padded buffers are small whatever the data's size, unless one line is large.
#include "job.h"

#include <stdlib.h>
#include <string.h>

// The least of 2^k, 3 * 2^k and 5 * 2^k that is long enough and that the step can transform.
static cl_uint padded_length(const Job *job, uint32_t length) {
    cl_uint best = CL_UINT_MAX;
    for (cl_uint odd = 1; odd <= MIN(job->run->step->plan->largest_prime, 5); odd += 2) {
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

static void *make_chirp(Job *job, uint32_t length) {
    (void)job;
    Complex *chirp = allocate(length, sizeof *chirp);
    for (uint32_t n = 0; n < length; n++)
        chirp[n] = chirp_at(n, length);
    return chirp;
}

// A small job of its own. Negative n wrap round to the end of the padded line.
static void *make_response(Job *job, uint32_t length) {
    cl_uint padded = padded_length(job, length);
    Complex *line = memset(allocate(padded, sizeof *line), 0, padded * sizeof *line);
    for (uint32_t n = 0; n < length; n++) {
        Complex chirp = chirp_at(n, length);
        line[n] = line[(padded - n) % padded] = (Complex){chirp.re, -chirp.im};
    }
    Job once;
    job_start(&once, job->run, padded);
    add_transform(&once, &(Shape){1, {padded}}, FORWARD);
    job_open(&once);
    job_trip(&once, line, line);
    job_close(&once);
    return line;
}

static void add_batch(Job *job, Move outer, Axis axis, cl_uint first, cl_uint count,
                      cl_uint across) {
    cl_uint padded = padded_length(job, axis.length);
    cl_mem response = job_table(job, make_response, axis.length, padded * sizeof(Complex));
    cl_mem chirp = job_table(job, make_chirp, axis.length, axis.length * sizeof(Complex));
    Range all = across ? job_range(job, count, padded) : job_range(job, padded, count);
    Range kept = across ? job_range(job, count, axis.length) : job_range(job, axis.length, count);
    Axis there = {count * padded, padded, across ? count : 1, FORWARD, 1};
    Axis back = {there.points, padded, there.stride, INVERSE, 1 / (float)padded};
    job->padded_points = MAX(job->padded_points, there.points);

    Route route = {job->padded, job->padded};
    job_add(job, job_shared(job, "chirp_in"), (Move){outer.in, route.at}, all,
            ARGS(ARG(count), ARG(padded), ARG(across), ARG(first), ARG(axis.length),
                 ARG(axis.stride), ARG(chirp), ARG(axis.sign)));
    job->run->step->plan->lines(job, &route, there);
    job_add(job, job_shared(job, "multiply"), route_next(&route, true), all,
            ARGS(ARG(count), ARG(padded), ARG(across), ARG(response)));
    job->run->step->plan->lines(job, &route, back);
    job_add(job, job_shared(job, "chirp_out"), (Move){route.at, outer.out}, kept,
            ARGS(ARG(count), ARG(padded), ARG(across), ARG(first), ARG(axis.length),
                 ARG(axis.stride), ARG(chirp), ARG(axis.sign), ARG(axis.scale)));
}

void bluestein_lines(Job *job, Route *route, Axis axis) {
    size_t room = job->device->is_cpu ? 1 << 19 : 1 << 22; // points that the cache can hold
    room = MIN(room, job->device->max_buffer / sizeof(Complex));
    cl_uint lines = axis.points / axis.length;
    cl_uint batch = MAX(room / padded_length(job, axis.length), 1);
    batch -= batch > 64 ? batch % 64 : 0; // whole blocks of columns, for every step
    Move outer = route_next(route, true);
    for (cl_uint first = 0; first < lines; first += batch) {
        cl_uint count = MIN(batch, lines - first);
        add_batch(job, outer, axis, first, count, axis.stride > 1 && count >= 32);
    }
}
