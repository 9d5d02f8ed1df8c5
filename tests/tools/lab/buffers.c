// A lab's buffers. Each lives in the device's own memory, whatever its flags say, so a host behaves
// on a CPU as it would on a GPU.
#include "attempt.h"
#include "driver.h"
#include "guard.h"
#include "harness.h"
#include "watch.h"

typedef struct {
    cl_mem object;
    int references;
    bool is_buffer; // and not a part of one, or an image
    char *host;     // the array of CL_MEM_USE_HOST_PTR
} Held;

static Held held[MAX_LIVE_BUFFERS];

bool is_held(const void *object) {
    for (size_t i = 0; i < COUNT(held); i++)
        if (held[i].object == object)
            return true;
    return false;
}

static Held *find(cl_mem object) {
    for (size_t i = 0; i < COUNT(held); i++)
        if (held[i].object == object)
            return &held[i];
    if (object)
        report_fault(CRASH, "the host uses a buffer that it has released, or never made");
    else
        report_fault(CRASH, "the host holds more than %zu buffers", COUNT(held));
    give_up();
}

static cl_mem hold(cl_mem object, bool is_buffer, char *host) {
    if (object)
        *find(NULL) = (Held){object, 1, is_buffer, host};
    return object;
}

char *host_array(cl_mem buffer) {
    return find(buffer)->host;
}

cl_mem watched_object(cl_mem object) {
    return hold(object, false, NULL);
}

// A driver may put off finding memory, or copying into it, until a kernel needs the buffer.
static cl_mem resident_buffer(cl_mem_flags access, size_t size, const void *content,
                              cl_int *status) {
    cl_mem buffer = clCreateBuffer(device->context, access, size, NULL, status);
    CHECK_STATUS(clCreateBuffer, *status);
    if (content)
        CHECK(
            clEnqueueWriteBuffer(device->queue, buffer, CL_TRUE, 0, size, content, 0, NULL, NULL));
    else if (size >= 4)
        CHECK(clEnqueueFillBuffer(device->queue, buffer, &(cl_uint){POISON}, 4, 0, size / 4 * 4, 0,
                                  NULL, NULL));
    return buffer;
}

cl_mem watched_buffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                      cl_int *status) {
    watch_pause();
    cl_int unused;
    status = status ? status : &unused;
    if (context != device->context)
        fail("a lab's host must use the device and the context that it is given");
    bool needs_host = flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR);
    if (size == 0 || size > device->max_buffer || needs_host != (host != NULL))
        return resume_object(
            hold(DRIVER(clCreateBuffer)(context, flags, size, host, status), false, NULL));

    watch_upload(host, size);
    cl_mem_flags access = flags & (CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY);
    cl_mem buffer = poison_buffers
                        ? clCreateBuffer(context, access | (host ? CL_MEM_COPY_HOST_PTR : 0), size,
                                         host, status)
                        : resident_buffer(access, size, host, status);
    return resume_object(hold(buffer, true, flags & CL_MEM_USE_HOST_PTR ? host : NULL));
}

cl_mem watched_part(cl_mem buffer, cl_mem_flags flags, cl_buffer_create_type type, const void *info,
                    cl_int *status) {
    if (!buffer || !info || type != CL_BUFFER_CREATE_TYPE_REGION)
        return clCreateSubBuffer(buffer, flags, type, info, status); // which refuses
    const cl_buffer_region *region = info;
    char *host = find(buffer)->host;
    return OFF_OBJECT(hold(guard_part(buffer, flags, *region, status), false,
                           host ? host + region->origin : NULL));
}

cl_int watched_retain(cl_mem object) {
    if (!object)
        return CL_INVALID_MEM_OBJECT;
    find(object)->references++;
    return CL_SUCCESS;
}

static cl_int release(Held *slot) {
    Held old = *slot;
    *slot = (Held){0};
    return old.is_buffer ? clReleaseMemObject(old.object) : DRIVER(clReleaseMemObject)(old.object);
}

cl_int watched_release(cl_mem object) {
    if (!object)
        return CL_INVALID_MEM_OBJECT;
    Held *slot = find(object);
    return --slot->references > 0 ? CL_SUCCESS : OFF_STATUS(release(slot));
}

int release_leaks(void) {
    int leaks = 0;
    for (size_t i = 0; i < COUNT(held); i++) {
        if (held[i].object) {
            CHECK(release(&held[i]));
            leaks++;
        }
    }
    return leaks;
}
