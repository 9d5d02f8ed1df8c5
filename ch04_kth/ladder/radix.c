// The step `radix`: each pass settles the next digit of the answer's key.
#include "ladder.h"

#include <inttypes.h>

cl_mem radix_counts(Job *job) {
    cl_mem counts = new_buffer(job, sizeof(cl_uint) << DIGIT_BITS);
    clear_buffer(job, counts, sizeof(cl_uint) << DIGIT_BITS);
    return counts;
}

static void trace_digit(FILE *out, int pass, Type type, Search after) {
    int digits = 2 * (int)type_size(type);
    fprintf(out, "pass %d: K = %u among the keys %0*" PRIx64 " to %0*" PRIx64 "\n", pass,
            after.rank + 1, digits, after.low, digits, after.high);
}

void radix_passes(const Job *job, cl_mem counts, cl_mem list, size_t length) {
    int passes = (int)divide_up(8 * bytes_of(job, 1), DIGIT_BITS);
    for (int pass = 1; pass <= passes; pass++) {
        launch(job, "count_digits", runs_of(job, length),
               ARGS(ARG(list), ARG(counts), ARG(job->search)));
        launch(job, "choose_digit", 1, ARGS(ARG(counts), ARG(job->search)));
        if (job->query.trace && list == job->values)
            trace_digit(job->query.trace, pass, job->list->type, read_search(job));
    }
}

Search radix_search(const Job *job, cl_mem counts, cl_uint rank) {
    Search search = whole_list(job, rank);
    write_buffer(job, job->search, sizeof search, &search);
    radix_passes(job, counts, job->values, job->length);
    return read_search(job);
}

void radix_host(Job *job) {
    build_for_keys(job, OPTION(DIGIT_BITS));
    cl_mem counts = radix_counts(job);
    upload(job);
    while (job_again(job))
        for (size_t i = 0; i < job->query.count; i++)
            job->keys[i] = found_key(radix_search(job, counts, job->query.ranks[i]));
}
