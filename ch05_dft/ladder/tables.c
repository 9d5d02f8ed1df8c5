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
static cl_uint *list_radices(uint32_t length) {
    static const cl_uint choices[] = {4, 2, 3, 5, 7, 11, 13, 1};
    cl_uint *radices = allocate(MAX_STAGES, sizeof *radices);
    for (size_t i = 0, c = 0; i < MAX_STAGES; length /= radices[i++]) {
        while (length % choices[c])
            c++;
        radices[i] = choices[c];
    }
    return radices;
}

cl_mem radices_table(Job *job, uint32_t length) {
    cl_mem known = find_table(job, RADICES, length);
    return known ? known
                 : copy_table(job, RADICES, length, list_radices(length),
                              MAX_STAGES * sizeof(cl_uint));
}

// Each stage sorts the bins by their next digit, from the lowest, so the digits end up reversed.
cl_mem order_table(Job *job, uint32_t length) {
    cl_mem known = find_table(job, ORDER, length);
    if (known)
        return known;
    cl_uint *radices = list_radices(length), *order = allocate(length, sizeof *order);
    for (uint32_t bin = 0; bin < length; bin++) {
        order[bin] = 0;
        for (uint32_t i = 0, rest = bin; radices[i] > 1; rest /= radices[i++])
            order[bin] = order[bin] * radices[i] + rest % radices[i];
    }
    free(radices);
    return copy_table(job, ORDER, length, order, length * sizeof *order);
}
