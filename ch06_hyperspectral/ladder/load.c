// Brings one strip after another to the device, in the form that kernels/include/strip.h promises.
// It goes chunk by chunk, so that each is prepared while it is in the cache. A device with memory
// of its own gets one chunk from pinned memory while the host reads the next one from the file.
#include "job.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK_BYTES = 1 << 20, LEAST_CHUNKS = 16, SLOTS = 2 };

typedef struct Loader {
    size_t chunk; // the pixels that are read at a time
    uint8_t *valid;
    float *values;          // the whole strip, if the device shares memory. Otherwise NULL, and:
    cl_command_queue queue; // its own, so that the stopwatch does not wait for each upload
    cl_mem pinned[SLOTS];
    float *slots[SLOTS];
    cl_event uploads[SLOTS]; // NULL unless the slot is on its way
} Loader;

Job job_of(Run *run, const Cube *cube, Settings settings, uint32_t *votes) {
    const Plan *plan = run->step->plan;
    return (Job){run,
                 run->device,
                 cube,
                 settings,
                 votes,
                 {plan->item[0], plan->item[1]},
                 .strip.bands = round_up(cube->bands, MAX(plan->depth, 8))};
}

void job_start(Job *job, Needs needs, const char *options) {
    const Device *device = job->device;
    job_build(job, options);
    job->strips = strips_of(device, job->source, job->settings.window, job->strip.bands, needs);
    job->room = job->strips.height * job->strips.width;
    job->strip_votes = allocate(job->room, sizeof *job->strip_votes);
    size_t pixel_bytes = job->strip.bands * sizeof(float);
    Loader *loader = job->loader = allocate(1, sizeof *loader);
    *loader = (Loader){CHUNK_BYTES / pixel_bytes, allocate(job->room, 1)};
    if (loader->chunk > job->source->samples) // in a BIL file, only whole lines lie in one piece
        loader->chunk -= loader->chunk % job->source->samples;
    if (device->shares_memory) {
        loader->values = allocate(job->room, pixel_bytes);
        return;
    }
    run_phase(job->run, UPLOAD);
    loader->chunk = MIN(loader->chunk, divide_up(job->room, LEAST_CHUNKS));
    cl_int status;
    loader->queue = clCreateCommandQueue(device->context, device->id, 0, &status);
    CHECK_STATUS(clCreateCommandQueue, status);
    job->cube = upload(job, NULL, job->room * pixel_bytes);
    for (size_t i = 0; i < SLOTS; i++)
        loader->slots[i] = map_pinned(device, loader->chunk * pixel_bytes, &loader->pinned[i]);
    run_phase(job->run, SETUP);
}

static float largest_magnitude(const float *values, size_t count) {
    float lanes[8] = {0}, largest = 0;
    for (size_t i = 0; i < count; i += 8)
        for (size_t lane = 0; lane < 8; lane++)
            lanes[lane] = MAX(fabsf(values[i + lane]), lanes[lane]); // a NaN is passed over
    for (size_t lane = 0; lane < 8; lane++)
        largest = MAX(lanes[lane], largest);
    return largest;
}

// A quotient is correctly rounded, so parallel spectra become the same floats, and tie exactly.
float divide_by_largest(float *spectrum, size_t bands) {
    if (isnan(*spectrum))
        return 0;
    float largest = largest_magnitude(spectrum, bands);
    for (size_t b = 0; b < bands; b += 8)
        for (size_t lane = 0; lane < 8; lane++)
            spectrum[b + lane] /= largest;
    return largest;
}

static void read_chunk(const Job *job, size_t at, size_t pixels, float *values) {
    const Strips *strips = &job->strips;
    size_t pitch = job->strip.bands;
    for (size_t end = at + pixels, count; at < end; at += count, values += count * pitch) {
        size_t line = at / strips->length, within = at % strips->length;
        count = MIN(strips->length - within, end - at);
        job->source->read(job->source->source, strips->corner + line * strips->samples + within,
                          count, values, pitch);
    }
}

