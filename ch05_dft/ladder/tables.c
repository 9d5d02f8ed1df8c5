// The tables that the kernels read. Each is made once for a length, when it is first needed.
#include "hosts.h"

#include <string.h>

bool is_smooth(size_t n, size_t largest) {
    for (size_t factor = 2; factor <= largest; factor++)
        while (n % factor == 0)
            n /= factor;
    return n == 1;
}

// Doubles keep the float's last bit right.
Complex unit_root(uint64_t k, uint64_t n) {
    double angle = -2 * M_PI * (double)k / (double)n;
    return (Complex){(float)cos(angle), (float)sin(angle)};
}

cl_mem roots_table(Job *job, uint32_t length) {
    cl_mem *table = table_place(job, "roots", length);
    if (*table)
        return *table;
    Complex *roots = allocate(length, sizeof *roots);
    for (uint32_t n = 0; n < length; n++)
        roots[n] = unit_root(n, length);
    return *table = copy_table(job, roots, length * sizeof *roots);
}

// Factors too small to matter become 0, since their products would be denormal numbers, which are
// slow on a CPU. A job has only one filter.
cl_mem gains_table(Job *job, Filter filter, uint32_t length) {
    cl_mem *table = table_place(job, "gains", length);
    if (*table)
        return *table;
    float *gains = allocate(length, sizeof *gains);
    for (uint32_t k = 0; k < length; k++) {
        float gain = (float)gaussian(filter, k, length);
        gains[k] = gain < 1e-12f ? 0 : gain;
    }
    return *table = copy_table(job, gains, length * sizeof *gains);
}

// Radix 8 would not fit in a CPU's 16 vector registers.
Stages list_stages(uint32_t length) {
    static const cl_uint choices[] = {4, 2, 3, 5, 7, 11, 13, 1};
    Stages stages = {length};
    for (size_t i = 0, c = 0; i < COUNT(stages.radices); length /= stages.radices[i++]) {
        while (length % choices[c])
            c++;
        stages.radices[i] = choices[c];
        stages.count += choices[c] > 1;
    }
    return stages;
}

// Each stage sorts the bins by their next digit, from the lowest, so the digits end up reversed.
cl_uint bin_place(const Stages *stages, uint32_t bin) {
    cl_uint place = 0;
    for (size_t i = 0; i < stages->count; bin /= stages->radices[i++])
        place = place * stages->radices[i] + bin % stages->radices[i];
    return place;
}

cl_mem radices_table(Job *job, const Stages *stages) {
    cl_mem *table = table_place(job, "radices", stages->length);
    size_t bytes = sizeof stages->radices;
    if (!*table)
        *table = copy_table(job, memcpy(allocate(bytes, 1), stages->radices, bytes), bytes);
    return *table;
}

cl_mem order_table(Job *job, const Stages *stages) {
    cl_mem *table = table_place(job, "order", stages->length);
    if (*table)
        return *table;
    cl_uint *order = allocate(stages->length, sizeof *order);
    for (uint32_t bin = 0; bin < stages->length; bin++)
        order[bin] = bin_place(stages, bin);
    return *table = copy_table(job, order, stages->length * sizeof *order);
}
