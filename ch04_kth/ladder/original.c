// The step `original`: the rounds of ../host.c, for any type of list and with --trace.
#include "ladder.h"
#include "trace.h"

#include <math.h>
#include <stdlib.h>

// Returns the answer's key.
static uint64_t take_turns(const Job *job, const Rounds *r, Flags state) {
    FILE *trace = job->query.trace;
    write_buffer(job, r->flags, sizeof state, &state);
    for (int round = 1; !state.found; round++) {
        launch(job, "Kelem", divide_up(r->Q, job->group),
               ARGS(ARG(r->V), ARG(r->sorted), ARG(r->M), ARG(r->Q), ARG(r->flags)));
        List v = trace ? trace_chunks(job, r, round, state) : (List){0};
        launch(job, "Median", ONE_ITEM, ARGS(ARG(r->V), ARG(r->M), ARG(r->Q), ARG(r->flags)));
        if (trace || round % 4 == 0) { // a read makes the host wait for the device
            Flags before = state;
            read_buffer(job, r->flags, sizeof state, &state);
            require_progress(state.found, before.N, state.N);
            if (trace)
                trace_parts(job, &v, before, state);
        }
        free(v.values);
    }
    return state.m + sign_bit(job->list->type);
}

void original_host(Job *job) {
    Type type = type_size(job->list->type) == 4 ? I32 : I64;
    job->program = program_build(job->run, "-DVALUE=%s", type == I32 ? "int" : "long");
    do
        job->group = group_width(job->run, job->group);
    while (!program_allows(job->program, job->group));

    size_t bytes = bytes_of(job, job->length);
    cl_uint Q = MIN(job->query.units ? job->query.units : ceil(sqrt(job->length)), job->length);
    Rounds r = {Q, .V = new_buffer(job, bytes), .sorted = new_buffer(job, bytes),
                .M = new_buffer(job, bytes_of(job, Q)), .flags = new_buffer(job, sizeof(Flags))};
    job->values = new_buffer(job, bytes);

    run_phase(job->run, UPLOAD);
    List integers = as_integers(job->list, type);
    write_buffer(job, job->values, bytes, integers.values);
    free(integers.values);

    while (job_again(job)) {
        for (size_t i = 0; i < job->query.count; i++) { // each K uses up a copy of the list
            CHECK(clEnqueueCopyBuffer(job->device->queue, job->values, r.V, 0, 0, bytes, 0, NULL,
                                      NULL));
            job->keys[i] = take_turns(job, &r, (Flags){0, job->length, job->query.ranks[i] + 1});
        }
    }
}
