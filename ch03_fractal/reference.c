// What the slides' three methods measure, in plain C. Every kernel must agree with this exactly.
#include "fractal.h"

#include <math.h>
#include <stdlib.h>

// "Binarizarea imaginii". It also finds where the foreground lies, for the default sizes.
Binary binarise_reference(const Figure *figure) {
    Image image = figure->image;
    uint32_t threshold = figure->threshold;
    bool dark = figure->dark;
    Binary m = {image.width, image.height, allocate(image_count(&image), sizeof(bool))};
    for (size_t y = 0; y < m.height; y++) {
        bool *at = m.at + y * m.width;
        Row row = {.right = image.width - 1};
        for (size_t x = 0; x < m.width; x++) {
            at[x] = (image_get(&image, y * m.width + x) >= threshold) != dark;
            row.count += at[x];
            row.sum_x += at[x] * x;
        }
        while (row.count && !at[row.left])
            row.left++;
        while (row.count && !at[row.right])
            row.right--;
        survey_add(&m.all, row, y);
    }
    return m;
}

Points choose_sizes(const Figure *figure, SizeRule *rule, Survey all) {
    if (all.count == 0)
        return (Points){0};
    uint32_t width = all.right - all.left + 1, height = all.bottom - all.top + 1;
    return (Points){all.count, MAX(width, height),
                    figure->sizes.count ? figure->sizes : rule(width, height)};
}

// first + extra, 2 * first + extra, 4 * first + extra, ... up to `limit`.
static Sizes doubling(uint64_t first, uint64_t extra, uint64_t limit) {
    Sizes sizes = {0};
    for (uint64_t power = first; power + extra <= limit; power *= 2)
        sizes.at[sizes.count++] = power + extra;
    return sizes;
}

Sizes box_sizes(uint32_t width, uint32_t height) {
    Sizes sizes = doubling(2, 0, MIN(width, height) / 4);
    return sizes.count >= 2 ? sizes : doubling(2, 0, MAX(width, height) / 4);
}

static bool box_is_hit(const Binary *m, size_t left, size_t top, size_t side) {
    for (size_t y = top; y < MIN(top + side, m->height); y++)
        for (size_t x = left; x < MIN(left + side, m->width); x++)
            if (m->at[y * m->width + x])
                return true;
    return false;
}

// "Numararea box-urilor".
Points box_reference(const Figure *figure) {
    Binary m = binarise_reference(figure);
    Points points = choose_sizes(figure, box_sizes, m.all);
    for (size_t i = 0; i < points.sizes.count; i++) {
        size_t side = points.sizes.at[i], hits = 0;
        for (size_t y = 0; y < m.height; y += side)
            for (size_t x = 0; x < m.width; x += side)
                hits += box_is_hit(&m, x, y, side);
        points.measures[i] = (double)hits;
    }
    free(m.at);
    return points;
}

// "Calcularea pantei regresiei logaritmice": the least-squares line through the logarithms.
Fit fit_line(const Points *points) {
    double count = (double)points->sizes.count, mean_x = 0, mean_y = 0;
    bool constant = true;
    for (size_t i = 0; i < points->sizes.count; i++) {
        mean_x += log(points->sizes.at[i]) / count;
        mean_y += log(points->measures[i]) / count;
        constant &= points->measures[i] == points->measures[0];
    }
    if (constant)
        return (Fit){0, mean_y, 1};

    double xx = 0, xy = 0, yy = 0;
    for (size_t i = 0; i < points->sizes.count; i++) {
        double x = log(points->sizes.at[i]) - mean_x, y = log(points->measures[i]) - mean_y;
        xx += x * x;
        xy += x * y;
        yy += y * y;
    }
    return (Fit){xy / xx, mean_y - xy / xx * mean_x, xy * xy / (xx * yy)};
}

Sizes mass_radius_sizes(uint32_t width, uint32_t height) {
    return doubling(8, 1, MAX(width, height));
}

