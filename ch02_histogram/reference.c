// What the histogram commands compute, in plain C. Every kernel must agree with this exactly.
//
// The loops over pixels work on copies of the structs. Otherwise the compiler would have to assume
// that a store may change an image's size, and read that again for every pixel.
#include "histogram.h"

#include <stdlib.h>
#include <string.h>

void count_reference(const Image *in, uint32_t *cumulative) {
    Image from = *in;
    memset(cumulative, 0, (from.maxval + 1) * sizeof *cumulative);
    for (size_t i = 0; i < image_count(&from); i++)
        cumulative[image_get(&from, i)]++;
    for (uint32_t v = 1; v <= from.maxval; v++)
        cumulative[v] += cumulative[v - 1];
}

void equalize_reference(const Image *in, Formula formula, Image *out) {
    Image from = *in, to = {in->width, in->height, in->maxval, out->pixels};
    uint32_t *n = allocate(in->maxval + 1, sizeof *n);
    uint32_t *new_level = allocate(in->maxval + 1, sizeof *new_level);
    count_reference(in, n);

    uint32_t darkest = 0; // the level that becomes black
    while (formula == FORMULA_CDF_MIN && n[darkest] == 0)
        darkest++;
    uint64_t brighter = image_count(in) - n[darkest];

    for (uint32_t v = darkest; v <= in->maxval; v++) {
        uint64_t scaled = (uint64_t)(n[v] - n[darkest]) * in->maxval;
        if (brighter == 0)
            new_level[v] = v;
        else if (formula == FORMULA_ORIGINAL)
            new_level[v] = scaled / brighter;
        else
            new_level[v] = (2 * scaled + brighter) / (2 * brighter); // to nearest, halves up
    }
    for (size_t i = 0; i < image_count(&from); i++)
        image_set(&to, i, new_level[image_get(&from, i)]);
    free(n);
    free(new_level);
}
