// The parts of which the steps' hosts are made.
#ifndef HOSTS_H
#define HOSTS_H

#include "job.h"

// The lines along one axis, and which transform they get.
typedef struct {
    PingPong *data;
    cl_uint points;         // of all the lines
    cl_uint length, stride; // a line's points, and how far apart they lie
    cl_float sign, scale;
} Axis;

typedef void AxisHost(Job *job, Axis axis); // adds the launches for one axis

struct Plan {
    void (*host)(Run *run, Task task);
    AxisHost *lines;       // transforms the lines
    cl_uint largest_prime; // a length with a larger prime factor needs Bluestein's method; 0: none
    AxisHost *transpose;   // if not NULL, the lines must be rows, and this brings the next axis
};

// transform.c and rowwise.c
void whole_transform(Run *run, Task task);
void row_by_row(Run *run, Task task);
void add_axes(Job *job, size_t first, Direction direction); // from x, y or z on: 0, 1 or 2
void add_gains(Job *job, Filter filter);

// bluestein.c. The padded length is at least 2 * length - 1: a power of 2 times an odd number up to
// `largest_odd`, with no prime factor above 5.
cl_uint padded_length(uint32_t length, cl_uint largest_odd);
void bluestein_lines(Job *job, Axis axis, cl_uint padded);
cl_mem chirp_table(Job *job, uint32_t length);
cl_mem response_table(Job *job, uint32_t length, cl_uint padded);

// tables.c
bool is_smooth(size_t n, size_t largest);      // whether n has no prime factor above `largest`
Complex unit_root(uint64_t k, uint64_t n);     // exp(-2 pi i k / n)
cl_mem roots_table(Job *job, uint32_t length); // those for n = length
cl_mem gains_table(Job *job, Filter filter, uint32_t length);

// The stages of an FFT that works in place, and their tables. Ones follow the last radix.
typedef struct {
    uint32_t length, count;
    cl_uint radices[32];
} Stages;
Stages list_stages(uint32_t length);
cl_uint bin_place(const Stages *stages, uint32_t bin); // where the stages leave that bin
cl_mem radices_table(Job *job, const Stages *stages);
cl_mem order_table(Job *job, const Stages *stages); // bin_place() of each bin

#endif
