// A test program has its own clCreateBuffer, which fills each new buffer with rubbish before the
// chapter's host gets it. So a kernel fails if it leaves an element unwritten or counts on zeros.
#ifndef POISON_H
#define POISON_H

#include <stdbool.h>
#include <stddef.h>

#define POISON 0x7FA5C3D2u // a NaN as a float, and a huge count as an integer

enum { MAX_LIVE_BUFFERS = 256 };

extern bool poison_buffers; // true unless a benchmark is timing
extern int live_buffers;    // created and not yet released
extern size_t most_bytes;   // that those have held at one time; a test may clear it

void poison(void *memory, size_t bytes);

#endif
