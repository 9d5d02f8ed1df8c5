// Stage 1: a launch for each stage, and a work-item for each butterfly.
kernel void transform(global int *data, uint butterflies, uint span) {
    uint k = get_global_id(0), i = 2 * k - (k & (span - 1));
    if (k >= butterflies)
        return;
    int a = data[i], b = data[i + span];
    data[i] = a + b;
    data[i + span] = a - b;
}
