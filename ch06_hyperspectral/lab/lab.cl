// Your kernels. Their number, names, arguments and launch shapes are for you to choose.

kernel void classify(global const float *cube, uint pixels, global const float *library,
                     uint spectra, uint bands, global uint *best) {
    // TODO: start with one work-item for each pixel.
}
