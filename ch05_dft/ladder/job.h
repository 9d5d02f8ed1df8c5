// A job is a list of launches with their buffers and tables. As in an FFT library, the host first
// plans: it builds kernels, fills tables and adds launches to the list. job_run() then executes it.
#ifndef JOB_H
#define JOB_H

#include "ladder.h"
#include "program.h"

// Points on the device. `memory` is created after the planning, and only if a launch needs it.
typedef struct {
    size_t points;
    cl_mem_flags flags; // 0 means CL_MEM_READ_WRITE
    Complex *host;      // if not NULL, the buffer is this array and not a copy (zero-copy)
    cl_mem memory;
} Buffer;

// The data goes back and forth between a pair of buffers. It may start in a third one.
typedef struct {
    Buffer *at, *pair;
} PingPong;

// The first two arguments of every kernel.
typedef struct {
    Buffer *in, *out;
} Route;

typedef struct Launch Launch;
typedef struct Table Table;

typedef struct {
    Run *run;
    Device *device;
    Shape shape;
    Buffer input, pair[2], padded[2], picture; // `padded` is for Bluestein's method
    PingPong data;
    Launch *launches, **end; // the list, and the link that its next launch will take
    Table *tables;
} Job;

Job *job_start(Run *run, Shape shape);
// Uploads `in`, runs the launches, downloads the result's `points`, and finishes the job.
void job_run(Job *job, const Complex *in, Complex *out, size_t points);
void job_finish(Job *job);

// A kernel of the step's own file, which --kernel may replace, or of any file of the chapter.
cl_kernel step_kernel(const Job *job, const char *name);
cl_kernel file_kernel(const Job *job, const char *file, const char *name);
size_t group_for(const Job *job, cl_kernel kernel, size_t wanted); // halved until it is allowed

// Moves the data on to the buffer that the next launch writes. A kernel that can work in place
// does so, except on the input, which stays as it is.
Route ping_pong(PingPong *data, bool in_place);

// `args` are those after the route's. The width is rounded up to whole work-groups of `group` x 1.
void add_launch(Job *job, cl_kernel kernel, Route route, size_t width, size_t height, size_t group,
                const Arg *args);
// The same for a kernel that takes work-groups of any size.
void add_items(Job *job, cl_kernel kernel, Route route, size_t width, size_t height,
               const Arg *args);
// Runs the launches that were added since job->end was `link`, and takes them off the list.
void launch_now(Job *job, Launch **link);

void upload(const Job *job, Buffer *buffer, size_t points, const Complex *from);
void download(const Job *job, const Buffer *buffer, size_t points, Complex *to);

// Where the job keeps a table until it finishes. The place holds NULL until the caller fills it.
cl_mem *table_place(Job *job, const char *name, uint32_t length);
cl_mem copy_table(const Job *job, void *cells, size_t bytes); // to the device; frees `cells`

#endif
