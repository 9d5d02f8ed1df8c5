// A lab's uploads, downloads and mappings, which are off the clock. One that does not block ends as
// late as OpenCL allows: when the host next waits. A mapping is a copy, as it is on a GPU.
#include "attempt.h"
#include "problem.h"
#include "watch.h"

#include <string.h>

typedef struct {
    char *host, *copy; // the host's array, and the bytes that the device has or gives
    size_t bytes;
    bool is_read;
} Transfer;

typedef struct {
    char *memory;
    bool is_ours, is_written;
    size_t offset, bytes;
} Mapping;

static Transfer pending[MAX_LIVE_BUFFERS];
static size_t pending_count;
static bool is_reading;
static Mapping mappings[MAX_LIVE_BUFFERS];

static void drop_transfers(void) {
    while (pending_count > 0)
        free(pending[--pending_count].copy);
    is_reading = false;
}

void end_transfers(void) {
    if (pending_count == 0 && !is_reading)
        return;
    watch_pause();
    for (const Transfer *t = pending; t < pending + pending_count; t++) {
        if (t->is_read)
            memcpy(t->host, t->copy, t->bytes);
        else if (memcmp(t->host, t->copy, t->bytes) != 0)
            report_fault(NO_WAIT, "the host changed or freed an array before the write from it had "
                                  "ended; pass CL_TRUE to clEnqueueWriteBuffer, or call clFinish");
    }
    drop_transfers();
    resume_object(NULL);
}

void note_transfer(cl_bool blocking, bool is_read) {
    if (blocking)
        end_transfers();
    is_reading |= is_read && !blocking;
}

void forget_transfers(void) {
    if (is_reading)
        report_fault(NO_WAIT, "the host returned before its read had ended; pass CL_TRUE to "
                              "clEnqueueReadBuffer, or call clFinish after it");
    drop_transfers();
    for (Mapping *mapping = mappings; mapping < mappings + COUNT(mappings); mapping++) {
        if (mapping->is_ours)
            free(mapping->memory);
        *mapping = (Mapping){0};
    }
}

static bool is_being_read_into(const char *host, size_t bytes) {
    for (const Transfer *t = pending; t < pending + pending_count; t++)
        if (t->is_read && host < t->host + t->bytes && t->host < host + bytes)
            return true;
    return false;
}

cl_int watched_write(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                     size_t size, const void *from, cl_uint waits, const cl_event *list,
                     cl_event *event) {
    watch_pause();
    note_transfer(blocking || pending_count == COUNT(pending) || is_being_read_into(from, size),
                  false);
    cl_int status =
        clEnqueueWriteBuffer(queue, buffer, CL_TRUE, offset, size, from, waits, list, event);
    if (status == CL_SUCCESS)
        watch_upload(from, size);
    if (status == CL_SUCCESS && !blocking)
        pending[pending_count++] = (Transfer){(char *)from, copy_of(from, size), size, false};
    return resume_status(status);
}

cl_int watched_read(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                    size_t size, void *to, cl_uint waits, const cl_event *list, cl_event *event) {
    watch_pause();
    bool is_late = !blocking && to && size <= device->max_buffer && pending_count < COUNT(pending);
    note_transfer(!is_late, true);
    if (is_late)
        pending[pending_count++] = (Transfer){to, allocate(size, 1), size, true};
    return resume_status(clEnqueueReadBuffer(queue, buffer, CL_TRUE, offset, size,
                                             is_late ? pending[pending_count - 1].copy : to, waits,
                                             list, event));
}

static Mapping *find_mapping(const void *memory) {
    for (size_t i = 0; i < COUNT(mappings); i++)
        if (mappings[i].memory == memory)
            return &mappings[i];
    return NULL;
}

void *watched_map(cl_command_queue queue, cl_mem buffer, cl_bool blocking, cl_map_flags flags,
                  size_t offset, size_t size, cl_uint waits, const cl_event *list, cl_event *event,
                  cl_int *status) {
    watch_pause();
    Mapping *mapping = find_mapping(NULL);
    if (!mapping)
        fail("a lab's host may have at most %zu mappings", COUNT(mappings));
    char *host = host_array(buffer), *memory = host ? host + offset : allocate(size, 1);
    *mapping = (Mapping){memory, !host, flags != CL_MAP_READ, offset, size};
    cl_int result = watched_read(queue, buffer, blocking, offset, size, memory, waits, list, event);
    if (status)
        *status = result;
    return resume_object(result == CL_SUCCESS ? memory : NULL);
}

cl_int watched_unmap(cl_command_queue queue, cl_mem object, void *memory, cl_uint waits,
                     const cl_event *list, cl_event *event) {
    Mapping *mapping = memory ? find_mapping(memory) : NULL;
    if (!mapping) // an image's
        return OFF_STATUS(clEnqueueUnmapMemObject(queue, object, memory, waits, list, event));
    watch_pause();
    note_transfer(is_being_read_into(memory, mapping->bytes), false);
    cl_int status = mapping->is_written ? watched_write(queue, object, CL_TRUE, mapping->offset,
                                                        mapping->bytes, memory, waits, list, event)
                                        : clEnqueueMarkerWithWaitList(queue, waits, list, event);
    if (mapping->is_ours)
        free(memory);
    *mapping = (Mapping){0};
    return resume_status(status);
}
