// The steps `sample` and `staged`: two bounds from a sample, and one pass over the list.
// kernels/kth_4_sample.cl has the plan.
#include "ladder.h"

#include <math.h>

#define ITEM_BYTES 64 // of the list, for each work-item of `staged`

enum { BELOW, AT_LOW, KEPT, AT_HIGH, TALLIES }; // as in the kernels

// How far from its expected place in the sample the answer may fall: four standard deviations, and
// a little more for the list's ends. By the normal law, fewer than one search in 15,000 misses.
static double margin(cl_uint size, double share) {
    return 4 * sqrt(size * share * (1 - share)) + 4;
}

// A larger sample costs more to take, and leaves less to keep. Both grow as length^(2/3) here.
// The divisors are measured: a kept value costs a CPU more than a GPU.
cl_uint sample_size(const Device *device, size_t length) {
    return (cl_uint)ceil(pow((double)length, 2.0 / 3) / (device->is_cpu ? 2 : 4));
}

Sampling sampling_buffers(Job *job, size_t sift_groups) {
    Sampling s = {sift_groups, sample_size(job->device, job->length), .counts = radix_counts(job)};
    double most_expected = 2 * margin(s.size, 0.5) * job->length / s.size;
    s.room = (cl_uint)MIN(2 * most_expected, job->length);
    s.sample = new_buffer(job, bytes_of(job, s.size));
    s.kept = new_buffer(job, bytes_of(job, s.room));
    s.bounds = new_buffer(job, 2 * sizeof(Search));
    s.tally = new_buffer(job, TALLIES * sizeof(cl_uint));
    return s;
}

// A short list is its own sample, and its one bound is the answer.
static Search short_search(const Job *job, cl_uint rank) {
    cl_int2 ranks = {{(cl_int)rank}};
    launch(job, "find_bounds", 1,
           ARGS(ARG(job->values), ARG(job->length), ARG(ranks), ARG(job->search)));
    if (job->query.trace)
        fprintf(job->query.trace, "the list is its own sample, and one work-group searches it\n");
    return read_search(job);
}

// The first and the last key of all need not be those of a value.
static KeyText bound_text(Type type, Search bound) {
    return bound.rank < bound.length ? key_text(type, bound.low) : (KeyText){"none"};
}

static void trace_sift(const Job *job, const Sampling *s, FILE *out) {
    Search bounds[2], after = read_search(job);
    cl_uint tally[TALLIES];
    read_buffer(job, s->bounds, sizeof bounds, bounds);
    read_buffer(job, s->tally, sizeof tally, tally);
    Type type = job->list->type;
    fprintf(out, "sample of %u: low bound %s, high bound %s\n", bounds[0].length,
            bound_text(type, bounds[0]).chars, bound_text(type, bounds[1]).chars);
    fprintf(out, "  %u below, %u at low, %u between, %u at high\n", tally[BELOW], tally[AT_LOW],
            tally[KEPT], bounds[0].low < bounds[1].low ? tally[AT_HIGH] : 0);
    if (is_found(after))
        fprintf(out, "  the answer is %s\n", key_text(type, after.low).chars);
    else if (after.length > 0)
        fprintf(out, "  K = %u among those between\n", after.rank + 1);
    else
        fprintf(out, "  a miss, so radix searches the whole list\n");
}

void sift_and_search(const Job *job, const Sampling *s, cl_uint rank) {
    double share = (rank + 0.5) / job->length, place = share * s->size;
    double reach = margin(s->size, share);
    cl_int2 ranks = {{(cl_int)floor(place - reach), (cl_int)(place + reach)}};
    launch(job, "take_sample", divide_up(s->size, 256),
           ARGS(ARG(job->values), ARG(job->length), ARG(s->sample), ARG(s->size), ARG(s->tally)));
    launch(job, "find_bounds", 2, ARGS(ARG(s->sample), ARG(s->size), ARG(ranks), ARG(s->bounds)));
    launch(job, "sift", s->sift_groups,
           ARGS(ARG(job->values), ARG(job->length), ARG(s->bounds), ARG(s->kept), ARG(s->room),
                ARG(s->tally)));
    launch(job, "judge", ONE_ITEM,
           ARGS(ARG(s->bounds), ARG(s->tally), ARG(rank), ARG(s->room), ARG(job->search)));
    if (job->query.trace)
        trace_sift(job, s, job->query.trace);

    radix_passes(job, s->counts, s->kept, s->room / 2 + 1);
}

Search sample_search(const Job *job, const Sampling *s, cl_uint rank) {
    if (job->length <= SHORT_LIST)
        return short_search(job, rank);
    sift_and_search(job, s, rank);
    Search search = read_search(job);
    return is_found(search) ? search : radix_search(job, s->counts, rank);
}

static void sample_each_rank(Job *job, size_t sift_groups) {
    Sampling s = sampling_buffers(job, sift_groups);
    upload(job);
    while (job_again(job))
        for (size_t i = 0; i < job->query.count; i++)
            job->keys[i] = found_key(sample_search(job, &s, job->query.ranks[i]));
}

void sample_host(Job *job) {
    build_for_keys(job, OPTION(DIGIT_BITS));
    sample_each_rank(job, runs_of(job, job->length));
}

void build_for_tiles(Job *job) {
    while (ITEM_BYTES * job->group >= job->device->max_local)
        job->group /= 2;
    build_for_keys(job, OPTION(DIGIT_BITS) OPTION(ITEM_BYTES));
}

size_t tiles_of(const Job *job) {
    return divide_up(bytes_of(job, job->length), ITEM_BYTES * job->group);
}

void staged_host(Job *job) {
    build_for_tiles(job);
    sample_each_rank(job, tiles_of(job));
}
