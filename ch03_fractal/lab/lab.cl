// Your kernels. Their number, names, arguments and launch shapes are for you to choose.

kernel void sum(global const uchar *in, uint width, uint height, uint threshold,
                global ulong *partial) {
    // TODO: start with one work-item for each row.
}
