// Idea: aligned vector loads, and SIMD within a register (SWAR). A GPU has no instructions for
// vectors of bytes, and vload16 becomes 16 loads. But it can fetch 16 aligned bytes at once, as
// four 32-bit words, so the host pads the rows to start at multiples of 16 bytes. Masking spreads a
// word's pixels out, so that one addition serves two of them and no carry reaches the neighbour:
//
//   a word in memory   p0 p1 p2 p3         left    p-1  .  p1  .
//   even               p0  .  p2  .        right   p2   .  p4  .
//   odd                p1  .  p3  .
//
// Even pixels lie between `left` and `odd`; odd pixels lie between `even` and `right`.
// With 16-bit pixels a word holds two, and each gets a whole word.
//
// Launch: blocks of 16 bytes x ITEM_HEIGHT rows. blocks.h lists the arguments and macros.
#include "words.h"

#include "gauss_blocks.h"
