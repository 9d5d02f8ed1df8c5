// The slides' design ("Aflarea celui de-al k-lea element dintr-un vector"), which is --variant
// original. The list is uploaded once. Then the kernels Kelem and Median take turns, without
// recursion, and the host looks at the flags only now and then. The buffers have the slides' names.
#include "kth.h"
#include "program.h"
#include "trace.h"

#include <math.h>
#include <stdlib.h>

// kernels/include/keys.h explains the macros.
Program *build_for(Run *run, Type type, size_t *group) {
    Program *program;
    do {
        *group = group_width(run, *group);
        program = program_build(run,
                                "-DKEY_BITS=%zu -DIS_SIGNED=%d -DIS_FLOAT=%d -DGROUP=%zu "
                                "-DDIGIT_BITS=%d -DITEM_BYTES=%d",
                                8 * type_size(type), type != U32, type == F32 || type == F64,
                                *group, DIGIT_BITS, ITEM_BYTES);
    } while (!program_allows(program, *group));
    return program;
}

static cl_mem new_buffer(const Device *device, size_t bytes) {
    device_require(device, bytes);
    cl_int status;
    cl_mem buffer = clCreateBuffer(device->context, CL_MEM_READ_WRITE, bytes, NULL, &status);
    CHECK_STATUS(clCreateBuffer, status);
    return buffer;
}

// Only --trace needs to see the lists.
static List read_list(cl_command_queue queue, cl_mem buffer, Type type, size_t count) {
    List list = {type, count, allocate(count, type_size(type))};
    CHECK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, count * type_size(type), list.values, 0,
                              NULL, NULL));
    return list;
}

// A wrong kernel must not keep the host in its loop for ever.
void require_progress(Search before, Search after) {
    if (!is_found(after) && (after.length == 0 || after.length >= before.length))
        fail("the kernels neither found the element nor shortened the list");
}

// The two kernels with their arguments set, and the buffers that the rounds change.
typedef struct {
    cl_command_queue queue;
    cl_kernel Kelem, Median;
    size_t group;
    cl_uint Q;
    cl_mem V, M, flags;
} Rounds;

// Returns the answer's key. Once that is found, both kernels do nothing, so the rounds that the
// host has queued in vain do no harm.
static uint64_t take_turns(const Rounds *r, Search search, Type type, FILE *trace) {
    CHECK(clEnqueueWriteBuffer(r->queue, r->flags, CL_TRUE, 0, sizeof search, &search, 0, NULL,
                               NULL));
    size_t chunks = round_up(r->Q, r->group), one = 1;
    for (int round = 1; !is_found(search); round++) {
        // In parallel, from V to M: a work-item finds the median of each chunk.
        CHECK(clEnqueueNDRangeKernel(r->queue, r->Kelem, 1, NULL, &chunks, &r->group, 0, NULL,
                                     profile_event(r->Kelem)));
        List v = trace ? read_list(r->queue, r->V, type, search.length) : (List){0};
        List m = trace ? read_list(r->queue, r->M, type, MIN(r->Q, search.length)) : (List){0};

        // On one work-item, from M to the new V and the flags: split V, and keep one part.
        CHECK(clEnqueueNDRangeKernel(r->queue, r->Median, 1, NULL, &one, &one, 0, NULL,
                                     profile_event(r->Median)));

        if (trace || round % 4 == 0) { // a read makes the host wait for the device
            Search before = search;
            CHECK(clEnqueueReadBuffer(r->queue, r->flags, CL_TRUE, 0, sizeof search, &search, 0,
                                      NULL, NULL));
            require_progress(before, search);
            if (trace)
                trace_medians(trace, round, &v, &m, before, search);
        }
        free(v.values);
        free(m.values);
    }
    return search.low;
}

void select_original(Run *run, const List *list, const Query *query, uint64_t *keys) {
    const Device *device = run->device;
    size_t size = type_size(list->type), bytes = list->count * size;
    cl_uint Q = query->units ? query->units : (cl_uint)ceil(sqrt((double)list->count));
    Rounds r = {device->queue, .group = device->is_cpu ? 1 : 32, .Q = MIN(Q, list->count)};

    run_phase(run, SETUP);
    Program *program = build_for(run, list->type, &r.group);
    cl_mem values = new_buffer(device, bytes);
    cl_mem sorted = new_buffer(device, bytes); // where Kelem sorts the chunks
    r.V = new_buffer(device, bytes);
    r.M = new_buffer(device, r.Q * size);
    r.flags = new_buffer(device, sizeof(Search));

    // A kernel keeps its arguments, so they are set once for all the rounds.
    r.Kelem = program_kernel(program, "Kelem");
    CHECK(clSetKernelArg(r.Kelem, 0, sizeof(cl_mem), &r.V));
    CHECK(clSetKernelArg(r.Kelem, 1, sizeof(cl_mem), &sorted));
    CHECK(clSetKernelArg(r.Kelem, 2, sizeof(cl_mem), &r.M));
    CHECK(clSetKernelArg(r.Kelem, 3, sizeof(cl_uint), &r.Q));
    CHECK(clSetKernelArg(r.Kelem, 4, sizeof(cl_mem), &r.flags));
    r.Median = program_kernel(program, "Median");
    CHECK(clSetKernelArg(r.Median, 0, sizeof(cl_mem), &r.V));
    CHECK(clSetKernelArg(r.Median, 1, sizeof(cl_mem), &r.M));
    CHECK(clSetKernelArg(r.Median, 2, sizeof(cl_uint), &r.Q));
    CHECK(clSetKernelArg(r.Median, 3, sizeof(cl_mem), &r.flags));

    run_phase(run, UPLOAD);
    CHECK(clEnqueueWriteBuffer(r.queue, values, CL_TRUE, 0, bytes, list->values, 0, NULL, NULL));

    // The rounds use up V, so each K starts with a fresh copy. --repeat traces only its first run.
    for (FILE *trace = query->trace; run_again(run); trace = NULL) {
        for (size_t i = 0; i < query->count; i++) {
            CHECK(clEnqueueCopyBuffer(r.queue, values, r.V, 0, 0, bytes, 0, NULL, NULL));
            keys[i] = take_turns(&r, whole_list(list, query->ranks[i]), list->type, trace);
        }
    }

    CHECK(clReleaseMemObject(values));
    CHECK(clReleaseMemObject(sorted));
    CHECK(clReleaseMemObject(r.V));
    CHECK(clReleaseMemObject(r.M));
    CHECK(clReleaseMemObject(r.flags));
}
