// Idea: register tiling with vector loads. A spectrum is loaded once for up to 12 rows, a vector of
// bands at a time, and the 12 sums stay in registers, where none waits for another.
// Launch: as unmix_1_original.cl, with `project_vectors` in place of `project_scalars`.
#include "unmix_1_original.cl"

#if ITEM_WIDTH == 8
typedef float8 run;
#define AHEAD _Pragma("unroll 2")
#define HALVES(v) ((v).lo + (v).hi)
#else
typedef float4 run;
#define AHEAD _Pragma("unroll 8") // a GPU then has several loads on their way at once
#define HALVES(v) (v)
#endif

#define TILES ((MATERIALS + 11) / 12)
#define TILE ((MATERIALS + TILES - 1) / TILES) // rows; the last tile may overlap the one before

INLINE float add_lanes(run v) {
    float4 four = HALVES(v);
    float2 two = four.lo + four.hi;
    return two.x + two.y;
}

kernel void project_vectors(Strip strip, global const run *restrict cube,
                            global const run *restrict rows, global const uint *restrict list,
                            uint count, float trusted, global float *restrict y) {
    size_t i = get_global_id(0), runs = strip.bands / ITEM_WIDTH;
    if (i >= count)
        return;
    global const run *spectrum = cube + (list ? list[i] : i) * runs;
    float along[MATERIALS], whole = 0;
    EACH(tile, 0, TILES) {
        int first = min(tile * TILE, MATERIALS - TILE);
        run sums[TILE] = {0}, squares = 0;
        AHEAD
        for (size_t b = 0; b < runs; b++) {
            run values = spectrum[b];
            squares += values * values;
#pragma unroll
            for (int k = 0; k < TILE; k++)
                sums[k] += values * rows[(first + k) * runs + b];
        }
#pragma unroll
        for (int k = 0; k < TILE; k++)
            along[first + k] = add_lanes(sums[k]);
        whole = add_lanes(squares);
    }
    float outside = whole;
    EACH(k, 0, MATERIALS) {
        y[PLANE(k) + i] = along[k];
        outside -= along[k] * along[k];
    }
    if (outside < trusted * whole) {
        run squares = 0;
        AHEAD
        for (size_t b = 0; b < runs; b++) {
            run rest = spectrum[b];
            EACH(k, 0, MATERIALS)
                rest -= along[k] * rows[k * runs + b];
            squares += rest * rest;
        }
        outside = add_lanes(squares);
    }
    y[PLANE(OUTSIDE) + i] = outside;
    y[PLANE(WHOLE) + i] = whole;
}
