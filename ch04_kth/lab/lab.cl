// Your kernels. Their number, names, arguments and launch shapes are for you to choose.

kernel void flag(global const int *values, uint count, int low, int high, global uint *flags) {
    // TODO: this is the first of several kernels.
}
