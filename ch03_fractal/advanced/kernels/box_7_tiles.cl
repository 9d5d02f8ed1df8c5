// Idea: less launch overhead. A GPU reads the image so quickly that the three small launches after
// the first are a fifth of the time of `boards`. Here a work-item takes a strip of 16 x 64 pixels,
// and four items join their boxes of side 8 into one more board, in local memory. That gives the
// sides up to 64 in one launch, and a mask of so few bits that the host finishes the pyramid
// itself. With other sizes, smaller work-groups or an image in strips, the host uses `boards`
// instead.
// Launch: a work-group of 128 items for each tile of 2048 x 64 pixels. bits.h lists the macros.
#include "box_6_boards.cl"

// BLOCK is always 16 here, so `boards` is ulong2.
INLINE uint4 count_folds(ulong2 ones, ulong2 *eights) {
    ulong2 twos = fold(ones, 1), fours = fold(twos, 2);
    *eights = fold(fours, 4);
    return (uint4)(popcount(ones.x) + popcount(ones.y), popcount(twos.x) + popcount(twos.y),
                   popcount(fours.x) + popcount(fours.y), eights->x + eights->y);
}

// Behind the tally comes that mask, with a word for each tile.
kernel void count_tiles(global const pixel *restrict image, uint width, uint height, uint pitch,
                        uint threshold, global Tally *tally) {
    local ushort columns[GROUP]; // two columns of boxes of side 8 from each item
    local uint shared[12];       // the tile's boxes of 7 sides, its word of the mask, and its edges
    uint item = get_local_id(0), x = 16 * get_global_id(0), top = 64 * get_global_id(1);
    if (item < 12)
        shared[item] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    uint4 boxes = 0;
    ulong2 all = 0, eights;
    ulong rows = 0;
    uint hits = 0;
    for (uint y = 0; x < width && y < min(height - top, 64u); y += 8) {
        ulong2 ones = load_boards(image + (size_t)(top + y) * pitch + x, pitch, width - x,
                                  min(height - top - y, 8u), (size_t)-1, threshold);
        boxes += count_folds(ones, &eights);
        hits |= (uint)(eights.x | eights.y << 8) << y / 8;
        rows |= (ulong)rows_of(ones.x | ones.y) << y;
        all |= ones;
    }
    columns[item] = hits;
    if (rows) {
        atomic_add(&shared[0], boxes.x);
        atomic_add(&shared[1], boxes.y);
        atomic_add(&shared[2], boxes.z);
        atomic_add(&shared[3], boxes.w);
        ulong first = all.x ? all.x : all.y, last = all.y ? all.y : all.x;
        atomic_max(&shared[8], ~(x + (all.x ? 0 : 8) + (63 - (uint)clz(first & -first)) / 8));
        atomic_max(&shared[9], ~(top + 63 - (uint)clz(rows & -rows)));
        atomic_max(&shared[10], x + (all.y ? 8 : 0) + (63 - (uint)clz(last)) / 8);
        atomic_max(&shared[11], top + 63 - (uint)clz(rows));
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    if (item < GROUP / 4) {
        boxes = count_folds((ulong2)(as_ulong(vload4(item, columns)), 0), &eights);
        atomic_add(&shared[4], boxes.y);
        atomic_add(&shared[5], boxes.z);
        atomic_add(&shared[6], boxes.w);
        atomic_or(&shared[7], boxes.w << item);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    if (item < 7)
        atomic_add(&tally->boxes[item], shared[item]);
    else if (item == 7)
        ((global uint *)(tally + 1))[get_group_id(1) * get_num_groups(0) + get_group_id(0)] =
            shared[7];
    else if (item < 12)
        atomic_max(&tally->edges[item - 8], shared[item]);
}
