// Streams a strip to a device with memory of its own, as ch01_filters/ladder/stream.c does an
// image. While one chunk is uploaded from pinned memory, the host reads the next one from the file.
#ifndef RING_H
#define RING_H

#include "load.h"
#include "program.h"

enum { SLOTS = 2 };

struct Ring {
    cl_command_queue queue; // its own, so that the stopwatch does not wait for each upload
    cl_mem cube;            // where the chunks go
    cl_mem pinned[SLOTS];
    void *arrays[SLOTS];
    cl_event uploads[SLOTS]; // NULL unless the slot is on its way
    size_t turn;
};

// An array of pinned memory, and the buffer that it belongs to.
void *map_pinned(const Device *device, size_t bytes, cl_mem *buffer);
void release_pinned(const Device *device, cl_mem buffer, void *array);

Ring *ring_open(const Device *device, size_t cube_bytes, size_t chunk_bytes);
void ring_close(const Device *device, Ring *ring);

void *ring_slot(Ring *ring);                         // waits until the next slot may be filled
void ring_send(Ring *ring, size_t at, size_t bytes); // starts that slot's upload, and returns

#endif
