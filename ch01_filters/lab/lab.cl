// Your kernels. Their number, names, arguments and launch shapes are for you to choose.

kernel void convolve(global const uchar *in, global const int *weights, global uchar *out,
                     int width, int height) {
    // TODO: start with one work-item for each pixel.
}
