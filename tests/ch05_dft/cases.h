// What chapter 5's test, benchmark and comparison share. The measure is the relative L2 error.
#include "advanced.h"
#include "files.h"
#include "hosts.h"
#include "trial.h"

#include <assert.h>
#include <complex.h>
#include <stdlib.h>
#include <string.h>

// The sides in the slides' two tables.
static const uint32_t slides_2d[] = {512, 1024, 1536, 2048, 2560, 3072, 3564, 4096};
static const uint32_t slides_3d[] = {64, 128, 192, 256, 320, 384};

static inline const char *shape_text(const Shape *shape) {
    static char text[40];
    for (size_t axis = 0, at = 0; axis < shape->rank; axis++)
        at += snprintf(text + at, sizeof text - at, "%s%u", axis ? "x" : "", shape->sides[axis]);
    return text;
}

static inline Complex *random_signal(size_t points, uint64_t seed) {
    Complex *signal = allocate(points, sizeof *signal);
    for (size_t i = 0; i < points; i++) {
        signal[i].re = (float)(2 * random_unit(&seed) - 1);
        signal[i].im = (float)(2 * random_unit(&seed) - 1);
    }
    return signal;
}

static inline Complex *real_signal(size_t points, uint64_t seed) {
    Complex *signal = random_signal(points, seed);
    for (size_t i = 0; i < points; i++)
        signal[i].im = 0;
    return signal;
}

static inline bool is_one_of(const Step *step, const char *one, const char *other) {
    return strcmp(step->name, one) == 0 || strcmp(step->name, other) == 0;
}

// Whether the step is a direct sum, which would take too long on a large shape.
static inline bool is_direct(const Step *step) {
    return is_one_of(step, "original", "rowwise") || strcmp(step->name, "table") == 0;
}

// The error that the variant may have on this shape. For a direct sum, up to length 4096.
static inline double allowed_error(const Step *step, const Shape *shape) {
    if (step && is_direct(step))
        return step == ladder_find(&dft_ladder, "table") ? 2e-6 : 2e-3;
    return is_smooth(shape_points(shape), 13) ? 1e-6 : 2e-6;
}

// The task's result, in a new array. If the input `is_real`, a step that can take it packed does.
static inline Complex *result_of(Run *run, Task task, bool is_real) {
    size_t points = shape_points(&task.shape);
    task.out = allocate(points, sizeof *task.out);
    poison(task.out, points * sizeof *task.out);
    if (!is_real || !takes_packed(run->step, &task.shape)) {
        run_task(run, task);
        return task.out;
    }
    Complex *packed = allocate(points / 2, sizeof *packed);
    for (size_t i = 0; i < points / 2; i++)
        packed[i] = (Complex){task.in[2 * i].re, task.in[2 * i + 1].re};
    task.in = packed;
    run_packed(run, task);
    if (task.filter)
        widen(task.out, points);
    free(packed);
    return task.out;
}

// Whether the variant finds the points that task.out holds. A filter makes two transforms, and so
// may have twice the error.
static inline bool gives_expected(Run *run, Task task, bool is_real) {
    size_t points = shape_points(&task.shape), width = shape_side(&task.shape, 0);
    Complex *found = result_of(run, task, is_real);
    double error = relative_error(task.out, found, points);
    double allowed = (task.filter ? 2 : 1) * allowed_error(run->step, &task.shape);
    bool right = error <= allowed;
    if (!right) {
        size_t i = first_difference(task.out, found, points);
        mismatch("at point %zu: expected %.7g%+.7gi, found %.7g%+.7gi\nthe relative error of all "
                 "points is %.2g, and may be %.2g",
                 i, task.out[i].re, task.out[i].im, found[i].re, found[i].im, error, allowed);
        size_t rows = shape_side(&task.shape, 1) * shape_side(&task.shape, 2);
        show_grids((Grid[]){{"input", CELL_COMPLEX, task.in, width, rows}, {0}},
                   (Grid){"expected", CELL_COMPLEX, task.out, width, rows}, found);
    }
    free(found);
    return right;
}

static inline double complex exact_root(uint64_t k, uint64_t n) {
    return cexp(-2 * M_PI * I * (double)(k % n) / (double)n);
}

// One bin of the forward transform by the direct sum, in pieces of a row that share their roots.
static inline double complex exact_bin(const Shape *shape, const Complex *in, size_t bin) {
    enum { PIECE = 1024 };
    size_t rank = shape->rank, width = shape->sides[rank - 1];
    size_t height = rank >= 2 ? shape->sides[rank - 2] : 1, depth = rank == 3 ? shape->sides[0] : 1;
    assert(width > 0 && height > 0);
    uint64_t kx = bin % width, ky = bin / width % height, kz = bin / width / height;
    double complex roots[PIECE], sum = 0;
    for (size_t n = 0; n < MIN(width, PIECE); n++)
        roots[n] = exact_root(kx * n, width);
    for (size_t row = 0; row < depth * height; row++) {
        double complex of_row = exact_root(ky * row, height) * exact_root(row / height * kz, depth);
        for (size_t start = 0; start < width; start += PIECE) {
            double re = 0, im = 0;
            for (size_t n = 0; n < MIN(width - start, PIECE); n++, in++) {
                re += in->re * creal(roots[n]) - in->im * cimag(roots[n]);
                im += in->re * cimag(roots[n]) + in->im * creal(roots[n]);
            }
            sum += (re + im * I) * exact_root(kx * start, width) * of_row;
        }
    }
    return sum;
}

// The error of a forward transform of noise, from all its bins or from a sample of at least 16.
// The bins' mean square is the input's sum of squares, by Parseval's theorem.
static inline double sampled_error(const Shape *shape, const Complex *in, const Complex *bins) {
    size_t points = shape_points(shape), samples = MIN(points, MAX((1 << 22) / points, 16));
    uint64_t seed = points;
    double error = 0, size = 0;
    for (size_t i = 0; i < samples; i++) {
        size_t bin = samples == points ? i : random_bits(&seed) % points;
        error += pow(cabs(bins[bin].re + (double)bins[bin].im * I - exact_bin(shape, in, bin)), 2);
    }
    for (size_t i = 0; i < points; i++)
        size += (double)in[i].re * in[i].re + (double)in[i].im * in[i].im;
    return sqrt(error / (double)samples / size);
}

// The forward transform of a shape too large for the reference, as `run` says. The way back shows
// that no bin is damaged, and sampled bins that it is the right transform. NULL if either fails.
static inline Complex *proven_bins(Run *run, const Shape *shape, const Complex *in) {
    Complex *bins = result_of(run, (Task){*shape, FORWARD, in}, false);
    double error = sampled_error(shape, in, bins), allowed = allowed_error(run->step, shape);
    if (!gives_expected(run, (Task){*shape, INVERSE, bins, (Complex *)in}, false))
        mismatch("that is after the way there and back");
    else if (error <= allowed ||
             mismatch("the relative error of sampled bins is %.2g, and may be %.2g", error,
                      allowed))
        return bins;
    free(bins);
    return NULL;
}

static inline Run *fast_run(void) {
    return new_run(ladder_fast(&dft_ladder, device));
}
