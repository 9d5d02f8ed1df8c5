// The padded length and the tables of Bluestein's method, each for lines of one length.
#ifndef CHIRPS_H
#define CHIRPS_H

#include "job.h"

cl_uint padded_length(const Job *job, uint32_t length);
cl_mem chirp_table(Job *job, uint32_t length);
cl_mem response_table(Job *job, uint32_t length); // as kernels/include/bluestein.h takes it
cl_mem scrambled_response_table(Job *job, uint32_t length); // as `convolution` takes it

#endif
