#include "inputs.h"

#include <math.h>
#include <stdlib.h>

uint64_t random_bits(uint64_t *state) {
    uint64_t z = *state += 0x9E3779B97F4A7C15u;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9u;
    z = (z ^ z >> 27) * 0x94D049BB133111EBu;
    return z ^ z >> 31;
}

double random_unit(uint64_t *state) {
    return (double)(random_bits(state) >> 11) * 0x1p-53;
}

Image constant_image(uint32_t width, uint32_t height, uint32_t maxval, uint32_t value) {
    Image image = image_new(width, height, maxval);
    for (size_t i = 0; i < image_count(&image); i++)
        image_set(&image, i, value);
    return image;
}

Image random_image(uint32_t width, uint32_t height, uint32_t maxval, uint64_t seed) {
    Image image = image_new(width, height, maxval);
    for (size_t i = 0; i < image_count(&image); i++)
        image_set(&image, i, (random_bits(&seed) >> 32) * (maxval + 1) >> 32);
    return image;
}

Image image_of(uint32_t width, uint32_t height, uint32_t maxval, const uint32_t *values) {
    Image image = image_new(width, height, maxval);
    for (size_t i = 0; i < image_count(&image); i++)
        image_set(&image, i, values[i]);
    return image;
}

// From 0 to 1, at (u, v) in a picture of width 1.
static double scene_light(double u, double v) {
    static const double spheres[][3] = {{0.30, 0.48, 0.17}, {0.62, 0.42, 0.11}, {0.82, 0.37, 0.06}};
    for (size_t i = 0; i < COUNT(spheres); i++) {
        double x = (u - spheres[i][0]) / spheres[i][2], y = (v - spheres[i][1]) / spheres[i][2];
        if (x * x + y * y < 1)
            return fmax(0.05, 0.7 * sqrt(1 - x * x - y * y) - 0.45 * x - 0.5 * y);
    }
    if (v < 0.3)
        return 0.6 + v;
    double depth = 1 / (v - 0.22);
    return fmod(fabs(floor(2 * depth) + floor(2 * (u - 0.5) * depth)), 2) > 0.5 ? 0.7 : 0.3;
}

Image scene_image(uint32_t width, uint32_t height, uint32_t maxval) {
    Image image = image_new(width, height, maxval);
    uint64_t seed = 1;
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++) {
            double light = scene_light((double)x / width, 0.75 * (double)y / height);
            double grey = 0.3 + 0.35 * light + 0.02 * random_unit(&seed);
            image_set(&image, y * width + x, (uint32_t)(grey * maxval));
        }
    }
    return image;
}

Image sierpinski_triangle(uint32_t side) {
    Image image = image_new(side, side, 255);
    for (size_t y = 0; y < side; y++)
        for (size_t x = 0; x < side; x++)
            image_set(&image, y * side + x, x & ~y ? 0 : 255);
    return image;
}

// A pixel is in a hole if x and y have a 1 at the same place, when written in base 3.
Image sierpinski_carpet(uint32_t width, uint32_t height) {
    size_t side = MAX(width, height);
    uint32_t *ones = allocate(side, sizeof *ones); // a bit for each such place
    for (size_t i = 0; i < side; i++)
        ones[i] = i ? ones[i / 3] << 1 | (i % 3 == 1) : 0;
    Image image = image_new(width, height, 255);
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < width; x++)
            image_set(&image, y * width + x, ones[x] & ones[y] ? 0 : 255);
    free(ones);
    return image;
}

enum { MATERIALS = 5 };

// How much of each material is at (u, v) of the unit square. The shares add up to 1.
static void scene_shares(double u, double v, double shares[MATERIALS]) {
    static const double fields[][2] = {{0.2, 0.25}, {0.75, 0.2}, {0.3, 0.8}, {0.8, 0.7}};
    double spot = hypot(fmod(u, 0.25) - 0.125, fmod(v, 0.5) - 0.25), total = 0;
    shares[MATERIALS - 1] = exp(-spot * spot * 3000);
    for (int m = 0; m < MATERIALS - 1; m++) {
        double distance = hypot(u + 0.04 * sin(15 * v) - fields[m][0], v - fields[m][1]);
        total += shares[m] = exp(-40 * distance);
    }
    for (int m = 0; m < MATERIALS - 1; m++)
        shares[m] *= (1 - shares[MATERIALS - 1]) / total;
}

float *scene_cube(uint32_t lines, uint32_t samples, uint32_t bands) {
    float *cube = allocate((size_t)lines * samples * bands, sizeof *cube), *next = cube;
    uint64_t seed = 1;
    for (uint32_t y = 0; y < lines; y++) {
        for (uint32_t x = 0; x < samples; x++) {
            double shares[MATERIALS];
            scene_shares((x + 0.5) / samples, (y + 0.5) / lines, shares);
            for (uint32_t b = 0; b < bands; b++) {
                double value = 0.1 + 0.01 * random_unit(&seed);
                for (int m = 0; m < MATERIALS; m++) { // each material has one broad peak
                    double off = 5 * (b + 0.5) / bands - m - 0.5;
                    value += shares[m] * 0.8 / (1 + off * off);
                }
                *next++ = (float)value;
            }
        }
    }
    return cube;
}
