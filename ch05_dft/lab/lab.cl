// Your kernels. Their number, names, arguments and launch shapes are for you to choose.

kernel void stage(global int *data, uint butterflies, uint span) {
    // TODO: start with one work-item for each butterfly.
}
