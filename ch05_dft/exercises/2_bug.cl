// replaces: dft tiled
//
// Task, 20 minutes: find the bug. This transposes every square rightly, so its author saw nothing
// wrong. Draw a tile that hangs over the edge of 2 x 3 points, before and after.
//
// A work-group of any size is given one tile of 32 x 32 points, row of tiles after row. One
// work-item is given every n-th point of it, where n is get_local_size(0). `in` is rows of N
// points, and `out` must get N rows. The host brings the kernel that transforms the rows.

kernel void transpose_tiles(global const float2 *in, global float2 *out, uint points, uint N) {
    local float2 tile[32][33];
    uint2 shape = (uint2)(N, points / N);
    uint tiles_across = (N + 31) / 32;
    uint2 corner = 32 * (uint2)(get_group_id(0) % tiles_across, get_group_id(0) / tiles_across);

    for (uint i = get_local_id(0); i < 32 * 32; i += get_local_size(0)) {
        uint2 from = corner + (uint2)(i % 32, i / 32);
        if (all(from < shape))
            tile[i / 32][i % 32] = in[from.y * shape.x + from.x];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = get_local_id(0); i < 32 * 32; i += get_local_size(0)) {
        uint2 to = corner.yx + (uint2)(i % 32, i / 32);
        if (all(to < shape))
            out[to.y * shape.y + to.x] = tile[i % 32][i / 32];
    }
}
