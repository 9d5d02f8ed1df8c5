// Idea: register tiling with SIMD. The block of projections is in a CPU's vector registers, with
// its caches for tiles. The lanes of a float16 are the skewers of a panel, and one value of a pixel
// is multiplied into all of them. So the cube is read as it lies, and each lane keeps its own
// extremes.
// Launch: 1 x parts. One work-item takes all the skewers through one part of the pixels, in blocks
// of ITEM_HEIGHT pixels by ITEM_WIDTH skewers. skewers.h lists the arguments.
#include "skewers.h"

#define PANELS (ITEM_WIDTH / PANEL)
#define RUN (40 * ITEM_HEIGHT) // pixels that stay in the second cache while all the skewers pass

typedef struct {
    float16 high, low;
    int16 highest, lowest;
} Lanes;

void consider_lanes(Lanes *so_far, float16 projections, int pixel) {
    int16 higher = projections > so_far->high, lower = projections < so_far->low;
    so_far->high = higher ? projections : so_far->high;
    so_far->highest = higher ? pixel : so_far->highest;
    so_far->low = lower ? projections : so_far->low;
    so_far->lowest = lower ? pixel : so_far->lowest;
}

// Past the strip's end the last pixel is repeated. A repeat loses the tie. Without `static`, PoCL
// would not inline this.
static void project_block(Lanes found[PANELS], Strip strip, global const float *cube,
                          global const float16 *panels, uint first) {
    global const float *spectra[ITEM_HEIGHT];
    float16 sums[ITEM_HEIGHT][PANELS] = {{0}};
#pragma unroll
    for (uint p = 0; p < ITEM_HEIGHT; p++)
        spectra[p] = cube + (size_t)min(first + p, strip.end - 1) * strip.bands;
#pragma unroll 4
    for (size_t b = 0; b < strip.bands; b++) {
#pragma unroll
        for (uint p = 0; p < ITEM_HEIGHT; p++)
#pragma unroll
            for (size_t i = 0; i < PANELS; i++)
                sums[p][i] = fma((float16)spectra[p][b], panels[i * strip.bands + b], sums[p][i]);
    }
#pragma unroll
    for (uint p = 0; p < ITEM_HEIGHT; p++)
#pragma unroll
        for (uint i = 0; i < PANELS; i++)
            consider_lanes(&found[i], sums[p][i], first + p);
}

// Between runs, the extremes wait in `parts`.
Lanes load_lanes(global const Extremes *from) {
    Lanes lanes;
    for (int s = 0; s < PANEL; s++) {
        ((float *)&lanes.high)[s] = from[s].high;
        ((float *)&lanes.low)[s] = from[s].low;
        ((int *)&lanes.highest)[s] = from[s].highest;
        ((int *)&lanes.lowest)[s] = from[s].lowest;
    }
    return lanes;
}

void store_lanes(global Extremes *to, Lanes lanes) {
    for (int s = 0; s < PANEL; s++) {
        to[s].high = ((float *)&lanes.high)[s];
        to[s].low = ((float *)&lanes.low)[s];
        to[s].highest = ((int *)&lanes.highest)[s];
        to[s].lowest = ((int *)&lanes.lowest)[s];
    }
}

kernel void project(Strip strip, global const float *cube, global const float16 *skewers,
                    uint count, global Extremes *parts, uint part_pixels) {
    uint part = get_global_id(1);
    uint begin = part * part_pixels, end = min(begin + part_pixels, strip.end);
    global Extremes *own = parts + (size_t)part * count;
    for (uint s = 0; s < count; s++)
        own[s] = NO_EXTREMES;

    for (uint run = begin; run < end; run += RUN) {
        for (uint skewer = 0; skewer < count; skewer += ITEM_WIDTH) {
            global const float16 *panels = skewers + skewer_index(strip, skewer, 0) / PANEL;
            Lanes found[PANELS];
            for (uint i = 0; i < PANELS; i++)
                found[i] = load_lanes(own + skewer + i * PANEL);
            for (uint first = run; first < min(run + RUN, end); first += ITEM_HEIGHT)
                project_block(found, strip, cube, panels, first);
            for (uint i = 0; i < PANELS; i++)
                store_lanes(own + skewer + i * PANEL, found[i]);
        }
    }
}
