// Asynchronous OpenCL: a pipeline of five stages, each at work on another strip of the image.
//
//   read -> pinned array -> upload -> kernel -> download -> pinned array -> write
//   (host)                  (queue 0) (queue 1) (queue 2)                   (a second thread)
//
// One queue would do its commands in turn, so each of the device's stages has its own. Events put
// the order back where it matters: a strip's kernel waits for its upload, and its download for
// that.
#include "advanced.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { RING = 3 };                 // one strip is read, one is on the device, and one is written
enum { SEND, RUN, FETCH, QUEUES }; // the device's stages
enum { STRIP_BYTES = 2 << 20, LEAST_ROWS = 8 };

typedef struct {
    Job whole;
    Files files;
    size_t rows, row_bytes; // of a full strip, and of a row on the host
    cl_command_queue queues[QUEUES];
    double start_ms;
} Pipeline;

// A slot of the ring.
typedef struct {
    const Pipeline *pipeline;
    Job strip;        // the one that it holds now, with the slot's arrays and buffers
    uint32_t top;     // its first row in the whole image
    cl_mem pinned[2]; // what the input's and the result's array are mapped from, or NULL
    cl_kernel kernel;
    cl_event events[QUEUES];
    double read_ms[2], write_ms[2]; // when each began and ended
    int error;
} Slot;

// A GPU can copy by itself (DMA) only from pinned memory, which the system may not move or swap
// out. A mapped CL_MEM_ALLOC_HOST_PTR buffer is such memory. A CPU works on plain arrays in place.
// Returns the buffer that a kernel uses.
static cl_mem open_array(const Pipeline *p, void **array, cl_mem *pinned) {
    const Device *device = p->whole.run->device;
    size_t pitch = row_pitch(&p->whole) * pixel_size(&p->whole.in), bytes = p->rows * pitch;
    if (device->shares_memory && pitch == p->row_bytes) {
        *array = allocate(bytes, 1);
        return new_buffer(device, CL_MEM_READ_WRITE, bytes, *array);
    }
    cl_int status;
    *pinned = new_buffer(device, CL_MEM_ALLOC_HOST_PTR, bytes, NULL);
    *array = clEnqueueMapBuffer(device->queue, *pinned, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                bytes, 0, NULL, NULL, &status);
    CHECK_STATUS(clEnqueueMapBuffer, status);
    return new_buffer(device, CL_MEM_READ_WRITE, bytes, NULL);
}

static void close_array(const Device *device, cl_mem buffer, void *array, cl_mem pinned) {
    CHECK(clReleaseMemObject(buffer));
    if (pinned) {
        CHECK(clEnqueueUnmapMemObject(device->queue, pinned, array, 0, NULL, NULL));
        CHECK(clFinish(device->queue));
        CHECK(clReleaseMemObject(pinned));
    } else {
        free(array);
    }
}

// The kernel takes a strip's first and last row for the image's border, so those come out wrong.
// Each strip therefore starts with the last two rows of the one before.
static void read_strip(const Pipeline *p, Slot *slot, const Slot *before) {
    slot->read_ms[0] = now_ms();
    Image *in = &slot->strip.in;
    size_t shared = before ? 2 : 0;
    slot->top = before ? before->top + p->rows - 2 : 0;
    in->height = slot->strip.out.height = MIN(p->rows, p->whole.in.height - slot->top);
    if (before)
        memcpy(in->pixels, rows_of(&before->strip.in, p->rows - 2, 2).pixels, 2 * p->row_bytes);
    Image rows = rows_of(in, shared, in->height);
    progress(slot->top, p->whole.in.height);
    if (p->files.in)
        pgm_rows(p->files.in, rows);
    else
        memcpy(rows.pixels, rows_of(&p->whole.in, slot->top + shared, 1).pixels,
               rows.height * p->row_bytes);
    slot->read_ms[1] = now_ms();
}

// None of these calls waits. A non-blocking copy returns at once, and clFlush starts a queue.
// On a CPU a buffer is copied onto the array that it stands on, which takes no time.
static void enqueue_strip(const Pipeline *p, Slot *slot) {
    cl_event *done = slot->events;
    size_t range[2];
    slot->kernel = prepare_blocks(&slot->strip, range);
    upload_rows(&slot->strip, p->queues[SEND], &done[SEND]);
    CHECK(clEnqueueNDRangeKernel(p->queues[RUN], slot->kernel, 2, NULL, range, slot->strip.group, 1,
                                 &done[SEND], &done[RUN]));
    download_rows(&slot->strip, p->queues[FETCH], &done[RUN], &done[FETCH]);
    for (int q = 0; q < QUEUES; q++)
        CHECK(clFlush(p->queues[q]));
}

static bool is_last(const Slot *slot) {
    return slot->top + slot->strip.in.height == slot->pipeline->whole.in.height;
}