// Returns the largest magnitude, or 0 if each spectrum has a scale of its own.
static float prepare(Job *job, size_t at, size_t pixels, float *values) {
    size_t bands = job->source->bands, pitch = job->strip.bands;
    uint8_t *valid = job->loader->valid + at;
    void (*scale)(Job *, float *, size_t) = job->scale;
    for (size_t pixel = 0; pixel < pixels; pixel++) {
        float *spectrum = values + pixel * pitch;
        memset(spectrum + bands, 0, (pitch - bands) * sizeof *spectrum);
        valid[pixel] = !isnan(*spectrum);
        if (scale)
            scale(job, spectrum, at + pixel);
    }
    double factor = ldexp(1, job->exponent);
    for (size_t i = 0; factor != 1 && i < pixels * pitch; i++)
        values[i] = (float)(values[i] * factor);
    return scale ? 0 : largest_magnitude(values, pixels * pitch);
}

// Returns the slot's array, once its last upload has ended.
static float *wait_for_slot(Loader *loader, size_t slot) {
    if (loader->uploads[slot]) {
        CHECK(clWaitForEvents(1, &loader->uploads[slot]));
        CHECK(clReleaseEvent(loader->uploads[slot]));
        loader->uploads[slot] = NULL;
    }
    return loader->slots[slot];
}

static float load_chunks(Job *job, int exponent) {
    Loader *loader = job->loader;
    size_t pitch = job->strip.bands, bytes = pitch * sizeof(float);
    float largest = 0;
    job->exponent = exponent;
    for (size_t at = 0, slot = 0; at < job->pixels;
         at += loader->chunk, slot = (slot + 1) % SLOTS) {
        size_t pixels = MIN(loader->chunk, job->pixels - at);
        float *values = loader->values ? loader->values + at * pitch : wait_for_slot(loader, slot);
        run_phase(job->run, job->reads_again ? UPLOAD : IDLE); // a first reading is no phase
        read_chunk(job, at, pixels, values);
        run_phase(job->run, UPLOAD);
        largest = fmaxf(prepare(job, at, pixels, values), largest);
        if (loader->queue) {
            CHECK(clEnqueueWriteBuffer(loader->queue, job->cube, CL_FALSE, at * bytes,
                                       pixels * bytes, values, 0, NULL, &loader->uploads[slot]));
            CHECK(clFlush(loader->queue));
        }
    }
    if (loader->queue)
        CHECK(clFinish(loader->queue));
    return largest;
}

static void unload_strip(Job *job) {
    if (!job->valid)
        return;
    run_phase(job->run, IDLE);
    if (job->loader->values)
        CHECK(clReleaseMemObject(job->cube));
    CHECK(clReleaseMemObject(job->valid));
    job->valid = NULL;
}

// Values near the ends of a float's range would overflow or vanish in the kernels' sums. If the
// largest turns out to be outside 2^-20 to 2^100, the strip is loaded again, times the power of two
// that brings it to 2^100. That is exact, and changes no winner.
bool next_strip(Job *job) {
    Strip *strip = &job->strip;
    unload_strip(job);
    if (!cut_strip(&job->strips, strip))
        return false;
    job->pixels = strip->lines * strip->samples;
    job->windows = strip->end - strip->begin;
    float largest = load_chunks(job, 0), *values = job->loader->values;
    if (largest > 0 && (ilogbf(largest) < -20 || ilogbf(largest) > 100))
        load_chunks(job, 100 - ilogbf(largest));
    if (values)
        job->cube = upload(job, values, sizeof *values * strip->bands * job->pixels);
    job->valid = upload(job, job->loader->valid, job->pixels);
    run_phase(job->run, SETUP);
    return true;
}

// Batches bound the time of a launch, which a desktop's driver limits, and the skewers' memory.
bool next_batch(Job *job, size_t at_most) {
    uint64_t all = job->settings.iterations;
    job->first = (job->first + job->count) % all;
    if (job->first == 0 && !next_strip(job))
        return false;
    job->count = MIN(all - job->first, at_most);
    progress(job->strips.done * all + (uint64_t)job->windows * job->first,
             cube_pixels(job->source) * all);
    return true;
}

void job_finish(Job *job) {
    Loader *loader = job->loader;
    unload_strip(job);
    run_phase(job->run, IDLE);
    if (loader->queue) {
        for (size_t i = 0; i < SLOTS; i++)
            release_pinned(job->device, loader->pinned[i], wait_for_slot(loader, i));
        CHECK(clReleaseMemObject(job->cube));
        CHECK(clReleaseCommandQueue(loader->queue));
    }
    while (job->buffer_count > 0)
        CHECK(clReleaseMemObject(job->buffers[--job->buffer_count]));
    free(loader->values);
    free(loader->valid);
    free(loader);
    free(job->strip_votes);
}
