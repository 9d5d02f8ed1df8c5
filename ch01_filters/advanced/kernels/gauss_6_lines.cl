// Idea: whole cache lines. A CPU moves memory in lines of 64 bytes, and its widest registers hold
// as much. So this is the step before on uint16 instead of uint4. A CPU can load those from any
// address, so the rows need no padding and the kernel works on the host's own arrays. A work-group
// runs as a loop on one core, which here sweeps along a few rows, as a prefetcher expects.
// Launch: blocks of 64 bytes x ITEM_HEIGHT rows. blocks.h lists the arguments and macros.
#include "lines.h"

#include "gauss_blocks.h"