// This runs in the second thread.
static void *write_strip(void *argument) {
    Slot *slot = argument;
    const Pipeline *p = slot->pipeline;
    slot->write_ms[0] = now_ms();
    size_t first = slot->top > 0, end = slot->strip.out.height - !is_last(slot);
    Image rows = rows_of(&slot->strip.out, first, end - first);
    if (p->files.in) {
        pgm_put_rows(p->files.out, &rows, slot->top + first, p->whole.in.height);
        slot->error = fflush(p->files.out) || ferror(p->files.out) ? errno : 0;
    } else {
        memcpy(rows_of(&p->whole.out, slot->top + first, 1).pixels, rows.pixels,
               rows.height * p->row_bytes);
    }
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
    run_charge(p->whole.run, phase, end - start);
    if (p->files.trace)
        fprintf(p->files.trace, "%u,%s,%.3f,%.3f\n", slot->top, stage, start - p->start_ms,
                end - p->start_ms);
}

// Takes a finished strip's times. The device has its own clock, but the upload was queued just as
// the reading ended, which ties the two together. A copy from or to memory counts as a transfer.
static void retire_strip(const Pipeline *p, const Slot *slot) {
    static const char *const names[] = {"upload", "kernel", "download"};
    const double *read = slot->read_ms, *write = slot->write_ms;
    cl_event *profiled = profile_event(slot->kernel);
    if (profiled)
        CHECK(clRetainEvent(*profiled = slot->events[RUN]));
    cl_ulong queued;
    CHECK(clGetEventProfilingInfo(slot->events[SEND], CL_PROFILING_COMMAND_QUEUED, sizeof queued,
                                  &queued, NULL));
    note(p, slot, "read", p->files.in ? IDLE : UPLOAD, read[0], read[1]);
    for (int q = 0; q < QUEUES; q++) {
        note(p, slot, names[q], UPLOAD + q,
             read[1] + event_ms(slot->events[q], CL_PROFILING_COMMAND_START, queued),
             read[1] + event_ms(slot->events[q], CL_PROFILING_COMMAND_END, queued));
        CHECK(clReleaseEvent(slot->events[q]));
    }
    note(p, slot, "write", p->files.in ? IDLE : DOWNLOAD, write[0], write[1]);
}

// In each turn the strips move on by one place. While `next` is read, `on_device` is filtered and
// `in_writing` is written.
static int run_pipeline(Pipeline *p, Slot ring[RING]) {
    Slot *on_device = NULL, *in_writing = NULL;
    pthread_t writer;
    int error = 0;
    p->start_ms = now_ms();
    for (size_t turn = 0; turn == 0 || on_device || in_writing; turn++) {
        bool has_next = turn == 0 || (on_device && !is_last(on_device) && !error);
        Slot *next = has_next ? &ring[turn % RING] : NULL;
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

// The pipeline runs the kernel of the device's fast step, or the --kernel file in its place.
static void build_fast_step(Job *job) {
    static const Ladder *const ladders[] = {&gauss_ladder, &sobel_ladder, &bitplane_ladder};
    const Step *streamed = job->run->step;
    job->run->step = ladder_fast(ladders[job->filter], job->run->device);
    job->plan = job->run->step->plan;
    build_step(job);
    job->run->step = streamed;
}

int filter_stream(Job job, Files files) {
    const Device *device = job.run->device;
    run_phase(job.run, SETUP);
    build_fast_step(&job);
    size_t pitch = row_pitch(&job) * pixel_size(&job.in);
    size_t room = MIN(device->max_buffer, device->memory / RING / 4);
    size_t rows = MAX(MIN(MAX(STRIP_BYTES / pitch, LEAST_ROWS), room / pitch), 3);
    Pipeline p = {job, files, MIN(rows, job.in.height), job.in.width * pixel_size(&job.in)};
    for (int q = 0; q < QUEUES; q++) {
        cl_int status;
        p.queues[q] =
            clCreateCommandQueue(device->context, device->id, CL_QUEUE_PROFILING_ENABLE, &status);
        CHECK_STATUS(clCreateCommandQueue, status);
    }
    Slot ring[RING];
    for (Slot *slot = ring; slot < ring + RING; slot++) {
        *slot = (Slot){&p, job};
        slot->strip.image = open_array(&p, &slot->strip.in.pixels, &slot->pinned[0]);
        slot->strip.result = open_array(&p, &slot->strip.out.pixels, &slot->pinned[1]);
    }

    int error = 0;
    while (run_again(job.run)) {
        run_phase(job.run, IDLE); // the stages overlap, so events time them and not the stopwatch
        error = run_pipeline(&p, ring);
    }

    for (const Slot *slot = ring; slot < ring + RING; slot++) {
        close_array(device, slot->strip.image, slot->strip.in.pixels, slot->pinned[0]);
        close_array(device, slot->strip.result, slot->strip.out.pixels, slot->pinned[1]);
    }
    for (int q = 0; q < QUEUES; q++)
        CHECK(clReleaseCommandQueue(p.queues[q]));
    return error;
}

// A smaller image does not repay the ring, and one of very few rows would not fill it.
bool streaming_pays(const Image *shape) {
    return image_count(shape) * pixel_size(shape) >= 16 << 20 &&
           shape->height >= RING * LEAST_ROWS && !is_narrow(shape);
}
