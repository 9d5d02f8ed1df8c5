// The step `partition`: each round splits what is left of the list, on all the work-items.
#include "methods.h"
#include "trace.h"

Partition partition_buffers(Job *job) {
    Partition p;
    for (int i = 0; i < 2; i++)
        p.lists[i] = new_buffer(job, bytes_of(job, job->length));
    size_t groups = runs_of(job, job->length);
    p.of_items = new_buffer(job, groups * job->group * sizeof(cl_uint2));
    p.of_groups = new_buffer(job, groups * sizeof(cl_uint2));
    return p;
}

Search partition_search(const Job *job, const Partition *p, cl_uint rank) {
    Search search = begin_search(job, rank);
    for (int round = 1; !is_found(search); round++) {
        cl_mem from = round == 1 ? job->values : p->lists[round % 2];
        cl_mem to = p->lists[!(round % 2)];
        Search before = search;
        cl_uint groups = runs_of(job, before.length);
        launch(job, "pick_pivot", ONE_ITEM, ARGS(ARG(from), ARG(to), ARG(job->search)));
        launch(job, "count_parts", groups,
               ARGS(ARG(from), ARG(p->of_items), ARG(p->of_groups), ARG(job->search)));
        launch(job, "scan_groups", 1, ARGS(ARG(p->of_groups), ARG(groups), ARG(job->search)));
        launch(job, "keep_part", groups,
               ARGS(ARG(from), ARG(before.length), ARG(to), ARG(p->of_items), ARG(p->of_groups),
                    ARG(job->search)));
        search = read_search(job);
        require_progress(before, search);
        if (job->trace)
            trace_split(job->trace, round, job->list->type, before, search);
    }
    return search;
}
