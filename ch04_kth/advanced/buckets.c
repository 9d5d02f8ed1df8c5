// The step `buckets`: two passes over the list serve all the ranks. kernels/kth_7_buckets.cl has
// the plan, and the same types and constants.
#include "advanced.h"

#include <stdlib.h>

enum { BUCKETS = 7000, CELLS = 1024 };
enum { SAMPLE = 16384, WEIGHT = 32 };
enum { FULLEST = 32 }; // times the mean. One work-group would be slow on a larger bucket

typedef struct {
    cl_ulong low, high;
    cl_ulong is_logarithmic;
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
    List taken;            // the sample, on the host
    size_t room, largest;  // values in `kept`, and in one bucket's part of it
    uint64_t keys[SAMPLE]; // of the sample
    uint32_t places[SAMPLE];
    bool matters[SAMPLE]; // its bucket is still to be searched
    Range range;
    cl_uint cells[CELLS], totals[BUCKETS];
    Bucket parts[BUCKETS];
    Wanted ranks[];
} Sharing;

static void send(const Job *job, cl_mem buffer, size_t bytes, const void *from) {
    CHECK(
        clEnqueueWriteBuffer(job->device->queue, buffer, CL_FALSE, 0, bytes, from, 0, NULL, NULL));
}

// As in the kernels.
static uint32_t place_of(const Range *range, uint64_t key) {
    if (!range->is_logarithmic) {
        key = MIN(MAX(key, range->low), range->high);
        return (key - range->low) << __builtin_clzll((range->high - range->low) | 1) >> 32;
    }
    float distance = (float)(key < range->low ? range->low - key : key - range->low);
    uint32_t bits;
    memcpy(&bits, &distance, sizeof bits);
    bits = 2 * (MAX(bits, 126u << 23) - (126u << 23));
    return key < range->low ? 0x80000000 - bits : 0x80000000 + bits;
}

static cl_uint bucket_of(const Sharing *s, uint32_t place) {
    cl_uint cell = s->cells[place >> 22];
    return (cell & 0xFFFF) + ((place >> 6 & 0xFFFF) * (cell >> 16) >> 16);
}

// Counts the sample in each cell, and returns the largest count. The part that does not matter
// counts a little, so that it does not crowd into a bucket of the other.
static cl_uint count_cells(Sharing *s, Range range) {
    cl_uint most = 0;
    s->range = range;
    memset(s->cells, 0, sizeof s->cells);
    for (size_t i = 0; i < s->taken.count; i++) {
        s->places[i] = place_of(&range, s->keys[i]);
        s->cells[s->places[i] >> 22] += s->matters[i] ? WEIGHT : 1;
    }
    for (size_t cell = 0; cell < CELLS; cell++)
        most = MAX(most, s->cells[cell]);
    return most;
}

