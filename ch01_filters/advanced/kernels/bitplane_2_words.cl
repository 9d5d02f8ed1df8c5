// Idea: SIMD within a register, as in the Gauss step of this name. A shift and a mask leave a 0 or
// a 1 in each pixel of a word, and one product turns all the ones into maxval. What remains is the
// time of a copy.
// Launch: blocks of 16 bytes x 1 row. blocks.h lists the arguments and macros.
#include "words.h"

#include "bitplane_blocks.h"
