#include "poison.h"

#include "device.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

bool poison_buffers = true;
int live_buffers;
size_t most_bytes;
enum { MAX_LIVE = 256 };
static cl_mem live[MAX_LIVE]; // by name, since a driver may call clReleaseMemObject itself
static size_t live_bytes[MAX_LIVE];

void poison(void *memory, size_t bytes) {
    const uint32_t word = POISON;
    for (size_t i = 0; i < bytes / 4; i++)
        memcpy((uint8_t *)memory + 4 * i, &word, 4);
    memcpy((uint8_t *)memory + bytes / 4 * 4, &word, bytes % 4);
}

static void *from_driver(const char *name) {
    void *function = dlsym(RTLD_NEXT, name);
    if (!function)
        fail("the OpenCL loader has no %s", name);
    return function;
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host_ptr,
                      cl_int *errcode_ret) {
    cl_mem (*create)(cl_context, cl_mem_flags, size_t, void *, cl_int *);
    *(void **)&create = from_driver("clCreateBuffer");
    if (live_buffers == MAX_LIVE)
        fail("%d buffers were never released", live_buffers);
    live_bytes[live_buffers] = size;
    size_t held = 0;
    for (int i = 0; i <= live_buffers; i++)
        held += live_bytes[i];
    most_bytes = MAX(most_bytes, held);
    if (host_ptr || !poison_buffers) // the test itself poisons the arrays that it hands over
        return live[live_buffers++] = create(context, flags, size, host_ptr, errcode_ret);
    void *rubbish = allocate(size, 1);
    poison(rubbish, size);
    cl_mem buffer = create(context, flags | CL_MEM_COPY_HOST_PTR, size, rubbish, errcode_ret);
    free(rubbish);
    return live[live_buffers++] = buffer;
}

cl_int clReleaseMemObject(cl_mem memobj) {
    cl_int (*release)(cl_mem);
    *(void **)&release = from_driver("clReleaseMemObject");
    for (int i = 0; i < live_buffers; i++)
        if (live[i] == memobj)
            live[i] = live[--live_buffers], live_bytes[i] = live_bytes[live_buffers];
    return release(memobj);
}
