// Idea: a table lookup in registers. A byte shuffle picks from 16 bytes with each of 32 indices at
// once, and gives 0 for a negative index. Eight such rows make half of the table. A pixel's index
// drops by 16 from row to row, so it picks from every row up to its own. Each row is stored XORed
// with the one before, so that all but its own cancel. The pixel's top bit chooses the half.
// OpenCL's shuffle() does not compile to that instruction, so this names AVX2's. Without AVX2, and
// for 16 bits, the kernels are those of `pairs`. `count` always is.
// Launch: as in `pairs`. levels.h lists the arguments and the macros.
#if LEVELS > 256 || !defined(__AVX2__)
#include "histogram_9_pairs.cl"
#else
#define map map_of_pairs
#include "histogram_9_pairs.cl"
#undef map

typedef char bytes __attribute__((ext_vector_type(32)));
#define SHUFFLE __builtin_ia32_pshufb256

kernel void map(global const pixel *in, global pixel *out, uint length, global const pixel *table) {
    size_t item = get_global_id(0), i = run_start(item, length), end = run_start(item + 1, length);
    bytes rows[16]; // the instruction treats each half of a vector apart, so both hold the row
    for (uint r = 0; r < 16; r++) {
        uchar16 row = vload16(r, table) ^ (r % 8 ? vload16(r - 1, table) : (uchar16)0);
        rows[r] = __builtin_astype((uint8)(as_uint4(row), as_uint4(row)), bytes);
    }
    for (; i + 32 <= end; i += 32) {
        bytes pixels = *(global const bytes *)(in + i), index = pixels & (char)127, dark = 0,
              light = 0;
#pragma unroll
        for (uint r = 0; r < 8; r++) {
            dark ^= SHUFFLE(rows[r], index);
            light ^= SHUFFLE(rows[8 + r], index);
            index -= (char)16;
        }
        *(global bytes *)(out + i) = pixels < (char)0 ? light : dark;
    }
    for (; i < end; i++)
        out[i] = table[in[i]];
}
#endif
