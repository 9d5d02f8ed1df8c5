#include "tables.h"

#include "roots.h"

#include <stdlib.h>

enum { MAX_STAGES = 32 };

cl_mem roots_table(Job *job, uint32_t length) {
    cl_mem known = find_table(job, ROOTS, length);
    if (known)
        return known;
    Complex *roots = allocate(length, sizeof *roots);
    for (uint32_t n = 0; n < length; n++)
        roots[n] = unit_root(n, length);
    return copy_table(job, ROOTS, length, roots, length * sizeof *roots);
}

// Radix 8 would not fit in a CPU's 16 vector registers.
static cl_uint *list_radices(const Job *job, uint32_t length) {
    static const cl_uint choices[] = {4, 2, 3, 5, 7, 11, 13, 1};
    cl_uint *radices = allocate(MAX_STAGES, sizeof *radices);
    size_t count = 0;
    for (size_t i = 0, c = 0; i < MAX_STAGES; length /= radices[i++]) {
        while (length % choices[c])
            c++;
        radices[i] = choices[c];
        count += radices[i] > 1;
    }
    if (job->plan->up_to >= PREFETCH && radices[1] == 4) { // whose last stage has radix 4 too
        radices[1] = radices[count - 1];
        radices[count - 1] = 4;
    }
    return radices;
}

cl_mem radices_table(Job *job, uint32_t length) {
    cl_mem known = find_table(job, RADICES, length);
    return known ? known
                 : copy_table(job, RADICES, length, list_radices(job, length),
                              MAX_STAGES * sizeof(cl_uint));
}

// Each stage sorts the bins by their next digit, from the lowest, so the digits end up reversed.
cl_uint *list_order(const Job *job, uint32_t length) {
    cl_uint *radices = list_radices(job, length), *order = allocate(length, sizeof *order);
    for (uint32_t bin = 0; bin < length; bin++) {
        order[bin] = 0;
        for (uint32_t i = 0, rest = bin; radices[i] > 1; rest /= radices[i++])
            order[bin] = order[bin] * radices[i] + rest % radices[i];
    }
    free(radices);
    return order;
}

cl_mem order_table(Job *job, uint32_t length) {
    cl_mem known = find_table(job, ORDER, length);
    return known
               ? known
               : copy_table(job, ORDER, length, list_order(job, length), length * sizeof(cl_uint));
}

// Factors too small to matter become 0, since their products would be denormal numbers, which are
// slow on a CPU.
cl_mem gains_table(Job *job, Filter filter, uint32_t length) {
    cl_mem known = find_table(job, GAINS, length);
    if (known)
        return known;
    float *gains = gaussians(filter, length);
    for (uint32_t k = 0; k < length; k++)
        gains[k] = gains[k] < 1e-12f ? 0 : gains[k];
    return copy_table(job, GAINS, length, gains, length * sizeof *gains);
}
