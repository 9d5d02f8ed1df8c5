// The floor on a CPU: a plain copy of the image, shared among all cores.
#include "peer.h"

#include <omp.h>
#include <string.h>

static void copy(const Task *task) {
    long rows = task->height, width = task->width, parts = omp_get_max_threads();
    while (task->again()) {
#pragma omp parallel for
        for (long part = 0; part < parts; part++) {
            long first = rows * part / parts * width, end = rows * (part + 1) / parts * width;
            memcpy((uint8_t *)task->out + first, task->in + first, end - first);
        }
    }
}

const Peer peers[] = {{"a copy (memcpy on all cores)", "copy", 0, copy}, {0}};
