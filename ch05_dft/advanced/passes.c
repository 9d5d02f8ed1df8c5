#include "passes.h"

bool factorize(uint32_t n, size_t count, uint32_t largest, uint32_t *factors) {
    if (count == 0)
        return n == 1;
    for (uint32_t f = MAX((uint32_t)pow(n, 1 / (double)count), 2); f <= MIN(largest, n); f++) {
        factors[0] = f;
        if (n % f == 0 && factorize(n / f, count - 1, f, factors + 1))
            return true;
    }
    return false;
}

size_t cut_axis(const Device *device, Axis axis, bool (*fits)(const Device *, Pass),
                Pass passes[MAX_PASSES]) {
    for (size_t count = 1; count < MAX_PASSES; count++) {
        uint32_t lengths[MAX_PASSES];
        bool all_fit = factorize(axis.length, count, LONGEST_PASS, lengths);
        for (cl_uint i = 0, stride = axis.stride; all_fit && i < count; stride *= lengths[i++]) {
            cl_uint span = axis.length / lengths[i] * axis.stride;
            passes[i] = (Pass){axis.points / lengths[i], lengths[i], span, stride};
            all_fit = fits(device, passes[i]);
        }
        if (all_fit)
            return count;
    }
    fail("%s has only %zu bytes of local memory, too few for this step; try --variant stockham",
         device->name, device->max_local);
}
