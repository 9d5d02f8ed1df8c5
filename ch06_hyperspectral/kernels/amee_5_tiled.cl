// Idea: tiling. Every spectrum is in 80 pairs, so read it from local memory. A work-group scales
// DEPTH bands of its pixels' partners into a tile, and each work-item adds those bands to the
// chords of its own pixel, which it keeps in registers. A large window has too many for that, so an
// item takes only ROWS rows of partners, and the range's third dimension has the others.
//
//   the tile:    . . . . P P P P P P . . . .     P: the work-group's pixels
//                . . . . P P P P P P . . . .     WINDOW - 1 more on each side,
//                . . . . . . . . . . . . . .     and ROWS - 1 more below
//
// Launch: samples x lines x WINDOW / ROWS, where ROWS is ITEM_HEIGHT. strip.h lists the arguments.
#define IN_PLANES // so that the stores of the angles, and later their loads, are coalesced
#include "factors.h"

#define DEPTH 8
#define ROWS ITEM_HEIGHT
#define TILE_WIDTH (GROUP_WIDTH + SPAN - 1)
#define TILE_HEIGHT (GROUP_HEIGHT + ROWS - 1)

typedef float4 Plane[TILE_HEIGHT][TILE_WIDTH]; // four bands

// Outside the strip, the nearest pixel is read, in vain.
size_t nearest_pixel(Strip strip, long x, long y) {
    return min(y, (long)strip.lines - 1) * strip.samples + clamp(x, 0L, (long)strip.samples - 1);
}

void fill(local Plane *tile, Strip strip, global const float4 *cube, global const float *factors) {
    long left = (long)get_group_id(0) * GROUP_WIDTH - (WINDOW - 1);
    long top = get_group_id(1) * GROUP_HEIGHT + get_global_id(2) * ROWS;
    uint item = get_local_id(1) * GROUP_WIDTH + get_local_id(0);
#pragma unroll 4
    for (uint i = item; i < TILE_HEIGHT * TILE_WIDTH * DEPTH / 4; i += GROUP_WIDTH * GROUP_HEIGHT) {
        uint plane = i % (DEPTH / 4), cell = i / (DEPTH / 4);
        uint x = cell % TILE_WIDTH, y = cell / TILE_WIDTH;
        size_t pixel = nearest_pixel(strip, left + x, top + y);
        tile[plane][y][x] = cube[pixel * (strip.bands / 4) + plane] * factors[pixel];
    }
}

void add_bands(float squares[ROWS][SPAN], float4 own, local Plane *plane) {
#pragma unroll
    for (int row = 0; row < ROWS; row++) {
#pragma unroll
        for (int column = 0; column < SPAN; column++) {
            float4 d = own - (*plane)[get_local_id(1) + row][get_local_id(0) + column];
            float square = squares[row][column];
            squares[row][column] =
                fma(d.w, d.w, fma(d.z, d.z, fma(d.y, d.y, fma(d.x, d.x, square))));
        }
    }
}

kernel __attribute__((reqd_work_group_size(GROUP_WIDTH, GROUP_HEIGHT, 1))) void
pair_angles(Strip strip, global const float4 *cube, global const uchar *valid,
            global const float *factors, global float *angles) {
    local Plane tile[DEPTH / 4];
    size_t x = get_global_id(0), y = get_global_id(1), pixel = nearest_pixel(strip, x, y);
    float squares[ROWS][SPAN] = {{0}}, factor = factors[pixel];
    for (uint four = 0; four < strip.bands / 4; four += DEPTH / 4) {
        fill(tile, strip, cube + four, factors);
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint plane = 0; plane < DEPTH / 4; plane++)
            add_bands(squares, cube[pixel * (strip.bands / 4) + four + plane] * factor,
                      &tile[plane]);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (x >= strip.samples || y >= strip.lines || !valid[pixel])
        return;

    // Only an unrolled loop can name registers, and that is no place for the long code of an angle.
    // So the squares are stored, and a plain loop turns them into angles.
    int first = partner_number(1 - WINDOW, get_global_id(2) * ROWS);
#pragma unroll
    for (int i = 0; i < ROWS * SPAN; i++)
        if (first + i >= 0 && first + i < PARTNERS)
            angles[angle_index(strip, pixel, first + i)] = squares[i / SPAN][i % SPAN];
    for (int partner = max(first, 0); partner < min(first + ROWS * SPAN, PARTNERS); partner++) {
        global float *angle = angles + angle_index(strip, pixel, partner);
        int other = partner_of(strip, valid, pixel, partner);
        *angle = other == NO_PIXEL
                     ? 0
                     : pair_angle(strip, (global const float *)cube, factors, pixel, other, *angle);
    }
}
