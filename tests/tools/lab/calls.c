// The calls that only stop the clock, or wait for the device. They are functions and not macros, so
// that the work in their arguments is done while the clock still runs.
#include "watch.h"

cl_int watched_clFinish(cl_command_queue queue) {
    watch_wait();
    end_transfers();
    return resume_status(clFinish(queue));
}

cl_int watched_clWaitForEvents(cl_uint count, const cl_event *events) {
    watch_wait();
    end_transfers();
    return resume_status(clWaitForEvents(count, events));
}

// A host may also wait by asking.
cl_int watched_clGetEventInfo(cl_event event, cl_event_info what, size_t room, void *answer,
                              size_t *bytes) {
    end_transfers();
    return clGetEventInfo(event, what, room, answer, bytes);
}

cl_mem watched_clCreateImage(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                             const cl_image_desc *shape, void *host, cl_int *status) {
    return OFF_OBJECT(watched_object(clCreateImage(context, flags, format, shape, host, status)));
}

cl_mem watched_clCreateImage2D(cl_context context, cl_mem_flags flags,
                               const cl_image_format *format, size_t width, size_t height,
                               size_t pitch, void *host, cl_int *status) {
    cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, width, height, .image_row_pitch = pitch};
    return watched_clCreateImage(context, flags, format, &shape, host, status);
}

#define WAIT_LIST cl_uint waits, const cl_event *list, cl_event *event
#define RECTANGLE(call, Memory, is_read)                                                           \
    cl_int watched_##call(cl_command_queue queue, cl_mem buffer, cl_bool blocking,                 \
                          const size_t *origin, const size_t *host_origin, const size_t *region,   \
                          size_t row, size_t slice, size_t host_row, size_t host_slice,            \
                          Memory host, WAIT_LIST) {                                                \
        note_transfer(blocking, is_read);                                                          \
        return OFF_STATUS(call(queue, buffer, CL_TRUE, origin, host_origin, region, row, slice,    \
                               host_row, host_slice, host, waits, list, event));                   \
    }
RECTANGLE(clEnqueueWriteBufferRect, const void *, false)
RECTANGLE(clEnqueueReadBufferRect, void *, true)

#define IMAGE(call, Memory, is_read)                                                               \
    cl_int watched_##call(cl_command_queue queue, cl_mem image, cl_bool blocking,                  \
                          const size_t *origin, const size_t *region, size_t row, size_t slice,    \
                          Memory host, WAIT_LIST) {                                                \
        note_transfer(blocking, is_read);                                                          \
        return OFF_STATUS(                                                                         \
            call(queue, image, CL_TRUE, origin, region, row, slice, host, waits, list, event));    \
    }
IMAGE(clEnqueueWriteImage, const void *, false)
IMAGE(clEnqueueReadImage, void *, true)

cl_command_queue watched_clCreateCommandQueue(cl_context context, cl_device_id id,
                                              cl_command_queue_properties properties,
                                              cl_int *status) {
    return OFF_OBJECT(clCreateCommandQueue(context, id, properties, status));
}

cl_int watched_clReleaseCommandQueue(cl_command_queue queue) {
    return OFF_STATUS(clReleaseCommandQueue(queue));
}

cl_program watched_clCreateProgramWithSource(cl_context context, cl_uint count, const char **texts,
                                             const size_t *lengths, cl_int *status) {
    return OFF_OBJECT(clCreateProgramWithSource(context, count, texts, lengths, status));
}

cl_int watched_clBuildProgram(cl_program program, cl_uint count, const cl_device_id *ids,
                              const char *options, void(CL_CALLBACK *notify)(cl_program, void *),
                              void *data) {
    return OFF_STATUS(clBuildProgram(program, count, ids, options, notify, data));
}

cl_int watched_clReleaseProgram(cl_program program) {
    return OFF_STATUS(clReleaseProgram(program));
}

cl_int watched_clCreateKernelsInProgram(cl_program program, cl_uint room, cl_kernel *kernels,
                                        cl_uint *count) {
    return OFF_STATUS(clCreateKernelsInProgram(program, room, kernels, count));
}

cl_int watched_clReleaseKernel(cl_kernel kernel) {
    return OFF_STATUS(clReleaseKernel(kernel));
}

cl_program watched_device_build(const Device *device, const char *name, const char *source,
                                const char *options) {
    return OFF_OBJECT(device_build(device, name, source, options));
}
