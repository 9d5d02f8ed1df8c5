// Stage 1: a work-item and a global atomic for each place.
kernel void count(global const uchar *a, global const uchar *b, uint length, global uint *counts) {
    size_t i = get_global_id(0);
    if (i < length)
        atomic_inc(&counts[a[i] / 4 * 64 + b[i] / 4]);
}
