#include "chirps.h"

#include "lines.h"
#include "passes.h"
#include "roots.h"
#include "tables.h"

#include <stdlib.h>
#include <string.h>

// The least even product of a power of 2 and a small odd number that is long enough, and that the
// step can transform. With more odd numbers to choose from, `convolution` pads less, and so does
// `bluestein` for a line that it fuses.
cl_uint padded_length(const Job *job, uint32_t length) {
    static const cl_uint odds[] = {1, 3, 5, 9, 15, 25, 27, 45};
    bool pads_less =
        job->plan->up_to >= CONVOLUTION && (job->plan->lines == VECTORS || length <= LONGEST_PASS);
    size_t choices = pads_less ? COUNT(odds) : job->plan->largest_prime >= 5 ? 3 : 1;
    cl_uint best = CL_UINT_MAX;
    for (size_t i = 0; i < choices; i++) {
        cl_uint padded = 2 * odds[i];
        while (padded < 2 * length - 1)
            padded *= 2;
        best = MIN(best, padded);
    }
    return best;
}

static Complex chirp_at(uint64_t n, uint64_t length) {
    return unit_root(n * n % (2 * length), 2 * length);
}

cl_mem chirp_table(Job *job, uint32_t length) {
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
cl_mem response_table(Job *job, uint32_t length) {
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

cl_mem scrambled_response_table(Job *job, uint32_t length) {
    cl_mem known = find_table(job, SCRAMBLED_RESPONSE, length);
    if (known)
        return known;
    cl_uint padded = padded_length(job, length), *order = list_order(job, padded);
    Complex *bins = allocate(padded, sizeof *bins), *table = allocate(padded, sizeof *table);
    download(job, response_table(job, length), padded, bins);
    for (cl_uint k = 0; k < padded; k++)
        table[order[k]] = (Complex){bins[k].re / (float)padded, bins[k].im / (float)padded};
    free(order);
    free(bins);
    return copy_table(job, SCRAMBLED_RESPONSE, length, table, padded * sizeof *table);
}
