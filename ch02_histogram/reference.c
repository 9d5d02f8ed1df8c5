// What the histogram commands compute, in plain C. Every kernel must agree with this exactly.
#include "histogram.h"

#include <stdlib.h>
#include <string.h>

void count_reference(const Image *in, uint32_t *cumulative) {
    memset(cumulative, 0, (in->maxval + 1) * sizeof *cumulative);
    for (size_t i = 0; i < image_count(in); i++)
        cumulative[image_get(in, i)]++;
    for (uint32_t v = 1; v <= in->maxval; v++)
        cumulative[v] += cumulative[v - 1];
}

void equalize_reference(const Image *in, Formula formula, Image *out) {
    uint32_t *n = allocate(in->maxval + 1, sizeof *n);
    count_reference(in, n);

    uint32_t darkest = 0; // the level that becomes black
    while (formula == FORMULA_CDF_MIN && n[darkest] == 0)
        darkest++;
    uint64_t brighter = image_count(in) - n[darkest];

    for (size_t i = 0; i < image_count(in); i++) {
        uint32_t v = image_get(in, i);
        uint64_t scaled = (uint64_t)(n[v] - n[darkest]) * in->maxval;
        if (brighter == 0)
            image_set(out, i, v);
        else if (formula == FORMULA_ORIGINAL)
            image_set(out, i, scaled / brighter);
        else
            image_set(out, i, (2 * scaled + brighter) / (2 * brighter)); // to nearest, halves up
    }
    free(n);
}
