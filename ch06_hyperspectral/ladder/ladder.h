// The main line of the three methods, and the way from a variant to its host.
#ifndef LADDER_H
#define LADDER_H

#include "job.h"

#include "kernels/include/extremes.h"

typedef enum { PPI, KPPI, AMEE } Method;

extern const Step ppi_main_line[], kppi_main_line[], amee_main_line[];

// ladder.c: runs the variant that `run` names, which must be one of the method's. `votes` has an
// entry for each pixel.
void count_purity(Run *run, Method method, const Cube *cube, const Settings *settings,
                  uint32_t *votes);

// amee.c: job_start(), for a step with so many numbers for each pixel in up to three buffers.
void amee_start(Job *job, size_t first, size_t second, size_t third);
size_t partner_count(const Job *job); // see kernels/include/partners.h
// Launches a kernel that has a work-item for each window, and votes in `counters`.
void amee_vote(Job *job, const char *name, cl_mem from, cl_mem counters);

// kppi.c: the host of a step that makes its random vectors in place.
enum { WINDOW_BATCH = 128 }; // the most iterations in one launch
void kppi_in_place(Job *job);

// ppi.c: the skewers, batch by batch, and the best pixels so far at their ends.
typedef struct {
    size_t tile;  // a batch is filled up to a multiple of this
    size_t batch; // the most skewers in one
    size_t spare; // the bytes that a buffer of skewers, projections or extremes should keep within
    struct Best *best;
    Extremes *found;
    float *components;
    cl_mem buffer; // the batch's skewers
    cl_uint count; // their number, in whole tiles
} Skewers;
Skewers skewers_start(const Job *job, size_t tile);
// Takes in the extremes that were last read, and brings the next batch to the device. After the
// last batch of the last strip, it gives the votes and returns false.
bool next_skewers(Job *job, Skewers *skewers);
void read_extremes(const Job *job, const Skewers *skewers, cl_mem parts);

#endif
