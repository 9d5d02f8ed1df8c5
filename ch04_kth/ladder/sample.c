// The steps `sample`, `staged` and `vectors`: two bounds from a sample, and one pass over the list.
// kernels/kth_4_sample.cl has the plan.
#include "methods.h"
#include "trace.h"

#include <math.h>

// So many values take one work-group less time than more launches would.
enum { SHORT_LIST = 32768 };
enum { BELOW, AT_LOW, KEPT, AT_HIGH, TALLIES }; // as in the kernels

// How far from its expected place in the sample the answer may fall: four standard deviations, and
// a little more for the list's ends. By the normal law, fewer than one search in 15,000 misses.
static double margin(cl_uint size, double share) {
    return 4 * sqrt(size * share * (1 - share)) + 4;
}

// A larger sample costs more to take, and leaves less to keep. Both grow as length^(2/3) here.
// The divisors are measured: a kept value costs a CPU more than a GPU.
Sampling sampling_buffers(Job *job) {
    Sampling s = {.counts = radix_counts(job)};
    s.size = (cl_uint)ceil(pow(job->length, 2.0 / 3) / (job->device->is_cpu ? 2 : 4));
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
    if (job->trace)
        fprintf(job->trace, "the list is its own sample, and one work-group searches it\n");
    return read_search(job);
}

// The first and the last key of all need not be those of a value.
static void print_bound(FILE *out, const char *before, Type type, Search bound) {
    if (bound.rank < bound.length)
        print_value(out, before, type, bound.low);
    else
        fprintf(out, "%snone", before);
}

static void trace_sift(FILE *out, Type type, const Search bounds[2], const uint32_t tally[TALLIES],
                       Search after) {
    fprintf(out, "sample of %u:", bounds[0].length);
    print_bound(out, " low bound ", type, bounds[0]);
    print_bound(out, ", high bound ", type, bounds[1]);
    fprintf(out, "\n  %u below, %u at low, %u between, %u at high\n", tally[BELOW], tally[AT_LOW],
            tally[KEPT], bounds[0].low < bounds[1].low ? tally[AT_HIGH] : 0);
    if (is_found(after))
        print_value(out, "  the answer is ", type, after.low);
    else if (after.length > 0)
        fprintf(out, "  K = %u among those between", after.rank + 1);
    else
        fprintf(out, "  a miss, so radix searches the whole list");
    fputc('\n', out);
}

Search sample_search(const Job *job, const Sampling *s, cl_uint rank) {
    if (job->length <= SHORT_LIST)
        return short_search(job, rank);
    double share = (rank + 0.5) / job->length, place = share * s->size;
    double reach = margin(s->size, share);
    cl_int2 ranks = {{(cl_int)floor(place - reach), (cl_int)(place + reach)}};
    launch(job, "take_sample", divide_up(s->size, 256),
           ARGS(ARG(job->values), ARG(job->length), ARG(s->sample), ARG(s->size), ARG(s->tally)));
    launch(job, "find_bounds", 2, ARGS(ARG(s->sample), ARG(s->size), ARG(ranks), ARG(s->bounds)));

    size_t groups = runs_of(job, job->length);
    if (job->plan->tiled && (job->plan->method == BY_SAMPLE || job->group > 1))
        groups = divide_up(bytes_of(job, job->length), ITEM_BYTES * job->group);
    launch(job, "sift", groups,
           ARGS(ARG(job->values), ARG(job->length), ARG(s->bounds), ARG(s->kept), ARG(s->room),
                ARG(s->tally)));
    launch(job, "judge", ONE_ITEM,
           ARGS(ARG(s->bounds), ARG(s->tally), ARG(rank), ARG(s->room), ARG(job->search)));
    if (job->trace) {
        Search bounds[2];
        cl_uint tally[TALLIES];
        read_buffer(job, s->bounds, sizeof bounds, bounds);
        read_buffer(job, s->tally, sizeof tally, tally);
        trace_sift(job->trace, job->list->type, bounds, tally, read_search(job));
    }

    radix_passes(job, s->counts, s->kept, s->room / 2 + 1);
    Search search = read_search(job);
    return is_found(search) ? search : radix_search(job, s->counts, rank);
}
