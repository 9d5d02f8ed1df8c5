// The three methods in plain C. Each works out the scores of one contest after another, and hands
// them to a judge. The judge of the reference is vote(), at the end.
#include "hyperspectral.h"

#include "kernels/random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PLACES = MAX_WINDOW * MAX_WINDOW };

static double dot(const float *spectrum, const float *vector, size_t bands) {
    double sum = 0;
    for (size_t b = 0; b < bands; b++)
        sum += (double)spectrum[b] * vector[b];
    return sum;
}

// Box and Muller's method makes a Gaussian number from two uniform ones.
float skewer_component(uint32_t seed, uint32_t skewer, uint32_t band) {
    uint32_t of_skewer = iteration_key(seed, skewer);
    double u = component(window_key(seed, 0), of_skewer, band);
    double v = component(window_key(seed, 1), of_skewer, band);
    return (float)(sqrt(-2 * log(fabs(u))) * cos(M_PI * v));
}

void ppi_contests(const Cube *cube, const float *values, const Settings *settings, Judge *judge,
                  void *context) {
    size_t bands = cube->bands, count = 0;
    float *skewer = allocate(bands, sizeof *skewer);
    uint32_t *pixels = allocate(cube_pixels(cube), sizeof *pixels);
    double *scores = allocate(cube_pixels(cube), sizeof *scores);
    for (size_t pixel = 0; pixel < cube_pixels(cube); pixel++)
        if (!isnan(values[pixel * bands]))
            pixels[count++] = pixel;

    for (uint32_t s = 0; s < settings->iterations && count > 0; s++) {
        for (size_t b = 0; b < bands; b++)
            skewer[b] = skewer_component(settings->seed, s, b);
        for (size_t i = 0; i < count; i++)
            scores[i] = dot(values + pixels[i] * bands, skewer, bands);
        judge(&(Contest){count, pixels, scores, true}, context);
        progress(s + 1, settings->iterations);
    }
    free(skewer);
    free(pixels);
    free(scores);
}

// Lists the valid pixels of the window round `centre`, and returns how many there are.
static size_t list_window(const Cube *cube, const float *values, uint32_t window, size_t centre,
                          uint32_t *pixels) {
    int64_t line = (int64_t)centre / cube->samples, sample = (int64_t)centre % cube->samples;
    int64_t reach = window / 2;
    size_t count = 0;
    for (int64_t y = MAX(line - reach, 0); y <= MIN(line + reach, cube->lines - 1); y++)
        for (int64_t x = MAX(sample - reach, 0); x <= MIN(sample + reach, cube->samples - 1); x++)
            if (!isnan(values[(y * cube->samples + x) * cube->bands]))
                pixels[count++] = y * cube->samples + x;
    return count;
}

void kppi_contests(const Cube *cube, const float *values, const Settings *settings, Judge *judge,
                   void *context) {
    size_t bands = cube->bands;
    float *vector = allocate(bands, sizeof *vector);
    for (size_t centre = 0; centre < cube_pixels(cube); centre++) {
        uint32_t pixels[MAX_PLACES], of_window = window_key(settings->seed, centre);
        double scores[MAX_PLACES];
        size_t count = list_window(cube, values, settings->window, centre, pixels);
        for (uint32_t iteration = 0; iteration < settings->iterations && count >= 2; iteration++) {
            uint32_t of_iteration = iteration_key(settings->seed, iteration);
            for (size_t b = 0; b < bands; b++)
                vector[b] = component(of_window, of_iteration, b);
            for (size_t i = 0; i < count; i++)
                scores[i] = dot(values + pixels[i] * bands, vector, bands);
            judge(&(Contest){count, pixels, scores, true}, context);
        }
        progress(centre + 1, cube_pixels(cube));
    }
    free(vector);
}

static void unit_vector(const float *spectrum, size_t bands, double *unit) {
    double length = sqrt(dot(spectrum, spectrum, bands));
    for (size_t b = 0; b < bands; b++)
        unit[b] = spectrum[b] / length;
}

// Equal to acos(u . v), but as exact for nearly equal vectors as for any others.
static double angle_between(const double *u, const double *v, size_t bands) {
    double apart = 0, together = 0;
    for (size_t b = 0; b < bands; b++) {
        apart += (u[b] - v[b]) * (u[b] - v[b]);
        together += (u[b] + v[b]) * (u[b] + v[b]);
    }
    return 2 * atan2(sqrt(apart), sqrt(together));
}

void amee_contests(const Cube *cube, const float *values, const Settings *settings, Judge *judge,
                   void *context) {
    size_t bands = cube->bands;
    double *units = allocate(bands * MAX_PLACES, sizeof *units);
    for (size_t centre = 0; centre < cube_pixels(cube); centre++) {
        uint32_t pixels[MAX_PLACES];
        double sums[MAX_PLACES] = {0};
        size_t count = list_window(cube, values, settings->window, centre, pixels);
        for (size_t i = 0; i < count; i++)
            unit_vector(values + pixels[i] * bands, bands, units + i * bands);
        for (size_t i = 0; i < count; i++) {
            for (size_t j = i + 1; j < count; j++) {
                double angle = angle_between(units + i * bands, units + j * bands, bands);
                sums[i] += angle;
                sums[j] += angle;
            }
        }
        if (count >= 2)
            judge(&(Contest){count, pixels, sums, false}, context);
        progress(centre + 1, cube_pixels(cube));
    }
    free(units);
}

// A tie goes to the lowest pixel index.
static void vote(const Contest *contest, void *context) {
    uint32_t *votes = context;
    size_t highest = 0, lowest = 0;
    for (size_t i = 1; i < contest->count; i++) {
        if (contest->scores[i] > contest->scores[highest])
            highest = i;
        if (contest->scores[i] < contest->scores[lowest])
            lowest = i;
    }
    votes[contest->pixels[highest]]++;
    if (contest->both_ends)
        votes[contest->pixels[lowest]]++;
}

void reference(Run *run, Contests *contests, const Cube *cube, const Settings *settings,
               uint32_t *votes) {
    run_phase(run, IDLE);
    float *values = allocate(cube_pixels(cube) * cube->bands, sizeof *values);
    cube->read(cube->source, 0, cube_pixels(cube), values, cube->bands);
    while (run_again(run)) {
        memset(votes, 0, cube_pixels(cube) * sizeof *votes);
        contests(cube, values, settings, vote, votes);
    }
    free(values);
}
