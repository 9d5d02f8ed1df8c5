// What the kernels after `original` are given, and the slides' formula.
//
// count(in, length, counts)             adds `length` pixels to counts[LEVELS], which start at 0
// scan(counts, table, maxval, formula)  one work-group: makes the counts cumulative, in place,
//                                       and writes each level's new level to table[LEVELS]
// map(in, out, length, table)           out[i] = table[in[i]]
//
// Macros  LEVELS      a power of 2 above maxval, from 256 to 65536
//         GROUP       the work-items of one work-group, a power of 2
//         LOCAL_BINS  the counts that fit in local memory, a power of 2; `local` to `replicated`
// Range   1D, rounded up to whole work-groups. Each step says how many items it has.
#ifndef LEVELS_H
#define LEVELS_H

#if LEVELS == 256
typedef uchar pixel;
#else
typedef ushort pixel;
#endif

enum { FORMULA_ORIGINAL, FORMULA_CDF_MIN };

// How many pixels become black: those at level 0, or for cdf-min those at the lowest level in use.
uint black_pixels(global const uint *cumulative, uint formula) {
    uint level = 0;
    if (formula == FORMULA_CDF_MIN) // a binary search, since cumulative counts never fall
        for (uint stride = LEVELS / 2; stride > 0; stride /= 2)
            level += cumulative[level + stride - 1] == 0 ? stride : 0;
    return cumulative[level];
}

// The slides' T = (n[v] - n[0]) * 255 / (N - n[0]). The product needs 64 bits.
pixel new_level(uint level, global const uint *cumulative, uint black, uint maxval, uint formula) {
    ulong brighter = cumulative[LEVELS - 1] - black;
    if (brighter == 0)
        return level;
    ulong scaled = (ulong)sub_sat(cumulative[level], black) * maxval;
    return (scaled + (formula == FORMULA_CDF_MIN ? brighter / 2 : 0)) / brighter;
}
#endif
