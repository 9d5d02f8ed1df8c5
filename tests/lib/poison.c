#include "poison.h"

#include "driver.h"
#include "guard.h"

#include <stdlib.h>
#include <string.h>

bool poison_buffers = true;
int live_buffers;
size_t most_bytes;
static cl_mem live[MAX_LIVE_BUFFERS]; // by name, since a driver may call clReleaseMemObject itself
static size_t live_bytes[MAX_LIVE_BUFFERS];

void poison(void *memory, size_t bytes) {
    const uint32_t word = POISON;
    for (size_t i = 0; i < bytes / 4; i++)
        memcpy((uint8_t *)memory + 4 * i, &word, 4);
    memcpy((uint8_t *)memory + bytes / 4 * 4, &word, bytes % 4);
}

static cl_mem create(cl_context context, cl_mem_flags flags, size_t size, void *content,
                     cl_int *status) {
    *status = CL_SUCCESS;
    if (guard_buffers && content)
        return guard_create(context, flags, size, content);
    return DRIVER(clCreateBuffer)(context, flags, size, content, status);
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host_ptr,
                      cl_int *errcode_ret) {
    if (live_buffers == MAX_LIVE_BUFFERS)
        fail("%d buffers were never released", live_buffers);
    live_bytes[live_buffers] = size;
    size_t held = 0;
    for (int i = 0; i <= live_buffers; i++)
        held += live_bytes[i];
    most_bytes = MAX(most_bytes, held);

    void *rubbish = NULL;
    if (poison_buffers && !host_ptr) { // the test itself poisons the arrays that it hands over
        host_ptr = rubbish = allocate(size, 1);
        poison(rubbish, size);
        flags |= CL_MEM_COPY_HOST_PTR;
    }
    cl_int status;
    cl_mem buffer = create(context, flags, size, host_ptr, errcode_ret ? errcode_ret : &status);
    free(rubbish);
    return live[live_buffers++] = buffer;
}

cl_int clReleaseMemObject(cl_mem memobj) {
    guard_release(memobj);
    for (int i = 0; i < live_buffers; i++)
        if (live[i] == memobj)
            live[i] = live[--live_buffers], live_bytes[i] = live_bytes[live_buffers];
    return DRIVER(clReleaseMemObject)(memobj);
}
