// blocks.h for the launch at hand: 16 bytes as in gauss_5_words.cl, or 64 as in gauss_6_lines.cl.
#if ITEM_WIDTH * PIXEL_BITS == 128
typedef uint4 words;
typedef uint4 stored_words; // aligned, so it takes one instruction
#define WIDE(name) name##4
#define EARLIER(first, w) (uint4)(first, (w).s012)
#define LATER(w, last) (uint4)((w).s123, last)
#else
typedef uint16 words;
typedef uint16 __attribute__((aligned(1))) stored_words;
#define WIDE(name) name##16
#define EARLIER(first, w) (uint16)(first, (w).s0123, (w).s456789ab, (w).scde)
#define LATER(w, last) (uint16)((w).s123, (w).s456789ab, (w).scdef, last)
#endif

#include "blocks.h"
