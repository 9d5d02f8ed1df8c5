// Your kernels. Their number, names, arguments and launch shapes are for you to choose.

kernel void count(global const uchar *a, global const uchar *b, uint length, global uint *counts) {
    // TODO: start with one work-item and one atomic_inc() for each place.
}
