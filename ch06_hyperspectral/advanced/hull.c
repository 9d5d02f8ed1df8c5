#include "hull.h"

#include "base.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

Hull hull_new(size_t bands, size_t most_vertices) {
    return (Hull){bands, 0, allocate(most_vertices * bands, sizeof(double)),
                  allocate(most_vertices * bands, sizeof(double))};
}

void hull_free(const Hull *hull) {
    free(hull->vertices);
    free(hull->directions);
}

// Gram and Schmidt's method. The second round takes out what rounding left in the first.
const double *hull_add(Hull *hull, const float *vertex) {
    size_t bands = hull->bands;
    for (size_t b = 0; b < bands; b++)
        hull->vertices[hull->count * bands + b] = vertex[b];
    if (++hull->count == 1)
        return NULL;

    size_t known = hull->count - 2;
    double *normal = hull->directions + known * bands;
    for (size_t b = 0; b < bands; b++)
        normal[b] = vertex[b] - hull->vertices[b];
    for (size_t i = 0; i < 2 * known; i++) {
        const double *direction = hull->directions + i % known * bands;
        subtract(normal, dot(normal, direction, bands), direction, bands);
    }
    double length = sqrt(dot(normal, normal, bands));
    for (size_t b = 0; b < bands; b++)
        normal[b] /= length;
    return normal;
}

// From the new origin, each edge reaches into one direction too many. A Givens rotation of two
// neighbouring directions takes that part away, and the last direction is then left over.
const double *hull_drop_oldest(Hull *hull) {
    size_t bands = hull->bands;
    const double *origin = hull->vertices;
    memmove(hull->vertices, origin + bands, --hull->count * bands * sizeof *origin);
    double *kept = hull->directions;
    for (size_t v = 1; v < hull->count; v++, kept += bands) {
        double *next = kept + bands, x = 0, y = 0;
        for (size_t b = 0; b < bands; b++) {
            double edge = hull->vertices[v * bands + b] - origin[b];
            x += edge * kept[b];
            y += edge * next[b];
        }
        double length = hypot(x, y), cosine = x / length, sine = y / length;
        for (size_t b = 0; b < bands; b++) {
            double turned = cosine * kept[b] + sine * next[b];
            next[b] = cosine * next[b] - sine * kept[b];
            kept[b] = turned;
        }
    }
    return kept;
}

// A search spends its time here. With four sums, the additions need not wait for each other.
double hull_along(const Hull *hull, const double *direction, const float *point) {
    const double *origin = hull->vertices;
    double sums[4] = {0};
    size_t b = 0;
    for (; b + 4 <= hull->bands; b += 4)
        for (size_t lane = 0; lane < 4; lane++)
            sums[lane] += (point[b + lane] - origin[b + lane]) * direction[b + lane];
    for (; b < hull->bands; b++)
        sums[0] += (point[b] - origin[b]) * direction[b];
    return sums[0] + sums[1] + sums[2] + sums[3];
}

double hull_square(const Hull *hull, const float *point) {
    double square = 0;
    for (size_t b = 0; b < hull->bands; b++)
        square += (point[b] - hull->vertices[b]) * (point[b] - hull->vertices[b]);
    for (size_t d = 0; d + 1 < hull->count; d++) {
        double along = hull_along(hull, hull->directions + d * hull->bands, point);
        square -= along * along;
    }
    return square;
}
