// Idea: tiling in local memory and in registers. Every spectrum is in many pairs, so a work-group
// keeps some bands of its pixels and their partners in a tile. A work-item takes a column of ROWS
// pixels, and their partners in one other column. It loads each of those from the tile once, and
// uses it for up to WINDOW pairs.
//
//   at WINDOW = 3 and ROWS = 4:    P . q      P: the item's pixels
//                                  P . q      q: their partners, `dx` to the right. Each P has the
//   10 loads serve 12 pairs;       P . q         one beside it and the two below that
//   at WINDOW = 9, 16 serve 36     P . q
//                                  . . q
//                                  . . q
//
// Launch: samples x SPAN x lines / ROWS, where the second dimension is `dx`. ROWS is ITEM_HEIGHT,
// and ITEM_WIDTH bands are in local memory at a time. strip.h lists the arguments.
#include "factors.h"

#define ROWS ITEM_HEIGHT
#define FOURS (ITEM_WIDTH / 4)
#define ITEMS (GROUP_WIDTH * GROUP_HEIGHT)
#define TILE_WIDTH (GROUP_WIDTH + SPAN - 1)
#define CELLS (TILE_WIDTH * (ROWS + WINDOW - 1))
#define ROUNDS ((CELLS * FOURS + ITEMS - 1) / ITEMS)

// Each partner has a plane, so that the stores of the angles, and later their loads, are coalesced.
size_t angle_index(Strip strip, size_t pixel, size_t partner) {
    return partner * strip.lines * strip.samples + pixel;
}

// Where a cell of the tile comes from. Outside the strip it is NaN, as an invalid pixel is.
typedef struct __attribute__((aligned(8))) {
    uint pixel;
    float factor;
} Source;

// Four bands of each cell. The spare cells put the planes' starts in different banks.
typedef float4 Plane[(CELLS + 7) / 8 * 8 + 2];

Source source_of(Strip strip, global const float *factors, uint cell) {
    uint x = get_group_id(0) * GROUP_WIDTH + cell % TILE_WIDTH - (WINDOW - 1); // may wrap round
    uint y = get_global_id(2) * ROWS + cell / TILE_WIDTH, pixel = y * strip.samples + x;
    return x < strip.samples && y < strip.lines ? (Source){pixel, factors[pixel]}
                                                : (Source){0, NAN};
}

// All of an item's loads start before it waits for the others to finish with the tile.
void fill(local Plane *tile, local const Source *sources, global const float4 *cube, size_t pitch,
          uint item) {
    float4 bands[ROUNDS];
#pragma unroll
    for (uint round = 0; round < ROUNDS; round++) {
        uint i = min(round * ITEMS + item, CELLS * FOURS - 1u);
        bands[round] = cube[sources[i / FOURS].pixel * pitch + i % FOURS];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (uint round = 0; round < ROUNDS; round++) {
        uint i = round * ITEMS + item;
        if (round + 1 < ROUNDS || i < CELLS * FOURS)
            tile[i % FOURS][i / FOURS] = bands[round] * sources[i / FOURS].factor;
    }
}

void add_bands(float squares[ROWS][WINDOW], local const float4 *own, int dx) {
    float4 partners[ROWS + WINDOW - 1];
#pragma unroll
    for (int row = 0; row < ROWS + WINDOW - 1; row++)
        partners[row] = own[row * TILE_WIDTH + dx];
#pragma unroll
    for (int row = 0; row < ROWS; row++) {
        float4 pixel = own[row * TILE_WIDTH];
#pragma unroll
        for (int dy = 0; dy < WINDOW; dy++) {
            float4 d = pixel - partners[row + dy];
            squares[row][dy] =
                fma(d.w, d.w, fma(d.z, d.z, fma(d.y, d.y, fma(d.x, d.x, squares[row][dy]))));
        }
    }
}

// An invalid pixel gets its angles too, all 0. A nearly opposite pair is rare and needs long code,
// so the unrolled loop only marks it with -1, and a plain loop mends it.
void store_angles(Strip strip, global const float *cube, global const float *factors,
                  global float *angles, float squares[ROWS][WINDOW], int dx) {
    uint top = get_global_id(2) * ROWS, rows = min((uint)ROWS, strip.lines - top);
    uint first = top * strip.samples + get_global_id(0);
    bool has_opposites = false;
#pragma unroll
    for (uint i = 0; i < ROWS * WINDOW; i++) {
        float square = fmax(squares[i / WINDOW][i % WINDOW], 0); // which turns a NaN into 0
        int partner = partner_number(dx, i % WINDOW);
        has_opposites |= square > NEARLY_OPPOSITE;
        if (i / WINDOW < rows && partner >= 0)
            angles[angle_index(strip, first + i / WINDOW * strip.samples, partner)] =
                square > NEARLY_OPPOSITE ? -1 : ANGLE_OF_CHORD(square);
    }
    for (uint i = 0; has_opposites && i < rows * WINDOW; i++) {
        uint pixel = first + i / WINDOW * strip.samples, dy = i % WINDOW;
        int partner = partner_number(dx, dy);
        if (partner >= 0 && angles[angle_index(strip, pixel, partner)] < 0)
            angles[angle_index(strip, pixel, partner)] =
                pair_angle(strip, cube, factors, pixel, pixel + dy * strip.samples + dx, 4);
    }
}

kernel __attribute__((reqd_work_group_size(GROUP_WIDTH, GROUP_HEIGHT, 1))) void
pair_angles(Strip strip, global const float4 *cube, global const uchar *valid,
            global const float *factors, global float *angles) {
    local Plane tile[FOURS];
    local Source sources[CELLS];
    uint item = get_local_id(1) * GROUP_WIDTH + get_local_id(0);
    int dx = min((int)get_global_id(1), SPAN - 1) - (WINDOW - 1);
    for (uint cell = item; cell < CELLS; cell += ITEMS)
        sources[cell] = source_of(strip, factors, cell);
    barrier(CLK_LOCAL_MEM_FENCE);

    float squares[ROWS][WINDOW] = {{0}};
    for (uint four = 0; four < strip.bands / 4; four += FOURS) {
        fill(tile, sources, cube + four, strip.bands / 4, item);
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint plane = 0; plane < FOURS; plane++)
            add_bands(squares, &tile[plane][get_local_id(0) + WINDOW - 1], dx);
    }
    if (get_global_id(0) < strip.samples && get_global_id(1) < SPAN)
        store_angles(strip, (global const float *)cube, factors, angles, squares, dx);
}
