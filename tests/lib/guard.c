#include "guard.h"

#include "attempt.h"
#include "driver.h"
#include "harness.h"
#include "hash.h"

#include <stdlib.h>
#include <string.h>

bool guard_buffers;

enum { GUARD = 1 << 16 }; // bytes at each end; a multiple of any device's alignment

typedef struct {
    cl_mem buffer, whole;
    size_t bytes;
    bool is_input;
    uint32_t pattern; // each buffer has its own, so that copying one guard to another shows
} Guarded;

static Guarded guarded[MAX_LIVE_BUFFERS];

static Guarded *find(cl_mem buffer) {
    for (size_t i = 0; i < COUNT(guarded); i++)
        if (guarded[i].buffer == buffer)
            return &guarded[i];
    return NULL;
}

static uint8_t pattern_at(const Guarded *g, size_t i) {
    return (uint8_t)(g->pattern >> i % 4 * 8);
}

static cl_mem part_of(cl_mem whole, size_t origin, size_t bytes) {
    cl_int status;
    cl_mem part = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION,
                                    &(cl_buffer_region){origin, bytes}, &status);
    CHECK_STATUS(clCreateSubBuffer, status);
    return part;
}

cl_mem guard_create(cl_context context, cl_mem_flags flags, size_t bytes, void *content) {
    Guarded *g = find(NULL);
    *g = (Guarded){.bytes = bytes, .pattern = POISON ^ (uint32_t)(g - guarded + 1) % 64 * 0x010101};
    g->is_input = flags & CL_MEM_READ_ONLY;
    uint8_t *all = allocate(GUARD + bytes + GUARD, 1);
    for (size_t i = 0; i < GUARD; i++)
        all[i] = all[GUARD + bytes + i] = pattern_at(g, i);
    memcpy(all + GUARD, content, bytes);

    cl_int status;
    g->whole = DRIVER(clCreateBuffer)(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                                      GUARD + bytes + GUARD, all, &status);
    CHECK_STATUS(clCreateBuffer, status);
    free(all);
    return g->buffer = part_of(g->whole, GUARD, bytes);
}

cl_mem guard_part(cl_mem buffer, cl_mem_flags flags, cl_buffer_region region, cl_int *status) {
    const Guarded *g = buffer ? find(buffer) : NULL;
    if (g && region.origin + region.size <= g->bytes) {
        buffer = g->whole;
        region.origin += GUARD;
    }
    return clCreateSubBuffer(buffer, flags, CL_BUFFER_CREATE_TYPE_REGION, &region, status);
}

uint64_t guard_inputs(cl_command_queue queue) {
    static uint8_t content[1 << 12];
    uint64_t hash = HASH_START;
    for (const Guarded *g = guarded; g < guarded + COUNT(guarded); g++) {
        if (!g->is_input || g->bytes > sizeof content)
            continue;
        CHECK(clEnqueueReadBuffer(queue, g->buffer, CL_TRUE, 0, g->bytes, content, 0, NULL, NULL));
        hash = hash_bytes(hash, content, g->bytes);
    }
    return hash;
}

// No command may name `whole` itself. PoCL 7.1 would fill the gaps beside the middle with hidden
// sub-buffers, and can free those while its worker thread still uses them, which corrupts the heap.
static void inspect(const Guarded *g, bool after) {
    static uint8_t guard[GUARD];
    cl_mem view = part_of(g->whole, 0, GUARD + g->bytes + GUARD);
    CHECK(clEnqueueReadBuffer(device->queue, view, CL_TRUE, after ? GUARD + g->bytes : 0, GUARD,
                              guard, 0, NULL, NULL));
    CHECK(DRIVER(clReleaseMemObject)(view));
    for (long far = 0; far < GUARD; far++) {
        long i = after ? far : GUARD - 1 - far;
        if (guard[i] != pattern_at(g, i)) {
            report_fault(OVERRUN, "a buffer has bytes 0 to %zu, but byte %ld was written",
                         g->bytes - 1, after ? (long)g->bytes + far : -1 - far);
            return;
        }
    }
}

void guard_release(cl_mem buffer) {
    Guarded *slot = find(buffer);
    if (!slot)
        return;
    Guarded g = *slot;
    *slot = (Guarded){0};
    inspect(&g, false);
    inspect(&g, true);
    CHECK(DRIVER(clReleaseMemObject)(g.whole)); // it lasts as long as its middle
}
