#include "ring.h"

#include <stdlib.h>

void *map_pinned(const Device *device, size_t bytes, cl_mem *buffer) {
    cl_int status;
    *buffer = clCreateBuffer(device->context, CL_MEM_ALLOC_HOST_PTR, bytes, NULL, &status);
    CHECK_STATUS(clCreateBuffer, status);
    void *array = clEnqueueMapBuffer(device->queue, *buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                     bytes, 0, NULL, NULL, &status);
    CHECK_STATUS(clEnqueueMapBuffer, status);
    return array;
}

void release_pinned(const Device *device, cl_mem buffer, void *array) {
    CHECK(clEnqueueUnmapMemObject(device->queue, buffer, array, 0, NULL, NULL));
    CHECK(clFinish(device->queue));
    CHECK(clReleaseMemObject(buffer));
}

Ring *ring_open(const Device *device, size_t cube_bytes, size_t chunk_bytes) {
    cl_int status;
    Ring *ring = allocate(1, sizeof *ring);
    *ring = (Ring){clCreateCommandQueue(device->context, device->id, 0, &status)};
    CHECK_STATUS(clCreateCommandQueue, status);
    ring->cube = clCreateBuffer(device->context, CL_MEM_READ_ONLY, cube_bytes, NULL, &status);
    CHECK_STATUS(clCreateBuffer, status);
    for (size_t i = 0; i < SLOTS; i++)
        ring->arrays[i] = map_pinned(device, chunk_bytes, &ring->pinned[i]);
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

void ring_close(const Device *device, Ring *ring) {
    for (size_t i = 0; i < SLOTS; i++, ring->turn++)
        release_pinned(device, ring->pinned[ring->turn % SLOTS], ring_slot(ring));
    CHECK(clReleaseMemObject(ring->cube));
    CHECK(clReleaseCommandQueue(ring->queue));
    free(ring);
}
