// Idea: kernel fusion, with the pyramid in a register. A block of 8 x 8 pixels fits in a ulong,
// which is a bitboard: byte x is column x, and its bit y is row y. Shifts and ORs fold it into its
// boxes of side 2, 4 and 8, and popcount counts them. The boxes of side 8 go out as an image 64
// times smaller, on which the host runs this kernel again for 16, 32 and 64, and so on. If a size
// is no power of 2, the host uses the kernels of the step before instead.
// Launch: a few work-groups for each compute unit, of one item on a CPU. A group takes a run of
// bands of 8 rows, and its items take the blocks of a band in turn. bits.h lists the macros.
#include "box_5_packed.cl"

#define LANES (BLOCK / 8) // boards side by side in a vector
#if BLOCK == 16
typedef ulong2 boards;
#define ROW_OF_BOARDS(pixels, threshold) as_ulong2(foreground4(pixels, threshold))
#else
DEFINE_FOREGROUND(16)
typedef ulong8 boards;
#define ROW_OF_BOARDS(pixels, threshold) as_ulong8(foreground16(pixels, threshold))
#endif

typedef union {
    boards all;
    ulong each[LANES];
} Lanes;

// As in ../box.c. All start at 0, so the left and top edges are kept as complements, which
// grow.
typedef struct {
    uint boxes[32]; // of side 1, 2, 4, ...
    uint edges[4];  // of the foreground: ~left, ~top, right, bottom
} Tally;

// The boards of BLOCK columns and 8 rows. The image may have fewer `columns` and `rows` from
// `corner` on, and its buffer ends after `room` pixels. What is read past the image is dropped.
INLINE boards load_boards(global const pixel *corner, size_t pitch, uint columns, uint rows,
                          size_t room, uint threshold) {
    Lanes b = {0};
    if ((rows - 1) * pitch + BLOCK > room) {
        for (uint x = 0; x < min(columns, (uint)BLOCK); x++)
            for (uint y = 0; y < rows; y++)
                b.each[x / 8] |= (ulong)is_foreground(corner[y * pitch + x], threshold)
                                 << (x % 8 * 8 + y);
        return b.all;
    }
    boards all = 0;
#pragma unroll
    for (uint y = 0; y < 8; y++)
        all |= ROW_OF_BOARDS(corner + min(y, rows - 1) * pitch, threshold) >> (7 - y);
    if (columns < BLOCK) {
#pragma unroll
        for (uint lane = 0; lane < LANES; lane++) {
            uint kept = sub_sat(columns, 8 * lane);
            b.each[lane] = kept >= 8 ? ULONG_MAX : (1UL << 8 * kept) - 1;
        }
        all &= b.all;
    }
    return all & 0x0101010101010101UL * (0xFF >> (8 - rows));
}

// What an item has seen in one band, lane by lane.
typedef struct {
    boards ones, twos, fours, eights; // how many boxes of each side
    boards all;                       // every board, joined
    boards first, last;               // the outermost boards that hold any foreground
    boards first_x, last_x;           // where their blocks start
} Band;

// The boxes of twice the side, with a bit in the corner of each.
INLINE boards fold(boards bits, uint side) {
    ulong corners = side == 1 ? 0x0055005500550055UL : side == 2 ? 0x0000001100000011UL : 1;
    bits |= bits >> side;
    return (bits | bits >> 8 * side) & corners;
}

// Bit y is set if row y of the board holds any foreground.
INLINE uint rows_of(ulong board) {
    uint rows = board | board >> 32;
    rows |= rows >> 16;
    return (rows | rows >> 8) & 0xFF;
}

INLINE void add_boards(Band *band, boards ones, uint x) {
    boards twos = fold(ones, 1), fours = fold(twos, 2), eights = fold(fours, 4);
    band->ones += popcount(ones);
    band->twos += popcount(twos);
    band->fours += popcount(fours);
    band->eights += eights;

    band->first = band->all != 0 ? band->first : ones;
    band->first_x = band->all != 0 ? band->first_x : (boards)x;
    band->last = ones != 0 ? ones : band->last;
    band->last_x = ones != 0 ? (boards)x : band->last_x;
    band->all |= ones;
}

// Adds a band, whose top row is y, to an item's boxes and edges.
INLINE void end_band(const Band *band, uint y, uint4 *boxes, uint4 *edges) {
#define LANE(member) ((Lanes){band->member}.each[lane])
#pragma unroll
    for (uint lane = 0; lane < LANES; lane++) {
        *boxes += (uint4)(LANE(ones), LANE(twos), LANE(fours), LANE(eights));
        uint rows = rows_of(LANE(all));
        uint left = LANE(first_x) + 8 * lane + (63 - clz(LANE(first) & -LANE(first))) / 8;
        uint right = LANE(last_x) + 8 * lane + (63 - clz(LANE(last))) / 8;
        if (rows)
            *edges =
                max(*edges, (uint4)(~left, ~(y + lowest_bit(rows)), right, y + highest_bit(rows)));
    }
}

// `image` may be a strip that starts at row `top`. Its pixels have the side 2^scale.
kernel void count_boards(global const pixel *restrict image, uint width, uint height, uint pitch,
                         uint threshold, uint top, uint scale, global pixel *restrict smaller,
                         uint smaller_pitch, global Tally *tally) {
    local uint shared[8]; // the group's boxes, then its edges
    uint item = get_local_id(0), items = get_local_size(0);
    for (uint i = item; i < 8; i += items)
        shared[i] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    uint4 boxes = 0, edges = 0;
    ulong run = get_group_id(0), runs = get_num_groups(0), bands = divide_up(height, 8);
    for (uint y = run * bands / runs * 8, end = (run + 1) * bands / runs * 8; y < end; y += 8) {
        global pixel *hits = smaller + (size_t)(top + y) / 8 * smaller_pitch;
        Band band = {0};
        for (uint x = BLOCK * item; x < width; x += BLOCK * items) {
            Lanes b = {load_boards(image + (size_t)y * pitch + x, pitch, width - x,
                                   min(height - y, 8u), (size_t)(height - y) * pitch - x,
                                   threshold)};
            add_boards(&band, b.all, x);
#pragma unroll
            for (uint lane = 0; lane < LANES; lane++) // foreground, at a threshold of 1
                hits[(size_t)x / 8 + lane] = (b.each[lane] != 0) != DARK;
        }
        end_band(&band, top + y, &boxes, &edges);
    }

    uint own[8] = {boxes.x, boxes.y, boxes.z, boxes.w, edges.x, edges.y, edges.z, edges.w};
#pragma unroll
    for (uint i = 0; i < 4; i++) {
        atomic_add(&shared[i], own[i]);
        atomic_max(&shared[4 + i], own[4 + i]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = item; i < 4; i += items) {
        if (i > 0 || scale == 0) // a smaller image's pixels were counted when it was made
            atomic_add(&tally->boxes[scale + i], shared[i]);
        if (scale == 0)
            atomic_max(&tally->edges[i], shared[4 + i]);
    }
}
