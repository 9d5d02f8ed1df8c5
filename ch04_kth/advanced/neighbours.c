// The step `neighbours`: a rank that follows the one before shares its search.
#include "advanced.h"

#include <stdlib.h>

// `next` is a buffer of 1 + `groups` searches, and `known` has room for a copy. Returns how many of
// the two keys are found.
static size_t search_both(const Job *job, const Sampling *s, cl_mem next, size_t groups,
                          Search *known, cl_uint rank, uint64_t keys[2]) {
    if (job->length <= SHORT_LIST) { // a work-group for each
        cl_int2 ranks = {{(cl_int)rank, (cl_int)rank + 1}};
        launch(job, "find_bounds", 2,
               ARGS(ARG(job->values), ARG(job->length), ARG(ranks), ARG(next)));
        read_buffer(job, next, 2 * sizeof *known, known);
        keys[0] = found_key(known[0]), keys[1] = found_key(known[1]);
        return 2;
    }
    sift_and_search(job, s, rank);
    launch(job, "next_key", groups,
           ARGS(ARG(s->kept), ARG(s->room), ARG(s->bounds), ARG(s->tally), ARG(job->search),
                ARG(next)));
    read_buffer(job, next, (1 + groups) * sizeof *known, known);
    if (!is_found(*known))
        return 0;
    uint64_t at_most = 0, above = 0, least = UINT64_MAX;
    for (const Search *group = known + 1; group <= known + groups; group++) {
        at_most += group->rank, above += group->length;
        least = MIN(least, group->low);
    }
    keys[0] = known->low, keys[1] = rank + 1 < at_most ? known->low : least;
    return rank + 1 < at_most || above > 0 ? 2 : 1;
}

void neighbours_host(Job *job) {
    Sampling s = either_sampling(job);
    size_t groups = runs_of(job, s.room / 2 + 1);
    cl_mem next = new_buffer(job, (1 + groups) * sizeof(Search));
    Search *known = allocate(1 + groups, sizeof *known);
    const Query *query = &job->query;
    upload(job);
    while (job_again(job)) {
        for (size_t i = 0, found; i < query->count; i += MAX(found, 1)) {
            bool is_pair = i + 1 < query->count && query->ranks[i + 1] == query->ranks[i] + 1;
            found = is_pair
                        ? search_both(job, &s, next, groups, known, query->ranks[i], job->keys + i)
                        : 0;
            if (found == 0)
                job->keys[i] = found_key(sample_search(job, &s, query->ranks[i]));
            if (found == 2 && query->trace)
                fprintf(query->trace, "K = %u shares the search of K = %u\n", query->ranks[i] + 2,
                        query->ranks[i] + 1);
        }
    }
    free(known);
}
