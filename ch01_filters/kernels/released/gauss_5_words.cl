#if ITEM_WIDTH * PIXEL_BITS == 128
#include "gauss_5_words.cl"
#define WIDE(name) name##4
#else
#include "gauss_6_lines.cl"
#define WIDE(name) name##16
#endif
