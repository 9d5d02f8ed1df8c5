// Figures of known dimension, drawn at any size, angle and offset, and how far each method is off.
#ifndef SHAPES_H
#define SHAPES_H

#include "cases.h"
#include "curve.h"

#include <complex.h>
#include <math.h>
#include <stdlib.h>

// A figure that is made of `copies` of itself: z -> scale * z + shift, with `scale` turned for
// some.
typedef struct {
    const char *name;
    int copies; // 0 for a circle or a disc
    double scale, dimension;
    double maps[8][3]; // the shift's x and y, and the turn in degrees
} Shape;

#define T (1.0 / 3)
static const Shape shapes[] = {
    {"line", 2, 0.5, 1, {{0, 0}, {0.5, 0}}},
    {"circle", 0, 0, 1},
    {"Koch curve", 4, T, 1.2618595, {{0, 0}, {T, 0, 60}, {0.5, 0.28867513, -60}, {2 * T, 0}}},
    {"Cantor dust", 4, T, 1.2618595, {{0, 0}, {2 * T, 0}, {0, 2 * T}, {2 * T, 2 * T}}},
    {"Vicsek cross", 5, T, 1.4649735, {{T, 0}, {0, T}, {T, T}, {2 * T, T}, {T, 2 * T}}},
    {"Sierpinski triangle", 3, 0.5, 1.5849625, {{0, 0}, {0.5, 0}, {0.25, 0.4330127}}},
    {"Sierpinski carpet",
     8,
     T,
     1.8927893,
     {{0, 0}, {T, 0}, {2 * T, 0}, {0, T}, {2 * T, T}, {0, 2 * T}, {T, 2 * T}, {2 * T, 2 * T}}},
    {"square", 4, 0.5, 2, {{0, 0}, {0.5, 0}, {0, 0.5}, {0.5, 0.5}}},
    {"disc", 0, 0, 2}};
#undef T

typedef struct {
    double side, degrees, margin; // in pixels, but for the angle
    bool mirrored;
} Pose;

static inline void mark(Image *image, Pose pose, size_t x, size_t y) {
    image_set(image, y * image->width + (pose.mirrored ? image->width - 1 - x : x), 255);
}

// The copy that starts at `origin` and has the side `edge`. Under half a pixel, it is a point.
static inline void draw_copy(Image *image, const Shape *shape, Pose pose,
                             const double complex *turns, double complex origin,
                             double complex edge, int depth) {
    if (depth == 0)
        mark(image, pose, (size_t)creal(origin + edge / 2), (size_t)cimag(origin + edge / 2));
    for (int i = 0; depth > 0 && i < shape->copies; i++)
        draw_copy(image, shape, pose, turns,
                  origin + edge * (shape->maps[i][0] + I * shape->maps[i][1]), edge * turns[i],
                  depth - 1);
}

static inline Image draw_shape(const Shape *shape, Pose pose) {
    double complex edge = pose.side * cexp(I * pose.degrees * M_PI / 180), turns[8];
    double reach = (fabs(creal(edge)) + fabs(cimag(edge))) / 2 + 1;
    double complex centre = reach + pose.margin + I * (reach + 0.7 * pose.margin);
    uint32_t side = (uint32_t)(2 * reach + pose.margin) + 2;
    Image image = constant_image(side, side, 255, 0);
    for (int i = 0; i < shape->copies; i++)
        turns[i] = shape->scale * cexp(I * shape->maps[i][2] * M_PI / 180);
    if (shape->copies)
        draw_copy(&image, shape, pose, turns, centre - edge * (0.5 + 0.5 * I), edge,
                  (int)ceil(log(0.5 / pose.side) / log(shape->scale)));
    for (size_t y = 0; y < side && !shape->copies; y++) {
        for (size_t x = 0; x < side; x++) {
            double outside = cabs((double)x + I * (double)y - centre) - pose.side / 2;
            if (outside <= 0.5 && (shape->dimension == 2 || outside > -0.5))
                mark(&image, pose, x, y);
        }
    }
    return image;
}

static inline double dimension_by(int method, const Image *image) {
    Figure figure = figure_of(*image);
    Points points = measure(new_run(ladder_fast(commands[method].ladder, device)), method, &figure);
    return (method == SLIDING ? fit_curve(&points) : straight_line(&points)).dimension;
}

enum { POSES = 12 };

// Sides from 1,000 to 2,100 pixels, at angles from 0 to 77 degrees. Every other one is mirrored.
static inline Pose pose_number(int n) {
    return (Pose){1000 + 100 * n, 7 * (n * 5 % POSES), 3 + 37.3 * (n * 7 % POSES), n % 2};
}

typedef struct {
    double mean, worst;
} Error;

// The errors of `box` and of `sliding` over the first poses.
static inline void errors_of(const Shape *shape, int poses, Error errors[2]) {
    errors[0] = errors[1] = (Error){0};
    for (int n = 0; n < poses; n++) {
        Image image = draw_shape(shape, pose_number(n));
        for (int i = 0; i < 2; i++) {
            double error = fabs(dimension_by(i ? SLIDING : BOX, &image) - shape->dimension);
            errors[i].mean += error / poses;
            errors[i].worst = MAX(errors[i].worst, error);
        }
        free(image.pixels);
    }
}

#endif
