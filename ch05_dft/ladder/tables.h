// The tables that several steps' kernels read, each for lines of one length.
#ifndef TABLES_H
#define TABLES_H

#include "job.h"

cl_mem roots_table(Job *job, uint32_t length);   // exp(-2 pi i n / length), for n below the length
cl_mem radices_table(Job *job, uint32_t length); // of stages that work in place, followed by ones
cl_mem order_table(Job *job, uint32_t length);   // where those stages leave each bin
cl_uint *list_order(const Job *job, uint32_t length);         // the same on the host; free() it
cl_mem gains_table(Job *job, Filter filter, uint32_t length); // a job has only one filter

#endif
