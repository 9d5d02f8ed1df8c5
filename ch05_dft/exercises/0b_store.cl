// replaces: dft tiled
// goal: transpose_tiles sectors_per_request <= 10
//
// Task, 5 minutes: this is right already, but its stores touch 32 sectors, as
// `make simulate KERNEL=exercises/0b_store.cl` shows. Change one line, so that the stores to `out`
// coalesce as the loads from `in` do.
//
// A work-group is given a tile of 32 x 32 points, and a work-item every n-th point of it. `in` has
// rows of N points, and `out` gets N rows.

kernel void transpose_tiles(global const float2 *in, global float2 *out, uint points, uint N) {
    local float2 tile[32][33];
    uint rows = points / N, across = (N + 31) / 32;
    uint top = get_group_id(0) / across * 32, left = get_group_id(0) % across * 32;

    for (uint i = get_local_id(0); i < 32 * 32; i += get_local_size(0)) {
        uint y = i / 32, x = i % 32;
        if (top + y < rows && left + x < N)
            tile[y][x] = in[(top + y) * N + left + x];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint j = get_local_id(0); j < 32 * 32; j += get_local_size(0)) {
        uint y = j / 32, x = j % 32;
        if (top + y < rows && left + x < N)
            out[(left + x) * rows + top + y] = tile[y][x];
    }
}
