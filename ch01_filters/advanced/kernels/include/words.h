// A block of 16 aligned bytes, which a GPU loads with one instruction.
typedef uint4 words;
typedef uint4 stored_words;
#define WIDE(name) name##4
#define EARLIER(first, w) (uint4)(first, (w).s012)
#define LATER(w, last) (uint4)((w).s123, last)
#include "blocks.h"
