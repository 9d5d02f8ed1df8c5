// The step `buckets`: two passes over the list serve all the ranks. kernels/kth_7_buckets.cl has
// the plan, and the same types and constants.
#include "advanced.h"

#include <stdlib.h>

enum { BUCKETS = 7000, CELLS = 1024 };
enum { SAMPLE = 16384 };
enum { FULLEST = 32 }; // times the mean. One work-group would be slow on a larger bucket

typedef struct {
    cl_ulong low, high;
} Range;

typedef struct {
    cl_ulong pivot;
    cl_uint start, room;
} Bucket;

typedef struct {
    Search search;
    cl_uint bucket, asked; // `asked` is its place in the query
} Wanted;

typedef struct {
    Sampling alone; // for a rank whose bucket overflows
    cl_mem sample, table, counts, buckets, wanted, kept;
    List taken;           // the sample, on the host
    size_t room, largest; // values in `kept`, and in one bucket's part of it
    Range range;
    cl_uint cells[CELLS], totals[BUCKETS];
    Bucket parts[BUCKETS];
    Wanted ranks[];
} Sharing;

static void send(const Job *job, cl_mem buffer, size_t bytes, const void *from) {
    CHECK(
        clEnqueueWriteBuffer(job->device->queue, buffer, CL_FALSE, 0, bytes, from, 0, NULL, NULL));
}

// Where a key of the sample lies in its range, as a fraction of 32 bits.
static uint32_t place_of(const Sharing *s, uint64_t key) {
    return (key - s->range.low) << __builtin_clzll((s->range.high - s->range.low) | 1) >> 32;
}

// A cell starts at the bucket that matches the share of the sample before it.
static void plan_cells(Sharing *s) {
    const List *sample = &s->taken;
    s->range = (Range){UINT64_MAX, 0};
    for (size_t i = 0; i < sample->count; i++) {
        uint64_t key = key_at(sample, i);
        s->range = (Range){MIN(s->range.low, key), MAX(s->range.high, key)};
    }
    memset(s->cells, 0, sizeof s->cells);
    for (size_t i = 0; i < sample->count; i++)
        s->cells[place_of(s, key_at(sample, i)) >> 22]++;
    for (cl_uint cell = 0, passed = 0, first = 0; cell < CELLS; cell++) {
        passed += s->cells[cell];
        // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a list is never empty
        cl_uint next = passed * (BUCKETS - 1) / (cl_uint)sample->count;
        s->cells[cell] = first | (next - first) << 16;
        first = next;
    }
}

// Any key will do for a pivot, but one from the bucket's own sample is likely to be its commonest.
static void choose_pivots(Sharing *s) {
    memset(s->parts, 0, sizeof s->parts);
    for (size_t i = 0; i < s->taken.count; i++) {
        uint64_t key = key_at(&s->taken, i);
        uint32_t place = place_of(s, key), cell = s->cells[place >> 22];
        s->parts[(cell & 0xFFFF) + ((place >> 6 & 0xFFFF) * (cell >> 16) >> 16)].pivot = key;
    }
}

static int by_rank(const void *a, const void *b) {
    cl_uint x = ((const Wanted *)a)->search.rank, y = ((const Wanted *)b)->search.rank;
    return (x > y) - (x < y);
}

// Finds each rank's bucket, and gives those buckets their parts of `kept`.
static void place_ranks(Sharing *s, size_t ranks) {
    cl_uint bucket = 0, before = 0, used = 0;
    for (Wanted *wanted = s->ranks; wanted < s->ranks + ranks; wanted++) {
        while (bucket < BUCKETS - 1 && wanted->search.rank - before >= s->totals[bucket])
            before += s->totals[bucket++];
        wanted->bucket = bucket;
        wanted->search.length = s->totals[bucket];
        wanted->search.rank -= before;
        if (wanted > s->ranks && wanted[-1].bucket == bucket)
            continue;
        s->parts[bucket].start = used;
        used += s->parts[bucket].room = MIN(s->totals[bucket], MIN(s->largest, s->room - used));
    }
}

