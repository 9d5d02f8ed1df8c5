// The floor on a CPU: a plain copy of the input, shared among all cores.
#include "peer.h"

#include <omp.h>
#include <string.h>

static void copy(const Task *task) {
    long bytes = (long)task->width * task->height, parts = omp_get_max_threads();
    while (task->again()) {
#pragma omp parallel for
        for (long part = 0; part < parts; part++) {
            long first = bytes * part / parts, end = bytes * (part + 1) / parts;
            memcpy((uint8_t *)task->out + first, task->in + first, end - first);
        }
    }
}

const Peer peers[] = {{"a copy (memcpy on all cores)", "copy", 0, copy}, {0}};
