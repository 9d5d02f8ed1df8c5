// Idea: a CPU compares a vector of values at once, but loses its stride at every branch that it
// cannot foresee, such as "is this value kept?". So the loop over a block has no such branch. It
// only marks each value to keep with a bit, and a second loop visits the few bits that are set.
//
//   a block    lane 0  1  2  3  4  5  6  7
//   row 0           .  .  x  .  .  .  .  .
//   row 1           .  .  .  .  .  .  .  .      the marks of a lane are one word, with a bit a row
//   ...
//   row 31          .  .  x  .  .  .  x  .
//
// Launch: a few work-groups of one item for each compute unit. sample.h has the arguments.
#include "sample.h"

#if KEY_BITS == 32
typedef uint8 words;
#define AS_WORDS as_uint8
#else
typedef ulong8 words;
#define AS_WORDS as_ulong8
#endif
#define LANES 8
#define ROWS KEY_BITS
#define BLOCK (ROWS * LANES)

// A comparison of vectors gives -1 for true, so a sum of them is minus the count.
uint count_of(words sum) {
    return -(sum.s0 + sum.s1 + sum.s2 + sum.s3 + sum.s4 + sum.s5 + sum.s6 + sum.s7);
}

// Moves an item's staged values to kept[], with one atomic for all.
void hand_over(const word *stage, uint staged, global word *kept, uint room, global uint *tally) {
    uint at = atomic_add(&tally[KEPT], staged);
    for (uint i = 0, fit = min(staged, sub_sat(room, at)); i < fit; i++)
        kept[at + i] = stage[i];
}

kernel void sift(global const word *restrict values, uint length, global const Search *bounds,
                 global word *restrict kept, uint room, global uint *tally) {
    word low = bounds[0].low, high = bounds[1].low, stage[2 * BLOCK];
    uint blocks = length / BLOCK, staged = 0;
    words below = 0, at_low = 0, at_high = 0;
    for (uint b = run_start(blocks), end = run_end(blocks); b < end; b++) {
        global const word *block = values + b * BLOCK;
        words marks = 0;
#pragma unroll 4
        for (uint row = 0; row < ROWS; row++) {
            words bits = vload8(row, block), keys = KEY_OF(bits);
            below += AS_WORDS(keys < low);
            at_low += AS_WORDS(keys == low);
            at_high += AS_WORDS(keys == high);
            marks = marks >> 1 | (AS_WORDS((keys > low) & (keys < high)) & SIGN_BIT);
        }

        word of_lane[LANES];
        vstore8(marks, 0, of_lane);
        for (uint lane = 0; lane < LANES; lane++)
            for (word left = of_lane[lane]; left; left ^= SIGN_BIT >> clz(left))
                stage[staged++] = block[(ROWS - 1 - clz(left)) * LANES + lane];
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
