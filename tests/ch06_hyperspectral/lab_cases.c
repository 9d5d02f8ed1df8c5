// The problems of chapter 6's lab.
#include "lab.h"
#include "problem.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

const char lab_function[] = "classify";

size_t lab_call(Function *host, const Problem *problem, void *result) {
    const Grid *cube = &problem->inputs[0], *library = &problem->inputs[1];
    if (host)
        ((__typeof__(classify) *)host)(device, cube->values, cube->height, library->values,
                                       library->height, cube->width, result);
    else
        classify_reference(cube->values, cube->height, library->values, library->height,
                           cube->width, result);
    return cube->height;
}

static const float *row(const Grid *grid, size_t i) {
    return (const float *)grid->values + i * grid->width;
}

// NaN for a pixel of zeros.
static double cosine(const float *a, const float *b, size_t bands) {
    double ab = 0, aa = 0, bb = 0;
    for (size_t i = 0; i < bands; i++) {
        ab += (double)a[i] * b[i];
        aa += (double)a[i] * a[i];
        bb += (double)b[i] * b[i];
    }
    return ab / sqrt(aa * bb);
}

static bool is_near_enough(const Problem *problem, const void *expected, const void *found,
                           size_t i) {
    const Grid *library = &problem->inputs[1];
    const float *pixel = row(&problem->inputs[0], i);
    size_t best = ((const uint32_t *)expected)[i], chosen = ((const uint32_t *)found)[i],
           bands = library->width;
    if (chosen >= library->height)
        return false;
    for (size_t s = 0; s < chosen; s++)
        if (memcmp((const void *)row(library, s), (const void *)row(library, chosen),
                   bands * sizeof(float)) == 0)
            return false;
    return cosine(pixel, row(library, chosen), bands) >=
           cosine(pixel, row(library, best), bands) - TOLERANCE;
}

static Problem problem_of(float *cube, size_t pixels, float *library, size_t spectra,
                          size_t bands) {
    return (Problem){
        {{"pixels", CELL_F32, cube, bands, pixels}, {"library", CELL_F32, library, bands, spectra}},
        {"best", CELL_U32, NULL, pixels, 1},
        .allows = is_near_enough};
}

// Each spectrum has its own brightness, so the largest dot product is seldom the smallest angle.
static float *random_spectra(size_t count, size_t bands, double sign, uint64_t seed) {
    float *values = allocate(count * bands, sizeof *values);
    for (size_t i = 0; i < count; i++) {
        double brightness = sign * (1 + 99 * random_unit(&seed));
        for (size_t b = 0; b < bands; b++)
            values[i * bands + b] = (float)(brightness * (0.01 + random_unit(&seed)));
    }
    return values;
}

static Problem random_problem(size_t pixels, size_t spectra, size_t bands, double sign) {
    return problem_of(random_spectra(pixels, bands, sign, 1), pixels,
                      random_spectra(spectra, bands, 1, 2), spectra, bands);
}

static void try_random(size_t pixels, size_t spectra, size_t bands) {
    try_problem(random_problem(pixels, spectra, bands, 1), "%zu pixels, %zu spectra, %zu bands",
                pixels, spectra, bands);
}

// The library repeats itself after `period` spectra, and every fifth pixel is zero.
static void try_ties(size_t period) {
    enum { PIXELS = 200, SPECTRA = 300, BANDS = 9 };
    float *cube = random_spectra(PIXELS, BANDS, 1, 1),
          *library = random_spectra(SPECTRA, BANDS, 1, 2);
    for (size_t i = period * BANDS; i < (size_t)SPECTRA * BANDS; i++)
        library[i] = library[i - period * BANDS];
    for (size_t p = 0; p < PIXELS; p += 5)
        memset(cube + p * BANDS, 0, BANDS * sizeof *cube);
    try_problem(problem_of(cube, PIXELS, library, SPECTRA, BANDS),
                "pixels of zeros, and a library that repeats after %zu spectra", period);
}

void lab_cases(void) {
    static const size_t sizes[][3] = {
        {1, 1, 1},      {1, 70, 3},     {70, 1, 3},     {9, 5, 1},      {64, 64, 16},
        {128, 128, 32}, {129, 131, 17}, {257, 33, 255}, {33, 257, 256}, {5003, 301, 50}};
    static const float cube[] = {4, 1, 2, 3, 0, 0, -1, 2}, library[] = {10, 0, 1, 1, 0, 2};
    Problem example =
        problem_of(copy_of(cube, sizeof cube), 4, copy_of(library, sizeof library), 3, 2);
    example.result.values = (uint32_t[]){0, 1, 0, 2};
    try_problem(example, "the worked example");
    try_random(21, 35, 19);
    if (small)
        return;
    for (size_t i = 0; i < COUNT(sizes); i++)
        try_random(sizes[i][0], sizes[i][1], sizes[i][2]);
    try_problem(random_problem(50, 37, 8, -1), "every cosine is negative");
    try_ties(7);
    try_ties(129);
}

Problem lab_timed(bool on_cpu, char name[128]) {
    size_t pixels = on_cpu ? 10000 : 100000;
    snprintf(name, 128, "%zu pixels, 500 spectra, 120 bands", pixels);
    return random_problem(pixels, 500, 120, 1);
}

void lab_modelled(void) {
    for (Scaling pixels = {8, 2, 100000, 500 / 128.0}; grow(&pixels);
         pixels.result_bytes = last_result_bytes)
        try_random(pixels.size, 128, 120);
}
