// AMEE in plain C: in each window, the pixel with the largest sum of angles to the others wins.
#include "hyperspectral.h"

#include <math.h>
#include <stdlib.h>

static void unit_vector(const float *spectrum, size_t bands, double *unit) {
    double squares = 0;
    for (size_t b = 0; b < bands; b++)
        squares += (double)spectrum[b] * spectrum[b];
    double length = sqrt(squares);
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

void amee_scores(const Cube *cube, uint32_t window, size_t centre, Scores *scores) {
    int64_t line = (int64_t)centre / cube->samples, sample = (int64_t)centre % cube->samples;
    int64_t reach = window / 2;
    size_t bands = cube->bands, count = 0;
    double *units = allocate(bands * window * window, sizeof *units);
    for (int64_t y = MAX(line - reach, 0); y <= MIN(line + reach, cube->lines - 1); y++) {
        for (int64_t x = MAX(sample - reach, 0); x <= MIN(sample + reach, cube->samples - 1); x++) {
            size_t pixel = y * cube->samples + x;
            if (!cube->valid[pixel])
                continue;
            unit_vector(cube->values + pixel * bands, bands, units + count * bands);
            scores->pixels[count] = (int32_t)pixel;
            scores->sums[count++] = 0;
        }
    }
    for (size_t i = 0; i < count; i++) {
        for (size_t j = i + 1; j < count; j++) {
            double angle = angle_between(units + i * bands, units + j * bands, bands);
            scores->sums[i] += angle;
            scores->sums[j] += angle;
        }
    }
    scores->count = count;
    free(units);
}

void amee_reference(const Cube *cube, uint32_t window, int32_t *winners) {
    for (size_t centre = 0; centre < cube_pixels(cube); centre++) {
        Scores scores;
        amee_scores(cube, window, centre, &scores);
        size_t best = 0;
        for (size_t i = 1; i < scores.count; i++)
            if (scores.sums[i] > scores.sums[best]) // so a tie goes to the lowest index
                best = i;
        winners[centre] = scores.count >= 2 ? scores.pixels[best] : NO_PIXEL;
    }
}
