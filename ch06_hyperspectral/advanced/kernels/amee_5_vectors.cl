// Idea: SIMD and instruction-level parallelism. On a CPU, the lanes of a vector are eight bands,
// and its caches are the tile. A pixel meets four partners at a time, whose sums do not wait for
// each other, and whose angles are one float4.
// Launch: one work-item for each run of ITEM_WIDTH pixels. It takes the whole run through one set
// of four before the next, since neighbours share three of them. strip.h lists the arguments.
#include "factors.h"

// A pixel's angles lie together.
size_t angle_index(Strip strip, size_t pixel, size_t partner) {
    return pixel * PARTNERS + partner;
}

// A missing partner is replaced by the pixel itself, whose angle is 0.
void four_angles(Strip strip, global const float8 *cube, global const uchar *valid,
                 global const float *factors, uint pixel, int first, global float *angles) {
    size_t eights = strip.bands / 8, others[4];
    float8 sums[4] = {0};
#pragma unroll
    for (int i = 0; i < 4; i++) {
        int other = partner_of(strip, valid, pixel, first + i);
        others[i] = other == NO_PIXEL ? pixel : other;
    }
    for (size_t b = 0; b < eights; b++) {
        float8 own = cube[pixel * eights + b] * factors[pixel];
#pragma unroll
        for (int i = 0; i < 4; i++) {
            float8 difference = own - cube[others[i] * eights + b] * factors[others[i]];
            sums[i] = fma(difference, difference, sums[i]);
        }
    }
    float4 squares = (float4)(sum_of_lanes(sums[0]), sum_of_lanes(sums[1]), sum_of_lanes(sums[2]),
                              sum_of_lanes(sums[3]));
    vstore4(ANGLE_OF_CHORD(squares), 0, angles);
    if (any(squares > NEARLY_OPPOSITE))
        for (int i = 0; i < 4; i++)
            angles[i] = pair_angle(strip, (global const float *)cube, factors, pixel, others[i],
                                   ((float *)&squares)[i]);
}

kernel void pair_angles(Strip strip, global const float8 *cube, global const uchar *valid,
                        global const float *factors, global float *angles) {
    size_t begin = get_global_id(0) * ITEM_WIDTH;
    size_t end = min(begin + ITEM_WIDTH, (size_t)strip.lines * strip.samples);
    for (int first = 0; first < PARTNERS; first += 4)
        for (size_t pixel = begin; pixel < end; pixel++)
            if (valid[pixel])
                four_angles(strip, cube, valid, factors, pixel, first,
                            angles + angle_index(strip, pixel, first));
}
