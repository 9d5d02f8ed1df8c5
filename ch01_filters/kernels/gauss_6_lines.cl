// Idea: a CPU moves memory in lines of 64 bytes, and its widest registers hold as much. So this is
// the step before on uint16 instead of uint4 (words.h). A CPU can load those from any address, so
// the rows need no padding and the kernel works on the host's own arrays. A work-group runs as a
// loop on one core, which here sweeps along a few rows: the order that a prefetcher can follow.
// Launch: blocks of 64 bytes x ITEM_HEIGHT rows. pixel.h lists the arguments and macros.
#include "gauss_5_words.cl"
