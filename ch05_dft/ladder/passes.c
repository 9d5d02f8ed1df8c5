// Cuts an axis into passes, for the steps from `local` on. kernels/include/lines.h explains them.
#include "passes.h"

bool split(uint32_t n, size_t count, uint32_t largest, uint32_t *factors) {
    if (count == 0)
        return n == 1;
    for (uint32_t f = MAX((uint32_t)pow(n, 1 / (double)count), 2); f <= MIN(largest, n); f++) {
        factors[0] = f;
        if (n % f == 0 && split(n / f, count - 1, f, factors + 1))
            return true;
    }
    return false;
}

bool cut_axis(Axis axis, size_t count, Pass passes[MAX_FACTORS]) {
    uint32_t lengths[MAX_FACTORS];
    if (!split(axis.length, count, LONGEST_PASS, lengths))
        return false;
    for (cl_uint i = 0, stride = axis.stride; i < count; stride *= lengths[i++])
        passes[i] = (Pass){.lines = axis.points / lengths[i],
                           .length = lengths[i],
                           .span = axis.length / lengths[i] * axis.stride,
                           .stride = stride};
    return true;
}

void refuse_axis(const Device *device) {
    fail("%s has only %zu bytes of local memory, too few for this step; try --variant stockham",
         device->name, device->max_local);
}
