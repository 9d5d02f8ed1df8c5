#include "ring.h"

#include <stdlib.h>

Ring *ring_open(const Device *device, size_t cube_bytes, size_t chunk_bytes) {
    cl_int status;
    Ring *ring = allocate(1, sizeof *ring);
    *ring = (Ring){clCreateCommandQueue(device->context, device->id, 0, &status)};
    CHECK_STATUS(clCreateCommandQueue, status);
    ring->cube = clCreateBuffer(device->context, CL_MEM_READ_ONLY, cube_bytes, NULL, &status);
    CHECK_STATUS(clCreateBuffer, status);
    for (size_t i = 0; i < SLOTS; i++) {
        ring->pinned[i] =
            clCreateBuffer(device->context, CL_MEM_ALLOC_HOST_PTR, chunk_bytes, NULL, &status);
        CHECK_STATUS(clCreateBuffer, status);
        ring->arrays[i] =
            clEnqueueMapBuffer(ring->queue, ring->pinned[i], CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                               chunk_bytes, 0, NULL, NULL, &status);
        CHECK_STATUS(clEnqueueMapBuffer, status);
    }
    return ring;
}

void *ring_slot(Ring *ring) {
    cl_event *upload = &ring->uploads[ring->turn % SLOTS];
    if (*upload) {
        CHECK(clWaitForEvents(1, upload));
        CHECK(clReleaseEvent(*upload));
        *upload = NULL;
    }
    return ring->arrays[ring->turn % SLOTS];
}

void ring_send(Ring *ring, size_t at, size_t bytes) {
    size_t slot = ring->turn++ % SLOTS;
    CHECK(clEnqueueWriteBuffer(ring->queue, ring->cube, CL_FALSE, at, bytes, ring->arrays[slot], 0,
                               NULL, &ring->uploads[slot]));
    CHECK(clFlush(ring->queue));
}

void ring_close(Ring *ring) {
    for (size_t i = 0; i < SLOTS; i++, ring->turn++) {
        void *array = ring_slot(ring);
        cl_mem pinned = ring->pinned[ring->turn % SLOTS];
        CHECK(clEnqueueUnmapMemObject(ring->queue, pinned, array, 0, NULL, NULL));
        CHECK(clFinish(ring->queue));
        CHECK(clReleaseMemObject(pinned));
    }
    CHECK(clReleaseMemObject(ring->cube));
    CHECK(clReleaseCommandQueue(ring->queue));
    free(ring);
}
