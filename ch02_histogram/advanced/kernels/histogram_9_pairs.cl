// Idea: fewer stores. A core can store about one value a cycle, and both kernels of the step before
// store once a pixel. So count two pixels with one increment, in a table of all 65,536 pairs, and
// write four mapped pixels at once. The pairs' counters are bytes, to keep that table in the
// nearest caches; one that wraps round to 0 hands its 256 on. A 16-bit pixel is a pair already.
// Launch: work-groups of one item; for each compute unit, a few in `count` and many in `map`.
// `count` gets a fourth argument, with LEVELS uints and PAIRS bytes for each item. levels.h lists
// the other arguments and the macros.
#include "levels.h"
#include "runs.h"
#include "scan.h"

#define PAIRS 65536
#define PER_PAIR (2 / sizeof(pixel))

void add_pair(global uint *own, uint pair, uint times) {
    own[pair % LEVELS] += times;
    if (PER_PAIR == 2)
        own[pair / 256] += times;
}

// Are these 16 pairs all the same? Then each increment would have to wait for the one before.
bool is_flat(const ulong words[4]) {
    ulong four = (words[0] & 0xFFFF) * 0x0001000100010001UL;
    return words[3] == four && ((words[0] ^ four) | (words[1] ^ four) | (words[2] ^ four)) == 0;
}

kernel void count(global const pixel *in, uint length, global uint *counts, global uint *scratch) {
    size_t item = get_global_id(0), i = run_start(item, length), end = run_start(item + 1, length);
    global uint *own = scratch + item * (LEVELS + PAIRS / 4);
    global uchar *pairs = (global uchar *)(own + LEVELS);
    for (uint word = 0; word < LEVELS + PAIRS / 4; word++)
        own[word] = 0;

    for (; i + 16 * PER_PAIR <= end; i += 16 * PER_PAIR) {
        global const ulong *block = (global const ulong *)(in + i);
        ulong words[4] = {block[0], block[1], block[2], block[3]};
        if (is_flat(words)) {
            add_pair(own, words[0] & 0xFFFF, 16);
            continue;
        }
#pragma unroll
        for (uint k = 0; k < 16; k++) {
            uint pair = words[k / 4] >> k % 4 * 16 & 0xFFFF;
            if (++pairs[pair] == 0)
                add_pair(own, pair, 256);
        }
    }
    for (; i < end; i++)
        own[in[i]]++;

    // With 8 bits the table is a square, and a level's count is its row plus its column.
    for (uint row = 0; row < (PER_PAIR == 2 ? 256 : 1); row++) {
        uint sum = 0;
        for (uint level = 0; level < LEVELS; level++) {
            own[level] += pairs[row * 256 + level];
            sum += pairs[row * 256 + level];
        }
        own[row] += PER_PAIR == 2 ? sum : 0;
    }
    for (uint level = 0; level < LEVELS; level++)
        if (own[level] > 0)
            atomic_add(&counts[level], own[level]);
}

// With `restrict`, a compiler packs these lookups into vectors byte by byte, which is slower.
kernel void map(global const pixel *in, global pixel *out, uint length, global const pixel *table) {
    size_t item = get_global_id(0), i = run_start(item, length), end = run_start(item + 1, length);
#if LEVELS == 256
    uint shifted[4][256]; // the table, already in each byte of a word
    for (uint byte = 0; byte < 4; byte++)
        for (uint level = 0; level < 256; level++)
            shifted[byte][level] = (uint)table[level] << 8 * byte;
    for (; i + 32 <= end; i += 32) {
#pragma unroll
        for (uint k = 0; k < 8; k++) {
            uint word = ((global const uint *)(in + i))[k];
            ((global uint *)(out + i))[k] = shifted[0][word & 255] | shifted[1][word >> 8 & 255] |
                                            shifted[2][word >> 16 & 255] | shifted[3][word >> 24];
        }
    }
#endif
    for (; i < end; i++)
        out[i] = table[in[i]];
}
