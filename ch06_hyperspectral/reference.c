// The three methods in plain C. Each lists some pixels, gives them scores, and votes for the best.
#include "hyperspectral.h"

#include "kernels/include/random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

Scores scores_new(size_t room) {
    return (Scores){0, allocate(room, sizeof(int32_t)), allocate(room, sizeof(double))};
}

void scores_free(Scores *scores) {
    free(scores->pixels);
    free(scores->of);
}

size_t best_of(const Scores *scores, int sign) {
    size_t best = 0;
    for (size_t i = 1; i < scores->count; i++)
        if (sign * scores->of[i] > sign * scores->of[best])
            best = i;
    return best;
}

void scale_spectra(const Cube *cube, float *values) {
    for (size_t pixel = 0; pixel < cube_pixels(cube); pixel++, values += cube->bands) {
        float largest = 0;
        for (size_t b = 0; b < cube->bands && !isnan(largest); b++)
            largest = isfinite(values[b]) ? fmaxf(fabsf(values[b]), largest) : NAN;
        for (size_t b = 0; b < cube->bands; b++)
            values[b] /= largest;
    }
}

// The valid pixels of the window round `centre`.
void list_window(const Cube *cube, const float *values, uint32_t window, size_t centre,
                 Scores *scores) {
    int64_t line = (int64_t)centre / cube->samples, sample = (int64_t)centre % cube->samples;
    int64_t reach = window / 2;
    scores->count = 0;
    for (int64_t y = MAX(line - reach, 0); y <= MIN(line + reach, cube->lines - 1); y++)
        for (int64_t x = MAX(sample - reach, 0); x <= MIN(sample + reach, cube->samples - 1); x++)
            if (!isnan(values[(y * cube->samples + x) * cube->bands]))
                scores->pixels[scores->count++] = (int32_t)(y * cube->samples + x);
}

// Dividing by the largest value first makes parallel spectra equal, so that they tie exactly.
static void unit_vector(const float *spectrum, size_t bands, double *unit) {
    double largest = 0, square = 0;
    for (size_t b = 0; b < bands; b++)
        largest = MAX(fabsf(spectrum[b]), largest);
    for (size_t b = 0; b < bands; b++) {
        unit[b] = spectrum[b] / largest;
        square += unit[b] * unit[b];
    }
    double length = sqrt(square);
    for (size_t b = 0; b < bands; b++)
        unit[b] /= length;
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

// Each pixel's score is the sum of its angles to the others.
int32_t amee_winner(const Cube *cube, const float *values, uint32_t window, size_t centre,
                    Scores *scores) {
    list_window(cube, values, window, centre, scores);
    size_t bands = cube->bands, count = scores->count;
    double *units = allocate(count * bands, sizeof *units);
    for (size_t i = 0; i < count; i++) {
        unit_vector(values + scores->pixels[i] * bands, bands, units + i * bands);
        scores->of[i] = 0;
    }
    for (size_t i = 0; i < count; i++) {
        for (size_t j = i + 1; j < count; j++) {
            double angle = angle_between(units + i * bands, units + j * bands, bands);
            scores->of[i] += angle;
            scores->of[j] += angle;
        }
    }
    free(units);
    return count >= 2 ? scores->pixels[best_of(scores, 1)] : NO_PIXEL;
}

// Each pixel's score is its projection on the vector.
static void project(const Cube *cube, const float *values, const float *vector, Scores *scores) {
    for (size_t i = 0, bands = cube->bands; i < scores->count; i++) {
        const float *spectrum = values + scores->pixels[i] * bands;
        double sum = 0;
        for (size_t b = 0; b < bands; b++)
            sum += (double)spectrum[b] * vector[b];
        scores->of[i] = sum;
    }
}

void project_window(const Cube *cube, const float *values, uint32_t seed, size_t centre,
                    uint32_t iteration, Scores *scores) {
    float vector[MAX_BANDS];
    uint32_t of_window = window_key(seed, centre), of_iteration = iteration_key(seed, iteration);
    for (size_t b = 0; b < cube->bands; b++)
        vector[b] = component(of_window, of_iteration, b);
    project(cube, values, vector, scores);
}

void kppi_vote(const Cube *cube, const float *values, const Settings *settings, size_t centre,
               Scores *scores, uint32_t *votes) {
    list_window(cube, values, settings->window, centre, scores);
    for (uint32_t i = 0; i < settings->iterations && scores->count >= 2; i++) {
        project_window(cube, values, settings->seed, centre, i, scores);
        votes[scores->pixels[best_of(scores, 1)]]++;
        votes[scores->pixels[best_of(scores, -1)]]++;
    }
}

void list_all(const Cube *cube, const float *values, Scores *scores) {
    scores->count = 0;
    for (size_t pixel = 0; pixel < cube_pixels(cube); pixel++)
        if (!isnan(values[pixel * cube->bands]))
            scores->pixels[scores->count++] = (int32_t)pixel;
}

// Box and Muller's method makes a Gaussian number from two uniform ones.
float skewer_component(uint32_t seed, uint32_t skewer, uint32_t band) {
    uint32_t of_skewer = iteration_key(seed, skewer);
    double u = component(window_key(seed, 0), of_skewer, band);
    double v = component(window_key(seed, 1), of_skewer, band);
    return (float)(sqrt(-2 * log(fabs(u))) * cos(M_PI * v));
}

void project_skewer(const Cube *cube, const float *values, uint32_t seed, uint32_t skewer,
                    Scores *scores) {
    float vector[MAX_BANDS];
    for (size_t b = 0; b < cube->bands; b++)
        vector[b] = skewer_component(seed, skewer, b);
    project(cube, values, vector, scores);
}

void ppi_vote(const Cube *cube, const float *values, uint32_t seed, uint32_t skewer, Scores *scores,
              uint32_t *votes) {
    project_skewer(cube, values, seed, skewer, scores);
    for (int sign = -1; sign <= 1 && scores->count > 0; sign += 2)
        votes[scores->pixels[best_of(scores, sign)]]++;
}

// Two sums may be 1e-5 of the largest apart, and each of their angles may be off by the rounding of
// its unit vectors. But parallel spectra tie exactly.
double amee_slack(const Cube *cube, const Scores *scores) {
    double largest = scores->of[best_of(scores, 1)], angles = 2 * (double)(scores->count - 1);
    return largest > 0 ? 1e-5 * largest + angles * 1e-7 * sqrt(cube->bands) : 0;
}

bool may_win(const Cube *cube, const float *values, const Scores *scores, size_t i, size_t best,
             double slack) {
    const char *spectra = (const char *)values;
    size_t bytes = cube->bands * sizeof *values;
    bool may = fabs(scores->of[i] - scores->of[best]) <= slack;
    for (size_t earlier = 0; earlier < i && may; earlier++)
        may = scores->of[earlier] != scores->of[i] ||
              memcmp(spectra + scores->pixels[earlier] * bytes, spectra + scores->pixels[i] * bytes,
                     bytes) != 0;
    return may;
}

bool amee_may_win(const Cube *cube, const float *values, uint32_t window, size_t centre,
                  Scores *scores, int32_t pixel) {
    if (amee_winner(cube, values, window, centre, scores) == NO_PIXEL)
        return false;
    for (size_t i = 0; i < scores->count; i++)
        if (scores->pixels[i] == pixel)
            return may_win(cube, values, scores, i, best_of(scores, 1), amee_slack(cube, scores));
    return false;
}
