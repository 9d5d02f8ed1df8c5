// Idea: a pipeline, which overlaps the transfers with the work. That is all in the host,
// ../ladder/stream.c. The kernel is that of `words` on a GPU and of `lines` on a CPU, and takes a
// strip for a whole image.
// Launch: as in those steps. pixel.h lists the arguments and macros.
#if ITEM_WIDTH * PIXEL_BITS == 128
#include "gauss_5_words.cl"
#else
#include "gauss_6_lines.cl"
#endif
