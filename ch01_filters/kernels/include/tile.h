// A work-group's pixels and their halo in local memory, as gauss_2_tiled.cl explains them.
#define TILE_WIDTH (GROUP_WIDTH + 2)
#define TILE_HEIGHT (GROUP_HEIGHT + 2)

// Every item of the group must call this, also those outside the image: a barrier waits for all.
INLINE void load_tile(local pixel tile[TILE_HEIGHT][TILE_WIDTH], global const pixel *in, uint width,
                      uint height, uint pitch) {
    uint left = get_group_id(0) * GROUP_WIDTH, top = get_group_id(1) * GROUP_HEIGHT;
    uint item = get_local_id(1) * GROUP_WIDTH + get_local_id(0);
    for (uint cell = item; cell < TILE_WIDTH * TILE_HEIGHT; cell += GROUP_WIDTH * GROUP_HEIGHT) {
        uint i = cell % TILE_WIDTH, j = cell / TILE_WIDTH;
        size_t x = min(before(left + i), width - 1), y = min(before(top + j), height - 1);
        tile[j][i] = in[y * pitch + x];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}
