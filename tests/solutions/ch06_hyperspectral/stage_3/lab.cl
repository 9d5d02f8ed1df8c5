// Stage 3: a work-item keeps the scores of 8 pixels and 8 spectra in registers.
enum { BLOCK = 8, TILE = 16 * BLOCK, DEPTH = 16 };

kernel void normalize_library(global float *library, uint spectra, uint bands) {
    if (get_global_id(0) >= spectra)
        return;
    library += get_global_id(0) * bands;
    float square = 0;
    for (uint b = 0; b < bands; b++)
        square += library[b] * library[b];
    for (uint b = 0; b < bands; b++)
        library[b] /= sqrt(square);
}

// Past the end, the last row is repeated and the bands are 0.
static void fill(local float tile[DEPTH][TILE + 1], global const float *rows, uint first,
                 uint count, uint band, uint bands) {
    uint b = band + get_local_id(0);
    for (uint k = 0; k < BLOCK; k++) {
        uint i = 16 * k + get_local_id(1);
        tile[get_local_id(0)][i] = b < bands ? rows[min(first + i, count - 1) * bands + b] : 0;
    }
}

kernel void search(global const float *cube, uint pixels, global const float *library, uint spectra,
                   uint bands, global uint *best) {
    local float left[DEPTH][TILE + 1], right[DEPTH][TILE + 1];
    uint x = get_local_id(0), y = get_local_id(1), first = get_group_id(0) * TILE;
    float most[BLOCK];
    uint index[BLOCK];
    for (uint r = 0; r < BLOCK; r++)
        most[r] = -INFINITY, index[r] = 0;
    for (uint panel = 0; panel < spectra; panel += TILE) {
        float sums[BLOCK][BLOCK] = {{0}};
        for (uint band = 0; band < bands; band += DEPTH) {
            fill(left, cube, first, pixels, band, bands);
            fill(right, library, panel, spectra, band, bands);
            barrier(CLK_LOCAL_MEM_FENCE);
            for (uint b = 0; b < DEPTH; b++)
                for (uint r = 0; r < BLOCK; r++)
                    for (uint c = 0; c < BLOCK; c++)
                        sums[r][c] += left[b][16 * r + y] * right[b][16 * c + x];
            barrier(CLK_LOCAL_MEM_FENCE);
        }
        for (uint r = 0; r < BLOCK; r++)
            for (uint c = 0; c < BLOCK; c++)
                if (sums[r][c] > most[r])
                    most[r] = sums[r][c], index[r] = panel + 16 * c + x;
    }

    // The 16 items of a row have the same pixels. The tiles now hold their scores and indices.
    for (uint r = 0; r < BLOCK; r++)
        left[x][16 * r + y] = most[r], right[x][16 * r + y] = index[r];
    barrier(CLK_LOCAL_MEM_FENCE);
    uint p = 16 * y + x, winner = 0;
    if (p >= TILE || first + p >= pixels)
        return;
    for (uint k = 1; k < 16; k++)
        if (left[k][p] > left[winner][p] ||
            (left[k][p] == left[winner][p] && right[k][p] < right[winner][p]))
            winner = k;
    best[first + p] = (uint)right[winner][p];
}
