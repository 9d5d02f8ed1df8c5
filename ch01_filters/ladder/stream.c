// Asynchronous OpenCL: a pipeline of five stages, each at work on another strip of the image.
//
//   read -> pinned array -> upload -> kernel -> download -> pinned array -> write
//   (host)                  (queue 0) (queue 1) (queue 2)                   (a second thread)
//
// One queue would do its commands in turn, so each of the device's stages has its own. Events put
// the order back where it matters: a strip's kernel waits for its upload, and its download for
// that.
#include "stream.h"

#include "steps.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { RING = 3 };                 // one strip is read, one is on the device, and one is written
enum { SEND, RUN, FETCH, QUEUES }; // the device's stages
enum { STRIP_BYTES = 2 << 20, LEAST_ROWS = 8 };

// A slot of the ring. Index 0 is the input's, and 1 the result's.
typedef struct {
    cl_mem pinned[2], buffers[2];
    char *arrays[2];
    const Stream *stream;
    uint32_t top, rows; // of the strip that it holds now
    cl_event events[QUEUES];
    double read_ms[2], write_ms[2]; // when each began and ended
    int error;
} Slot;

typedef struct {
    Run *run;
    const Stream *stream;
    const uint32_t *bit;
    cl_kernel kernel;
    Shape shape;
    cl_uint pitch;
    size_t rows, row_bytes; // of a full strip, and of a row on the host
    cl_command_queue queues[QUEUES];
    Slot ring[RING];
    double start_ms;
} Pipeline;

// A GPU can copy by itself (DMA) only from pinned memory, which the system may not move or swap
// out. A mapped CL_MEM_ALLOC_HOST_PTR buffer is such memory. A CPU works on plain arrays in place.
static void open_slot(const Pipeline *p, Slot *slot) {
    const Device *device = p->run->device;
    size_t bytes = p->rows * p->pitch * pixel_size(&p->stream->shape);
    bool in_place = device->shares_memory && p->pitch == p->stream->shape.width;
    *slot = (Slot){.stream = p->stream};
    for (int i = 0; i < 2; i++) {
        cl_int status = CL_SUCCESS;
        slot->pinned[i] = in_place ? NULL : new_buffer(device, CL_MEM_ALLOC_HOST_PTR, bytes, NULL);
        slot->arrays[i] = in_place ? allocate(bytes, 1)
                                   : clEnqueueMapBuffer(device->queue, slot->pinned[i], CL_TRUE,
                                                        CL_MAP_READ | CL_MAP_WRITE, 0, bytes, 0,
                                                        NULL, NULL, &status);
        CHECK_STATUS(clEnqueueMapBuffer, status);
        slot->buffers[i] =
            new_buffer(device, CL_MEM_READ_WRITE, bytes, in_place ? slot->arrays[i] : NULL);
    }
}

static void close_slot(const Device *device, const Slot *slot) {
    for (int i = 0; i < 2; i++) {
        CHECK(clReleaseMemObject(slot->buffers[i]));
        if (slot->pinned[i]) {
            CHECK(clEnqueueUnmapMemObject(device->queue, slot->pinned[i], slot->arrays[i], 0, NULL,
                                          NULL));
            CHECK(clFinish(device->queue));
            CHECK(clReleaseMemObject(slot->pinned[i]));
        } else {
            free(slot->arrays[i]);
        }
    }
}

static Image rows_in(const Slot *slot, int array, size_t first, size_t end) {
    Image rows = slot->stream->shape;
    rows.height = end - first;
    rows.pixels = slot->arrays[array] + first * rows.width * pixel_size(&rows);
    return rows;
}

// The kernel takes a strip's first and last row for the image's border, so those come out wrong.
// Each strip therefore starts with the last two rows of the one before.
static void read_strip(const Pipeline *p, Slot *slot, const Slot *before) {
    slot->read_ms[0] = now_ms();
    size_t shared = before ? 2 : 0;
    slot->top = before ? before->top + before->rows - 2 : 0;
    slot->rows = MIN(p->rows, p->stream->shape.height - slot->top);
    if (before)
        memcpy(slot->arrays[0], before->arrays[0] + (before->rows - 2) * p->row_bytes,
               2 * p->row_bytes);
    p->stream->read(p->stream->context, rows_in(slot, 0, shared, slot->rows), slot->top + shared);
    slot->read_ms[1] = now_ms();
}

