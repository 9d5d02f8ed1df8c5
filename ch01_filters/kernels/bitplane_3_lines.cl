// Idea: the step before on whole cache lines, for a CPU. See the Gauss step of this name.
// Launch: blocks of 64 bytes x 1 row. pixel.h lists the arguments and macros.
#include "bitplane_2_words.cl"
