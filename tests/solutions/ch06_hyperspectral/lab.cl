// The scores are a matrix product of the pixels with the library's unit vectors. Register tiling
// makes each load serve several multiply-adds, and the search for the largest score is fused with
// the product, so that no score is stored.

#define EACH(i, count)                                                                             \
    _Pragma("unroll") for (uint i = 0; i < (count); i++) // NOLINT(bugprone-macro-parentheses)

// Writes the unit vectors in panels of `panel` spectra, each band after band. Zeros pad the bands
// to a multiple of 8. Copies of spectrum 0 fill the last panel; they lose the tie, so they never
// win. Launch: a row of a few work-items for each column of the panels.
kernel void normalize_library(global const float *library, uint spectra, uint bands, uint panel,
                              global float *units) {
    uint s = get_global_id(1), depth = (bands + 7) / 8 * 8;
    global const float *spectrum = library + (s < spectra ? s : 0) * bands;
    float square = 0;
    for (uint b = 0; b < bands; b++)
        square += spectrum[b] * spectrum[b];
    float scale = 1 / sqrt(square);
    for (uint b = get_global_id(0); b < depth; b += get_global_size(0))
        units[(s / panel * depth + b) * panel + s % panel] = b < bands ? spectrum[b] * scale : 0;
}

static bool beats(float score, uint index, float most, uint best) {
    return score > most || (score == most && index < best);
}

// Launch: a work-group of 256 items for each 128 pixels. It takes 128 spectra and 8 bands at a
// time, of which a work-item has 8 pixels and 8 spectra. The next tiles are prefetched meanwhile.
kernel __attribute__((reqd_work_group_size(256, 1, 1))) void
search_gpu(global const float *cube, uint pixels, global const float4 *units, uint spectra,
           uint bands, global uint *best) {
    local float4 left[2][8][33], right[2][8][32];
    local float mosts[16][129];
    local ushort bests[16][130];
    uint item = get_local_id(0), x = item % 16, y = item / 16, first = get_group_id(0) * 128;
    uint slices = (bands + 7) / 8, steps = (spectra + 127) / 128 * slices, slice = 0, panel = 0;
    EACH(r, 8) {
        mosts[x][r / 4 * 64 + y * 4 + r % 4] = -INFINITY;
        bests[x][r / 4 * 64 + y * 4 + r % 4] = 0;
    }

    float sums[8][8] = {{0}}, next_left[4];
    float4 next_right = units[item];
    global const float *rows[4];
    EACH(k, 4)
        rows[k] = cube + (size_t)min(first + item / 8 + 32 * k, pixels - 1) * bands;
    EACH(k, 4)
        next_left[k] = rows[k][min(item % 8, bands - 1)];
    for (uint step = 0; step < steps; step++) {
        uint side = step % 2;
        EACH(k, 4)
            ((local float *)left[side][item % 8])[item / 8 + 32 * k] = next_left[k];
        right[side][item / 32][item % 32] = next_right;
        barrier(CLK_LOCAL_MEM_FENCE);
        slice = slice + 1 < slices ? slice + 1 : 0;
        next_right = units[min(step + 1, steps - 1) * 256 + item];
        EACH(k, 4)
            next_left[k] = rows[k][min(slice * 8 + item % 8, bands - 1)];

        EACH(b, 8) {
            float p[8], s[8];
            vstore8((float8)(left[side][b][y], left[side][b][y + 16]), 0, p);
            vstore8((float8)(right[side][b][x], right[side][b][x + 16]), 0, s);
            EACH(r, 8)
                EACH(c, 8)
                    sums[r][c] += p[r] * s[c];
        }
        if (slice == 0) {
            EACH(r, 8) {
                uint pixel = r / 4 * 64 + y * 4 + r % 4, index = bests[x][pixel];
                float most = mosts[x][pixel];
                EACH(c, 8) {
                    index = sums[r][c] > most ? panel + c / 4 * 64 + x * 4 + c % 4 : index;
                    most = max(most, sums[r][c]);
                    sums[r][c] = 0;
                }
                mosts[x][pixel] = most;
                bests[x][pixel] = index;
            }
            panel += 128;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    if (item < 128 && first + item < pixels) {
        uint winner = 0;
        EACH(k, 16)
            winner = beats(mosts[k][item], bests[k][item], mosts[winner][item], bests[winner][item])
                         ? k
                         : winner;
        best[first + item] = bests[winner][item];
    }
}

// Launch: one work-item for each 4 pixels. It takes 32 spectra at a time, as two vectors.
kernel void search_cpu(global const float *cube, uint pixels, global const float16 *units,
                       uint spectra, uint bands, global uint *best) {
    enum { ROWS = 4 };
    uint first = get_global_id(0) * ROWS, depth = (bands + 7) / 8 * 8;
    global const float *rows[ROWS];
    float16 mosts[ROWS];
    uint16 bests[ROWS];
    EACH(r, ROWS) {
        rows[r] = cube + (size_t)min(first + r, pixels - 1) * bands;
        mosts[r] = -INFINITY;
        bests[r] = 0;
    }
    for (uint panel = 0; panel < spectra; panel += 32, units += 2 * depth) {
        float16 sums[ROWS][2];
        EACH(r, ROWS)
            EACH(c, 2)
                sums[r][c] = 0;
        for (size_t b = 0; b < bands; b++)
            EACH(r, ROWS)
                EACH(c, 2)
                    sums[r][c] += rows[r][b] * units[2 * b + c];
        EACH(r, ROWS)
            EACH(c, 2) {
                int16 is_better = sums[r][c] > mosts[r];
                bests[r] = is_better ? (uint16)(panel + 16 * c) : bests[r];
                mosts[r] = is_better ? sums[r][c] : mosts[r];
            }
    }

    EACH(r, ROWS) {
        float scores[16];
        uint starts[16], winner = 0;
        vstore16(mosts[r], 0, scores);
        vstore16(bests[r], 0, starts);
        for (uint k = 1; k < 16; k++)
            winner = beats(scores[k], starts[k] + k, scores[winner], starts[winner] + winner)
                         ? k
                         : winner;
        if (first + r < pixels)
            best[first + r] = starts[winner] + winner;
    }
}
