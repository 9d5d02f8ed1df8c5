// Idea: SIMD within a register, as in the Gauss step of this name. A difference may be negative,
// and would then borrow from the pixel beside it, so Dx and Dy get a bias until they are floats.
// Launch: blocks of 16 bytes x ITEM_HEIGHT rows. blocks.h lists the arguments and macros.
#include "words.h"

#include "sobel_blocks.h"
