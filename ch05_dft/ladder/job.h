// A transform on the device, and the OpenCL calls of the steps after `original`.
//
// The code that launches a transform runs once as a rehearsal, in which launch() does nothing. That
// builds the kernels and makes the tables off the clock, and shows which buffers are needed.
#ifndef JOB_H
#define JOB_H

#include "dft.h"
#include "program.h"

struct Plan {
    enum { ROW_BY_ROW, SUM, RADIX_2, MIXED, STRIDED, FUSED, LOCAL, SLICES, VECTORS } lines;
    enum { NO_TRANSPOSE, PLAIN_TRANSPOSE, TILED_TRANSPOSE } transpose;
    cl_uint largest_prime; // in a length that the step takes as it is; 0 for any
    // What the later steps add to `vectors`; `slices` gets only CONVOLUTION and REAL_INPUT. Each
    // has the ideas of those before it too.
    enum { NO_MORE, PREFETCH, PLANES, CONVOLUTION, REAL_INPUT, SPLIT } up_to;
};

// The lines along one axis, and which transform they get.
typedef struct {
    cl_uint points;         // of all the lines
    cl_uint length, stride; // a line's points, and how far apart they lie
    cl_float sign, scale;
} Axis;

// The data goes back and forth between two buffers. It may start in a third, which stays as it is.
typedef struct {
    cl_mem at, buffers[2];
    size_t moves;
} PingPong;

typedef enum { ROOTS, RADICES, ORDER, CHIRP, RESPONSE, SCRAMBLED_RESPONSE, GAINS } TableKind;
typedef struct Table Table;
typedef struct LaidOut LaidOut; // see groups.c

typedef struct {
    Run *run;
    Device *device;
    const Plan *plan;
    bool rehearsing;
    Program *program, *shared; // the step's file and shared.cl, once they are needed
    Table *tables;
    LaidOut *laid_out;
    size_t laid_out_count;
    cl_mem padded[2]; // for Bluestein's method, with the most points and moves of the rehearsal
    size_t padded_points, padded_moves;
} Job;

Job job_start(Run *run);
void job_finish(Job *job);

Program *step_program(Job *job);
cl_kernel step_kernel(Job *job, const char *name);
cl_kernel shared_kernel(Job *job, const char *name);

// Given `host`, the buffer is that array and not a copy.
cl_mem new_buffer(const Job *job, size_t points, const Complex *host);
cl_mem input_buffer(const Job *job, size_t points, const Complex *host); // kernels only read it
void upload(const Job *job, cl_mem buffer, size_t points, const Complex *from);
void download(const Job *job, cl_mem buffer, size_t points, Complex *to);
void release(cl_mem buffer); // it may be NULL

// A table is made once for each kind and length, and lasts until job_finish().
cl_mem find_table(const Job *job, TableKind kind, uint32_t length); // NULL if there is none yet
cl_mem keep_table(Job *job, TableKind kind, uint32_t length, cl_mem buffer);
cl_mem copy_table(Job *job, TableKind kind, uint32_t length, void *data, size_t bytes); // frees it

// Moves on to the buffer that the next launch writes to, and returns it. A launch that can work in
// place does so, except on the buffer where the data started.
cl_mem ping_pong(PingPong *data, bool in_place);

size_t group_for(const Job *job, cl_kernel kernel, size_t wanted); // halved until it is allowed
// The width is rounded up to whole work-groups of `group` x 1.
void launch(const Job *job, cl_kernel kernel, size_t width, size_t height, size_t group,
            const Arg *args);
// The same for a kernel that takes work-groups of any size.
void launch_items(const Job *job, cl_kernel kernel, size_t width, size_t height, const Arg *args);

#endif
