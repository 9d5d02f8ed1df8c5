// A block of 64 bytes, which is as long as a CPU's cache line.
typedef uint16 words;
typedef uint16 __attribute__((aligned(1))) stored_words; // it may start at any byte
#define WIDE(name) name##16
#define EARLIER(first, w) (uint16)(first, (w).s0123, (w).s456789ab, (w).scde)
#define LATER(w, last) (uint16)((w).s123, (w).s456789ab, (w).scdef, last)
#include "blocks.h"
