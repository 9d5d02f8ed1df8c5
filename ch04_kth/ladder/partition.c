// The step `partition`: each round splits what is left of the list, on all the work-items.
#include "ladder.h"

static void trace_split(FILE *out, int round, Type type, Search before, Search after) {
    int part = after.high < after.pivot ? 1 : after.low > after.pivot ? 3 : 2;
    fprintf(out, "round %d: N = %u, K = %u\n  pivot m = %s\n  K falls in s%d, ", round,
            before.length, before.rank + 1, key_text(type, after.pivot).chars, part);
    if (is_found(after))
        fprintf(out, "%s %s\n", part == 2 ? "so the answer is" : "which can only hold",
                key_text(type, after.low).chars);
    else
        fprintf(out, "which becomes V\n");
}

// The values that are left go back and forth between the two lists.
static uint64_t split_in_rounds(const Job *job, const cl_mem lists[2], cl_mem of_items,
                                cl_mem of_groups, Search search) {
    write_buffer(job, job->search, sizeof search, &search);
    for (int round = 1; !is_found(search); round++) {
        cl_mem from = round == 1 ? job->values : lists[round % 2], to = lists[!(round % 2)];
        Search before = search;
        cl_uint groups = runs_of(job, before.length);
        launch(job, "pick_pivot", ONE_ITEM, ARGS(ARG(from), ARG(job->search)));
        launch(job, "count_parts", groups,
               ARGS(ARG(from), ARG(of_items), ARG(of_groups), ARG(job->search)));
        launch(job, "scan_groups", 1, ARGS(ARG(of_groups), ARG(groups), ARG(job->search)));
        launch(job, "keep_part", groups,
               ARGS(ARG(from), ARG(before.length), ARG(to), ARG(of_items), ARG(of_groups),
                    ARG(job->search)));
        search = read_search(job);
        require_progress(is_found(search), before.length, search.length);
        if (job->query.trace)
            trace_split(job->query.trace, round, job->list->type, before, search);
    }
    return search.low;
}

void partition_host(Job *job) {
    build_for_keys(job, "");
    size_t bytes = bytes_of(job, job->length), groups = runs_of(job, job->length);
    cl_mem lists[] = {new_buffer(job, bytes), new_buffer(job, bytes)};
    cl_mem of_items = new_buffer(job, groups * job->group * sizeof(cl_uint2));
    cl_mem of_groups = new_buffer(job, groups * sizeof(cl_uint2));
    upload(job);
    while (job_again(job))
        for (size_t i = 0; i < job->query.count; i++)
            job->keys[i] = split_in_rounds(job, lists, of_items, of_groups,
                                           whole_list(job, job->query.ranks[i]));
}