// None of these calls waits. CL_FALSE makes a copy return at once, and clFlush starts a queue.
// On a CPU a buffer is copied onto the array that it stands on, which takes no time.
static void enqueue_strip(const Pipeline *p, Slot *slot) {
    Image strip = rows_in(slot, 0, 0, slot->rows);
    cl_event *done = slot->events;
    size_t origin[3] = {0}, region[3] = {p->row_bytes, slot->rows, 1}, range[2];
    size_t pitch = p->pitch * pixel_size(&strip), bytes = pitch * slot->rows;
    bool is_padded = pitch != p->row_bytes;
    prepare_launch(p->kernel, &strip, &p->shape,
                   ARGS(ARG(slot->buffers[0]), ARG(slot->buffers[1]), ARG(strip.width),
                        ARG(strip.height), ARG(p->pitch), ARG(strip.maxval),
                        p->bit ? ARG(*p->bit) : (Arg){0}),
                   range);

    if (is_padded)
        CHECK(clEnqueueWriteBufferRect(p->queues[SEND], slot->buffers[0], CL_FALSE, origin, origin,
                                       region, pitch, 0, p->row_bytes, 0, slot->arrays[0], 0, NULL,
                                       &done[SEND]));
    else
        CHECK(clEnqueueWriteBuffer(p->queues[SEND], slot->buffers[0], CL_FALSE, 0, bytes,
                                   slot->arrays[0], 0, NULL, &done[SEND]));
    CHECK(clEnqueueNDRangeKernel(p->queues[RUN], p->kernel, 2, NULL, range, p->shape.group, 1,
                                 &done[SEND], &done[RUN]));
    if (is_padded)
        CHECK(clEnqueueReadBufferRect(p->queues[FETCH], slot->buffers[1], CL_FALSE, origin, origin,
                                      region, pitch, 0, p->row_bytes, 0, slot->arrays[1], 1,
                                      &done[RUN], &done[FETCH]));
    else
        CHECK(clEnqueueReadBuffer(p->queues[FETCH], slot->buffers[1], CL_FALSE, 0, bytes,
                                  slot->arrays[1], 1, &done[RUN], &done[FETCH]));
    for (int q = 0; q < QUEUES; q++)
        CHECK(clFlush(p->queues[q]));
}

static bool is_last(const Slot *slot) {
    return slot->top + slot->rows == slot->stream->shape.height;
}

static void *write_strip(void *argument) {
    Slot *slot = argument;
    size_t first = slot->top > 0, end = slot->rows - !is_last(slot);
    slot->write_ms[0] = now_ms();
    slot->error =
        slot->stream->write(slot->stream->context, rows_in(slot, 1, first, end), slot->top + first);
    slot->write_ms[1] = now_ms();
    return NULL;
}

static double event_ms(cl_event event, cl_profiling_info what, cl_ulong since) {
    cl_ulong nanoseconds;
    CHECK(clGetEventProfilingInfo(event, what, sizeof nanoseconds, &nanoseconds, NULL));
    return (double)(int64_t)(nanoseconds - since) / 1e6;
}

static void note(const Pipeline *p, const Slot *slot, const char *stage, Phase phase, double start,
                 double end) {
    run_charge(p->run, phase, end - start);
    if (p->stream->trace)
        fprintf(p->stream->trace, "%u,%s,%.3f,%.3f\n", slot->top, stage, start - p->start_ms,
                end - p->start_ms);
}