static int by_key(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

// The cells are equal, unless outliers or a long tail would crowd the sample into few of those.
// Then they widen with their distance from its median. Each starts at the bucket that matches the
// share of the sample before it.
static void plan_cells(Sharing *s) {
    Range equal = {UINT64_MAX, 0};
    uint64_t few[128], total = 0;
    size_t count = 0, mattering = 0;
    for (size_t i = 0; i < s->taken.count; i++) {
        if (s->matters[i])
            equal = (Range){MIN(equal.low, s->keys[i]), MAX(equal.high, s->keys[i])};
        mattering += s->matters[i];
    }
    total = s->taken.count + (WEIGHT - 1) * mattering;
    cl_uint largest = count_cells(s, equal);
    if (largest > total / 3) {
        size_t stride = MAX(divide_up(mattering, COUNT(few)), 1);
        for (size_t i = 0, seen = 0; i < s->taken.count; i++)
            if (s->matters[i] && seen++ % stride == 0)
                few[count++] = s->keys[i];
        qsort(few, count, sizeof *few, by_key);
        if (count_cells(s, (Range){few[count / 2], 0, true}) >= largest)
            count_cells(s, equal);
    }
    uint64_t passed = 0;
    for (cl_uint cell = 0, first = 0; cell < CELLS; cell++) {
        passed += s->cells[cell];
        // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a list is never empty
        cl_uint next = passed * (BUCKETS - 1) / total;
        s->cells[cell] = first | (next - first) << 16;
        first = next;
    }
}

// Any key will do for a pivot, but one from the bucket's own sample is likely to be its commonest.
static void choose_pivots(Sharing *s) {
    memset(s->parts, 0, sizeof s->parts);
    for (size_t i = 0; i < s->taken.count; i++)
        s->parts[bucket_of(s, s->places[i])].pivot = s->keys[i];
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

// The first `ranks` of s->ranks are wanted. The host works on them and on the pivots while the
// device counts.
static void share_passes(const Job *job, Sharing *s, cl_uint ranks) {
    const Query *query = &job->query;
    size_t groups = MIN(runs_of(job, job->length), 4 * job->device->units);
    plan_cells(s);
    send(job, s->table, sizeof s->cells, s->cells);
    launch(job, "count_buckets", groups,
           ARGS(ARG(job->values), ARG(job->length), ARG(s->range), ARG(s->table), ARG(s->counts)));
    CHECK(clFlush(job->device->queue));
    choose_pivots(s);
    for (Wanted *wanted = s->ranks; wanted < s->ranks + ranks; wanted++)
        wanted->search = whole_list(job, query->ranks[wanted->asked]);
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
}

// Hands over the answers, and moves the ranks that are still open to the front. Returns their
// number.
static size_t take_answers(const Job *job, Sharing *s, size_t ranks) {
    bool is_open[BUCKETS] = {false};
    size_t open = 0;
    for (const Wanted *wanted = s->ranks; wanted < s->ranks + ranks; wanted++) {
        if (job->query.trace)
            fprintf(job->query.trace, "K = %u: bucket %u of %u values%s\n",
                    job->query.ranks[wanted->asked] + 1, wanted->bucket, wanted->search.length,
                    is_found(wanted->search) ? "" : ", which overflows");
        job->keys[wanted->asked] = wanted->search.low;
        if (!is_found(wanted->search)) {
            is_open[wanted->bucket % BUCKETS] = true;
            s->ranks[open++] = *wanted;
        }
    }
    for (size_t i = 0; open > 0 && i < s->taken.count; i++)
        s->matters[i] = is_open[bucket_of(s, s->places[i])];
    return open;
}

// While many ranks are open, they get another round, with buckets made for them.
static void find_ranks(const Job *job, Sharing *s) {
    cl_uint size = s->taken.count;
    launch(
        job, "take_sample", divide_up(size, 256),
        ARGS(ARG(job->values), ARG(job->length), ARG(s->sample), ARG(size), ARG(s->alone.tally)));
    clear_buffer(job, s->counts, sizeof s->totals);
    read_buffer(job, s->sample, bytes_of(job, size), s->taken.values);
    for (size_t i = 0; i < size; i++)
        s->keys[i] = key_at(&s->taken, i), s->matters[i] = true;
    size_t open = job->query.count;
    for (size_t i = 0; i < open; i++)
        s->ranks[i].asked = i;
    for (int fruitless = 0; fruitless < 2; clear_buffer(job, s->counts, sizeof s->totals)) {
        size_t before = open;
        share_passes(job, s, open);
        open = take_answers(job, s, open);
        fruitless = before - open <= 5 ? fruitless + 1 : 0;
        if (open <= 5 || !memchr(s->matters, true, size))
            break;
    }
    if (open > 0)
        search_overflows(job, s, s->ranks, s->ranks + open - 1);
    for (const Wanted *wanted = s->ranks; wanted < s->ranks + open; wanted++)
        job->keys[wanted->asked] = found_key(wanted->search);
}

void buckets_host(Job *job) {
    size_t ranks = job->query.count, size = MIN(SAMPLE, job->length);
    Sharing *s = allocate(1, sizeof *s + ranks * sizeof *s->ranks);
    *s = (Sharing){either_sampling(job), .taken = {job->list->type, size, allocate(size, 8)}};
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
        find_ranks(job, s);
    free(s->taken.values);
    free(s);
}
