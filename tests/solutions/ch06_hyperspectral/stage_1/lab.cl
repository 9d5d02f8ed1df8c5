// Stage 1: a work-item for each pixel.
kernel void search(global const float *cube, uint pixels, global const float *library, uint spectra,
                   uint bands, global uint *best) {
    size_t p = get_global_id(0);
    if (p >= pixels)
        return;
    float most = -INFINITY;
    for (uint s = 0; s < spectra; s++) {
        float product = 0, square = 0;
        for (uint b = 0; b < bands; b++) {
            float value = library[s * bands + b];
            product += cube[p * bands + b] * value;
            square += value * value;
        }
        float score = product / sqrt(square);
        if (score > most) {
            most = score;
            best[p] = s;
        }
    }
}