// Takes a finished strip's times. The device has its own clock, but the upload was queued just as
// the reading ended, which ties the two together.
static void retire_strip(const Pipeline *p, const Slot *slot) {
    static const char *const names[] = {"upload", "kernel", "download"};
    const double *read = slot->read_ms, *write = slot->write_ms;
    cl_event *profiled = profile_event(p->kernel);
    if (profiled)
        CHECK(clRetainEvent(*profiled = slot->events[RUN]));
    cl_ulong queued;
    CHECK(clGetEventProfilingInfo(slot->events[SEND], CL_PROFILING_COMMAND_QUEUED, sizeof queued,
                                  &queued, NULL));
    note(p, slot, "read", p->stream->is_memory ? UPLOAD : IDLE, read[0], read[1]);
    for (int q = 0; q < QUEUES; q++) {
        note(p, slot, names[q], UPLOAD + q,
             read[1] + event_ms(slot->events[q], CL_PROFILING_COMMAND_START, queued),
             read[1] + event_ms(slot->events[q], CL_PROFILING_COMMAND_END, queued));
        CHECK(clReleaseEvent(slot->events[q]));
    }
    note(p, slot, "write", p->stream->is_memory ? DOWNLOAD : IDLE, write[0], write[1]);
}

// In each turn the strips move on by one place. While `next` is read, `on_device` is filtered and
// `in_writing` is written.
static int run_pipeline(Pipeline *p) {
    Slot *on_device = NULL, *in_writing = NULL;
    pthread_t writer;
    int error = 0;
    p->start_ms = now_ms();
    for (size_t turn = 0; turn == 0 || on_device || in_writing; turn++) {
        Slot *next = turn == 0 || (on_device && !is_last(on_device) && !error)
                         ? &p->ring[turn % RING]
                         : NULL;
        if (next) {
            read_strip(p, next, on_device);
            enqueue_strip(p, next);
        }
        // PoCL compiles at the first launch, and bad input must not end the program during that.
        if (turn == 0)
            CHECK(clFinish(p->queues[FETCH]));
        if (on_device)
            CHECK(clWaitForEvents(1, &on_device->events[FETCH]));
        if (in_writing)
            pthread_join(writer, NULL);
        if (on_device && pthread_create(&writer, NULL, write_strip, on_device))
            fail("cannot start a thread; try another --variant");
        if (in_writing) {
            retire_strip(p, in_writing);
            error = error ? error : in_writing->error;
        }
        in_writing = on_device;
        on_device = next;
    }
    return error;
}

int filter_stream(Run *run, const uint32_t *bit, const Stream *stream) {
    const Device *device = run->device;
    const Image *image = &stream->shape;
    run_phase(run, SETUP);
    Pipeline p = {run, stream, bit, .pitch = row_pitch(plan_of(run), image),
                  .row_bytes = image->width * pixel_size(image)};
    p.kernel = program_kernel(build_by_plan(run, image, &p.shape), plan_of(run)->kernels[0]);
    size_t pitch = p.pitch * pixel_size(image),
           room = MIN(device->max_buffer, device->memory / RING / 4);
    p.rows = MAX(STRIP_BYTES / pitch, LEAST_ROWS);
    p.rows = MIN(MAX(MIN(p.rows, room / pitch), 3), image->height);
    for (int q = 0; q < QUEUES; q++) {
        cl_int status;
        p.queues[q] =
            clCreateCommandQueue(device->context, device->id, CL_QUEUE_PROFILING_ENABLE, &status);
        CHECK_STATUS(clCreateCommandQueue, status);
    }
    for (int i = 0; i < RING; i++)
        open_slot(&p, &p.ring[i]);

    int error = 0;
    while (run_again(run)) {
        run_phase(run, IDLE); // the stages overlap, so events time them and not the stopwatch
        error = run_pipeline(&p);
    }

    for (int i = 0; i < RING; i++)
        close_slot(device, &p.ring[i]);
    for (int q = 0; q < QUEUES; q++)
        CHECK(clReleaseCommandQueue(p.queues[q]));
    return error;
}

// A smaller image does not repay the ring, and one of very few rows would not fill it.
bool streaming_pays(const Image *shape) {
    return image_count(shape) * pixel_size(shape) >= 16 << 20 && shape->height >= RING * LEAST_ROWS;
}