// Finds the ranks from `first` to `last` that are still open. Those between two equal answers need
// no search, which matters where two common values share a bucket, as -0 and +0 do.
static void search_overflows(const Job *job, const Sharing *s, Wanted *first, Wanted *last) {
    Wanted *ends[] = {first, last}, *middle = first + (last - first) / 2;
    for (size_t i = 0; i < COUNT(ends); i++)
        if (!is_found(ends[i]->search))
            ends[i]->search = sample_search(job, &s->alone, job->query.ranks[ends[i]->asked]);
    if (first->search.low == last->search.low) {
        while (++first < last)
            first->search = last->search;
    } else if (middle > first) {
        search_overflows(job, s, first, middle);
        search_overflows(job, s, middle, last);
    }
}

// The host works on the pivots and the ranks while the device counts.
static void share_passes(const Job *job, Sharing *s) {
    const Query *query = &job->query;
    cl_uint size = s->taken.count, ranks = query->count;
    size_t groups = MIN(runs_of(job, job->length), 4 * job->device->units);
    launch(
        job, "take_sample", divide_up(size, 256),
        ARGS(ARG(job->values), ARG(job->length), ARG(s->sample), ARG(size), ARG(s->alone.tally)));
    clear_buffer(job, s->counts, sizeof s->totals);
    read_buffer(job, s->sample, bytes_of(job, size), s->taken.values);
    plan_cells(s);

    send(job, s->table, sizeof s->cells, s->cells);
    launch(job, "count_buckets", groups,
           ARGS(ARG(job->values), ARG(job->length), ARG(s->range), ARG(s->table), ARG(s->counts)));
    CHECK(clFlush(job->device->queue));
    choose_pivots(s);
    for (size_t i = 0; i < ranks; i++)
        s->ranks[i] = (Wanted){whole_list(job, query->ranks[i]), .asked = i};
    qsort(s->ranks, ranks, sizeof *s->ranks, by_rank);
    read_buffer(job, s->counts, sizeof s->totals, s->totals);
    place_ranks(s, ranks);

    clear_buffer(job, s->counts, sizeof s->totals);
    send(job, s->buckets, sizeof s->parts, s->parts);
    send(job, s->wanted, ranks * sizeof *s->ranks, s->ranks);
    launch(job, "gather", groups,
           ARGS(ARG(job->values), ARG(job->length), ARG(s->range), ARG(s->table), ARG(s->wanted),
                ARG(ranks), ARG(s->buckets), ARG(s->counts), ARG(s->kept)));
    launch(job, "finish", ranks,
           ARGS(ARG(s->kept), ARG(s->buckets), ARG(s->counts), ARG(s->wanted)));
    read_buffer(job, s->wanted, ranks * sizeof *s->ranks, s->ranks);

    for (const Wanted *wanted = s->ranks; query->trace && wanted < s->ranks + ranks; wanted++)
        fprintf(query->trace, "K = %u: bucket %u of %u values%s\n", query->ranks[wanted->asked] + 1,
                wanted->bucket, wanted->search.length,
                is_found(wanted->search) ? "" : ", which overflows");
    search_overflows(job, s, s->ranks, s->ranks + ranks - 1);
    for (const Wanted *wanted = s->ranks; wanted < s->ranks + ranks; wanted++)
        job->keys[wanted->asked] = found_key(wanted->search);
}

void buckets_host(Job *job) {
    build_for_tiles(job);
    size_t ranks = job->query.count, size = MIN(SAMPLE, job->length);
    size_t sift_groups = job->group == 1 ? runs_of(job, job->length) : tiles_of(job);
    Sharing *s = allocate(1, sizeof *s + ranks * sizeof *s->ranks);
    *s = (Sharing){sampling_buffers(job, sift_groups),
                   .taken = {job->list->type, size, allocate(size, 8)}};
    // A bucket holds about 1 / BUCKETS of the list. The pages that stay empty cost no memory.
    s->largest = MAX(job->length / BUCKETS * FULLEST, SAMPLE);
    s->room = MIN(MIN(job->length, MAX(job->length / 2, SAMPLE)), ranks * s->largest);
    s->sample = new_buffer(job, bytes_of(job, size));
    s->table = new_buffer(job, sizeof s->cells);
    s->counts = new_buffer(job, sizeof s->totals);
    s->buckets = new_buffer(job, sizeof s->parts);
    s->wanted = new_buffer(job, ranks * sizeof *s->ranks);
    s->kept = new_buffer(job, bytes_of(job, s->room));
    upload(job);
    while (job_again(job))
        share_passes(job, s);
    free(s->taken.values);
    free(s);
}
