#include "lines.h"

void transform_lines(Job *job, PingPong *data, Axis axis) {
    switch (job->plan->lines) {
    case SUM:
        sum_lines(job, data, axis);
        break;
    case FUSED:
        fused_lines(job, data, axis);
        break;
    case LOCAL:
    case SLICES:
        group_lines(job, data, axis);
        break;
    case VECTORS:
        vector_lines(job, data, axis);
        break;
    default:
        stage_lines(job, data, axis);
    }
}
