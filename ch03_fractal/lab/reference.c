#include "lab.h"

#include <string.h>

void moments_reference(const Image *in, uint32_t threshold, uint64_t sums[SUMS]) {
    memset(sums, 0, sizeof *sums * SUMS);
    for (uint64_t y = 0; y < in->height; y++) {
        const uint8_t *row = (const uint8_t *)in->pixels + y * in->width;
        uint64_t area = 0, sum_x = 0, sum_xx = 0;
        for (uint64_t x = 0; x < in->width; x++) {
            uint64_t is_in = row[x] >= threshold;
            area += is_in;
            sum_x += is_in * x;
            sum_xx += is_in * x * x;
        }
        sums[AREA] += area;
        sums[SUM_X] += sum_x;
        sums[SUM_Y] += area * y;
        sums[SUM_XX] += sum_xx;
        sums[SUM_XY] += sum_x * y;
        sums[SUM_YY] += area * y * y;
    }
}
