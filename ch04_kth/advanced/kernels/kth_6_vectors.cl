// Idea: branchless SIMD. A CPU compares a vector of values at once, but stalls at every branch that
// it mispredicts, such as "is this value kept?". So the loop over a block has no such branch. It
// only marks each value to keep with a bit, and a second loop visits the few bits that are set.
//
//   a block    lane 0  1  2  3  4  5  6  7
//   row 0           .  .  x  .  .  .  .  .      a row is one vector of 32 bytes
//   row 1           .  .  .  .  .  .  .  .      the marks of a lane are one word, with a bit a row
//   ...
//   row 31          .  .  x  .  .  .  x  .
//
// Launch: a few work-groups of one item for each compute unit. sample.h has the arguments.
#include "sample.h"

#if KEY_BITS == 32
typedef uint8 words;
typedef int8 signed_words;
#define AS_WORDS as_uint8
#define AS_SIGNED as_int8
#else
typedef ulong4 words;
typedef long4 signed_words;
#define AS_WORDS as_ulong4
#define AS_SIGNED as_long4
#endif
#define LANES (32 / sizeof(word))
#define ROWS KEY_BITS
#define BLOCK (ROWS * LANES)

typedef union {
    words all;
    word lane[LANES];
} Lanes;

// The same order in signed numbers, which are all that AVX2 compares in one instruction.
signed_words signed_keys(words keys) {
    return AS_SIGNED(keys ^ SIGN_BIT);
}

// A comparison of vectors gives -1 for true, so a sum of them is minus the count.
uint count_of(words sums) {
    Lanes lanes = {sums};
    uint count = 0;
    for (uint lane = 0; lane < LANES; lane++)
        count -= lanes.lane[lane];
    return count;
}

// Moves an item's staged values to kept[], with one atomic for all.
void hand_over(const word *stage, uint staged, global word *kept, uint room, global uint *tally) {
    uint at = atomic_add(&tally[KEPT], staged);
    for (uint i = 0; i < staged && at + i < room; i++)
        kept[at + i] = stage[i];
}

kernel void sift(global const word *restrict values, uint length, global const Search *bounds,
                 global word *restrict kept, uint room, global uint *tally) {
    word low = bounds[0].low, high = bounds[1].low, stage[2 * BLOCK];
    signed_words lows = signed_keys(low), highs = signed_keys(high);
    uint blocks = length / BLOCK, staged = 0;
    words below = 0, at_low = 0, at_high = 0;
    for (uint b = run_start(blocks), end = run_end(blocks); b < end; b++) {
        global const word *block = values + b * BLOCK;
        words marks = 0;
#pragma unroll 8
        for (uint row = 0; row < ROWS; row++) {
            words bits = ((global const words *)block)[row];
            signed_words keys = signed_keys(KEY_OF(bits));
            below += AS_WORDS(keys < lows);
            at_low += AS_WORDS(keys == lows);
            at_high += AS_WORDS(keys == highs);
            // On AVX-512, `& SIGN_BIT` in place of the subtraction would load that constant under a
            // mask. While the mask is empty its page is never mapped, and each load is very slow.
            marks += marks - AS_WORDS((keys > lows) & (keys < highs));
        }

        Lanes marked = {marks};
        for (uint lane = 0; lane < LANES; lane++)
            for (word left = marked.lane[lane]; left; left ^= SIGN_BIT >> clz(left))
                stage[staged++] = block[clz(left) * LANES + lane];
        if (staged > BLOCK) {
            hand_over(stage, staged, kept, room, tally);
            staged = 0;
        }
    }

    uint own[TALLIES] = {count_of(below), count_of(at_low), 0, count_of(at_high)};
    for (uint i = blocks * BLOCK; i < length && get_group_id(0) == 0; i++) // what fills no block
        if (count_or_keep(values[i], low, high, own))
            stage[staged++] = values[i];
    hand_over(stage, staged, kept, room, tally);
    for (uint t = 0; t < TALLIES; t++)
        atomic_add(&tally[t], own[t]);
}
