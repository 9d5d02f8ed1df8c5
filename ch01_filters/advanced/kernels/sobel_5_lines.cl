// Idea: whole cache lines, as in the Gauss step of this name: 16 words at a time, from any address.
// Launch: blocks of 64 bytes x ITEM_HEIGHT rows. blocks.h lists the arguments and macros.
#include "lines.h"

#include "sobel_blocks.h"
