// Idea: whole cache lines, as in the Gauss step of this name: 16 words at a time, from any address.
// Launch: blocks of 64 bytes x 1 row. blocks.h lists the arguments and macros.
#include "lines.h"

#include "bitplane_blocks.h"
