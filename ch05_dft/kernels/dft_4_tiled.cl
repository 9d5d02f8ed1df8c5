// Idea: a coalesced transpose, through a tile of local memory. In the plain transpose, adjacent
// work-items write a whole row apart. Here a work-group reads its tile by rows and writes it by
// columns, so adjacent work-items access adjacent addresses both times. The stages are those of
// `stockham`.
// Launch: a work-group of any size for each tile of 32 x 32 points, row of tiles after row.
#define TILE 32

kernel void transpose_tiles(global const float2 *in, global float2 *out, uint points, uint N) {
    local float2 tile[TILE][TILE + 1]; // one more, so that a column lies in different banks
    uint rows = points / N, across = (N + TILE - 1) / TILE;
    uint top = get_group_id(0) / across * TILE, left = get_group_id(0) % across * TILE;

    for (uint i = get_local_id(0); i < TILE * TILE; i += get_local_size(0)) {
        uint y = i / TILE, x = i % TILE;
        if (top + y < rows && left + x < N)
            tile[y][x] = in[(top + y) * N + left + x];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = get_local_id(0); i < TILE * TILE; i += get_local_size(0)) {
        uint x = i / TILE, y = i % TILE;
        if (top + y < rows && left + x < N)
            out[(left + x) * rows + top + y] = tile[y][x];
    }
}
