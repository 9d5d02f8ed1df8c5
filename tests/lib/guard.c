#include "guard.h"

#include "driver.h"
#include "harness.h"

#include <stdlib.h>
#include <string.h>

bool guard_buffers;
int overruns;

enum { GUARD = 1 << 16 }; // bytes at each end; a multiple of any device's alignment

typedef struct {
    cl_mem buffer, whole;
    size_t bytes;
    void *host; // the array that the chapter's host believes the buffer to be, or NULL
    bool mapped_for_writing;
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

cl_mem guard_create(cl_context context, cl_mem_flags flags, size_t bytes, void *content) {
    Guarded *g = find(NULL);
    *g = (Guarded){.bytes = bytes,
                   .host = flags & CL_MEM_USE_HOST_PTR ? content : NULL,
                   .pattern = POISON ^ (uint32_t)(g - guarded + 1) % 64 * 0x010101};
    uint8_t *all = allocate(GUARD + bytes + GUARD, 1);
    for (size_t i = 0; i < GUARD; i++)
        all[i] = all[GUARD + bytes + i] = pattern_at(g, i);
    memcpy(all + GUARD, content, bytes);

    cl_int status;
    g->whole = DRIVER(clCreateBuffer)(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                                      GUARD + bytes + GUARD, all, &status);
    CHECK_STATUS(clCreateBuffer, status);
    free(all);
    g->buffer = clCreateSubBuffer(g->whole, 0, CL_BUFFER_CREATE_TYPE_REGION,
                                  &(cl_buffer_region){GUARD, bytes}, &status);
    CHECK_STATUS(clCreateSubBuffer, status);
    return g->buffer;
}

static void inspect(const Guarded *g, bool after) {
    static uint8_t guard[GUARD];
    CHECK(clEnqueueReadBuffer(device->queue, g->whole, CL_TRUE, after ? GUARD + g->bytes : 0, GUARD,
                              guard, 0, NULL, NULL));
    for (long far = 0; far < GUARD; far++) {
        long i = after ? far : GUARD - 1 - far;
        if (guard[i] != pattern_at(g, i)) {
            mismatch("a buffer has bytes 0 to %zu, but byte %ld was written", g->bytes - 1,
                     after ? (long)g->bytes + far : -1 - far);
            overruns++;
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

// A host that made a buffer on its own array maps it to see the kernel's writes, and unmaps it to
// show its own. A guarded buffer is a copy, so these two do the copying.
void *clEnqueueMapBuffer(cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_map,
                         cl_map_flags map_flags, size_t offset, size_t size,
                         cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                         cl_event *event, cl_int *errcode_ret) {
    Guarded *g = find(buffer);
    if (!g || !g->host)
        return DRIVER(clEnqueueMapBuffer)(command_queue, buffer, blocking_map, map_flags, offset,
                                          size, num_events_in_wait_list, event_wait_list, event,
                                          errcode_ret);
    g->mapped_for_writing = map_flags != CL_MAP_READ;
    *errcode_ret = clEnqueueReadBuffer(command_queue, buffer, CL_TRUE, 0, g->bytes, g->host,
                                       num_events_in_wait_list, event_wait_list, event);
    return (char *)g->host + offset;
}

cl_int clEnqueueUnmapMemObject(cl_command_queue command_queue, cl_mem memobj, void *mapped_ptr,
                               cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                               cl_event *event) {
    const Guarded *g = find(memobj);
    if (!g || !g->host)
        return DRIVER(clEnqueueUnmapMemObject)(command_queue, memobj, mapped_ptr,
                                               num_events_in_wait_list, event_wait_list, event);
    if (!g->mapped_for_writing)
        return CL_SUCCESS;
    return clEnqueueWriteBuffer(command_queue, memobj, CL_TRUE, 0, g->bytes, g->host,
                                num_events_in_wait_list, event_wait_list, event);
}
