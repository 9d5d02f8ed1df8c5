// Idea: one pass, with the pyramid in a register. A block of 8 x 8 pixels fits in a ulong, like a
// chess board: byte x is column x, and its bit y is row y. Shifts and ORs fold it into its boxes of
// side 2, 4 and 8, and popcount counts them. The boxes of side 8 go out as an image 64 times
// smaller, on which the host runs this kernel again for 16, 32 and 64, and so on.
// If a size is no power of 2, the host uses the kernels of the step before instead.
// Launch: a few work-groups for each compute unit. A group takes a run of bands of 8 rows, and its
// items take every GROUP-th pair of boards along a band. figure.h lists the macros.
#include "box_4_packed.cl"

// As in ../box.c. All start at 0, so the left and top edges are kept as complements, which grow.
typedef struct {
    uint boxes[32]; // of side 1, 2, 4, ...
    uint edges[4];  // of the foreground: ~left, ~top, right, bottom
} Tally;

// The two boards of 16 columns. The image may end before that, or before 8 rows.
INLINE ulong2 load_boards(global const pixel *corner, size_t pitch, uint columns, uint rows,
                          uint threshold) {
    if (columns >= 16 && rows == 8) {
        uint4 boards = 0;
#pragma unroll
        for (uint y = 0; y < 8; y++)
            boards |= foreground16(corner + y * pitch, threshold) >> (7 - y);
        return as_ulong2(boards);
    }
    ulong halves[2] = {0, 0};
    for (uint y = 0; y < rows; y++)
        for (uint x = 0; x < min(columns, 16u); x++)
            halves[x / 8] |= (ulong)is_foreground(corner[y * pitch + x], threshold)
                             << (x % 8 * 8 + y);
    return (ulong2)(halves[0], halves[1]);
}

// A board's boxes of side 1, 2, 4 and 8. Each fold leaves a bit in the corner of every box.
INLINE uint4 count_board(ulong ones) {
    ulong twos = ones | ones >> 1;
    twos = (twos | twos >> 8) & 0x0055005500550055;
    ulong fours = twos | twos >> 2;
    fours = (fours | fours >> 16) & 0x0000001100000011;
    return (uint4)(popcount(ones), popcount(twos), popcount(fours), ones != 0);
}

// The edges, as in Tally, of the foreground of a board whose corner is at (x, y).
INLINE uint4 edges_of(ulong board, uint x, uint y) {
    uint rows = board | board >> 32;
    rows |= rows >> 16;
    rows = (rows | rows >> 8) & 0xFF;
    uint left = x + (63 - clz(board & -board)) / 8, right = x + (63 - clz(board)) / 8;
    return board ? (uint4)(~left, ~(y + lowest_bit(rows)), right, y + highest_bit(rows)) : (uint4)0;
}

// `image` may be a strip that starts at row `top`. Its pixels have the side 2^scale.
kernel void count_boards(global const pixel *restrict image, uint width, uint height, uint pitch,
                         uint threshold, uint top, uint scale, global pixel *restrict smaller,
                         uint smaller_pitch, global Tally *tally) {
    local uint shared[8]; // the group's boxes, then its edges
    uint item = get_local_id(0);
    for (uint i = item; i < 8; i += GROUP)
        shared[i] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    uint4 boxes = 0, edges = 0;
    ulong run = get_group_id(0), runs = get_num_groups(0), bands = divide_up(height, 8);
    for (uint y = run * bands / runs * 8; y < (run + 1) * bands / runs * 8; y += 8) {
        global pixel *hits = smaller + (size_t)(top + y) / 8 * smaller_pitch;
        ulong first = 0, last = 0, all = 0; // of this item's boards that hold any foreground
        uint first_x = 0, last_x = 0;
        for (uint x = 16 * item; x < width; x += 16 * GROUP) {
            ulong2 boards = load_boards(image + (size_t)y * pitch + x, pitch, width - x,
                                        min(height - y, 8u), threshold);
#pragma unroll
            for (uint i = 0; i < 2; i++) {
                ulong board = i ? boards.y : boards.x;
                boxes += count_board(board);
                hits[x / 8 + i] = (board != 0) != DARK; // foreground at a threshold of 1
                first_x = all ? first_x : x + 8 * i, first = all ? first : board;
                last_x = board ? x + 8 * i : last_x, last = board ? board : last;
                all |= board;
            }
        }
        edges = max(edges, (uint4)(edges_of(first, first_x, 0).x, edges_of(all, 0, top + y).y,
                                   edges_of(last, last_x, 0).z, edges_of(all, 0, top + y).w));
    }

    uint own[8];
    vstore8((uint8)(boxes, edges), 0, own);
#pragma unroll
    for (uint i = 0; i < 4; i++) {
        atomic_add(&shared[i], own[i]);
        atomic_max(&shared[4 + i], own[4 + i]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = item; i < 4; i += GROUP) {
        if (i > 0 || scale == 0) // a smaller image's pixels were counted when it was made
            atomic_add(&tally->boxes[scale + i], shared[i]);
        if (scale == 0)
            atomic_max(&tally->edges[i], shared[4 + i]);
    }
}