// The foreground pixel nearest to the centroid. The first wins a tie.
static void find_centre(const Binary *m, uint32_t centre[2]) {
    Centroid centroid = centroid_of(m->all.sums, m->all.count);
    int64_t best_x = -1, best_y = -1;
    for (size_t y = m->all.top; y <= m->all.bottom; y++) {
        const bool *row = m->at + y * m->width;
        for (size_t x = m->all.left; x <= m->all.right; x++) {
            if (row[x] &&
                (best_x < 0 || is_nearer(&centroid, (int64_t)x, (int64_t)y, best_x, best_y))) {
                best_x = (int64_t)x;
                best_y = (int64_t)y;
            }
        }
    }
    centre[0] = best_x;
    centre[1] = best_y;
}

// The foreground pixels in a disc of diameter `size`.
static size_t disc_mass(const Binary *m, int64_t centre_x, int64_t centre_y, int64_t size) {
    int64_t left = MAX(centre_x - size / 2, 0), top = MAX(centre_y - size / 2, 0);
    int64_t right = MIN(centre_x + size / 2 + 1, (int64_t)m->width);
    int64_t bottom = MIN(centre_y + size / 2 + 1, (int64_t)m->height);
    size_t mass = 0;
    for (int64_t y = top; y < bottom; y++) {
        for (int64_t x = left; x < right; x++) {
            int64_t dx = x - centre_x, dy = y - centre_y;
            mass += m->at[y * m->width + x] && dx * dx + dy * dy <= size * size / 4;
        }
    }
    return mass;
}

Points mass_radius_reference(const Figure *figure) {
    Binary m = binarise_reference(figure);
    Points points = choose_sizes(figure, mass_radius_sizes, m.all);
    uint32_t centre[2] = {figure->centre[0], figure->centre[1]};
    if (!figure->has_centre && m.all.count > 0)
        find_centre(&m, centre);
    for (size_t i = 0; i < points.sizes.count; i++)
        points.measures[i] = (double)disc_mass(&m, centre[0], centre[1], points.sizes.at[i]);
    free(m.at);
    return points;
}

Sizes cluster_sizes(uint32_t width, uint32_t height) {
    (void)width, (void)height;
    return doubling(4, 1, 65);
}

// A breadth-first search from `seed`, which adds the pixels reached at each size to the measures.
// `queue` has room for the whole foreground. A pixel leaves the mask while it is in the queue, so
// that it is reached only once.
static void grow(const Binary *m, uint32_t seed, uint32_t *queue, Points *points) {
    size_t width = m->width, head = 0, tail = 1;
    queue[0] = seed;
    m->at[seed] = false;
    uint32_t steps = 0;
    for (size_t i = 0; i < points->sizes.count; i++) {
        for (; steps < points->sizes.at[i] / 2 && head < tail; steps++) {
            for (size_t end = tail; head < end; head++) {
                size_t from_x = queue[head] % width, from_y = queue[head] / width;
                for (size_t y = MAX(from_y, 1) - 1; y < MIN(from_y + 2, m->height); y++) {
                    for (size_t x = MAX(from_x, 1) - 1; x < MIN(from_x + 2, width); x++) {
                        if (m->at[y * width + x]) {
                            m->at[y * width + x] = false;
                            queue[tail++] = y * width + x;
                        }
                    }
                }
            }
        }
        points->measures[i] += (double)tail;
    }
    for (size_t i = 0; i < tail; i++)
        m->at[queue[i]] = true;
}

Points cluster_reference(const Figure *figure) {
    Binary m = binarise_reference(figure);
    Points points = choose_sizes(figure, cluster_sizes, m.all);
    uint64_t count = m.all.count, seeds = MIN(figure->seeds, count);
    uint32_t *queue = allocate(count, sizeof *queue);
    size_t pixel = 0, passed = 0; // `passed` foreground pixels come before `pixel`
    for (uint64_t seed = 0; seed < seeds; seed++) {
        for (uint64_t number = (2 * seed + 1) * count / (2 * seeds); passed <= number; pixel++)
            passed += m.at[pixel];
        grow(&m, pixel - 1, queue, &points);
    }
    for (size_t i = 0; i < points.sizes.count; i++)
        points.measures[i] /= (double)seeds;
    free(queue);
    free(m.at);
    return points;
}
