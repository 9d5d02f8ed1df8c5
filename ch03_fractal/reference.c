// What the three methods measure, in plain C. Every kernel must agree with this exactly.
#include "fractal.h"

#include <stdlib.h>
#include <string.h>

static bool is_foreground(const Figure *figure, int64_t x, int64_t y) {
    const Image *image = &figure->image;
    if (x < 0 || y < 0 || x >= image->width || y >= image->height)
        return false;
    return (image_get(image, y * image->width + x) >= figure->threshold) != figure->dark;
}

typedef struct {
    uint64_t count, sums[2];           // the foreground's pixels, and their x and y added up
    uint32_t left, top, right, bottom; // its bounding box, the last two exclusive
} Outline;

static Outline outline(const Figure *figure) {
    Outline o = {.left = UINT32_MAX, .top = UINT32_MAX};
    for (uint32_t y = 0; y < figure->image.height; y++) {
        for (uint32_t x = 0; x < figure->image.width; x++) {
            if (is_foreground(figure, x, y))
                o = (Outline){o.count + 1,         {o.sums[0] + x, o.sums[1] + y},
                              MIN(o.left, x),      MIN(o.top, y),
                              MAX(o.right, x + 1), y + 1};
        }
    }
    return o;
}

static bool box_is_hit(const Figure *figure, int64_t left, int64_t top, int64_t side) {
    for (int64_t y = top; y < MIN(top + side, figure->image.height); y++)
        for (int64_t x = left; x < MIN(left + side, figure->image.width); x++)
            if (is_foreground(figure, x, y))
                return true;
    return false;
}

Points box_reference(const Figure *figure) {
    Outline o = outline(figure);
    if (o.count == 0)
        return (Points){0};
    Points points = {o.count, box_sizes(figure, o.right - o.left, o.bottom - o.top)};
    for (size_t i = 0; i < points.sizes.count; i++)
        for (int64_t side = points.sizes.at[i], y = 0; y < figure->image.height; y += side)
            for (int64_t x = 0; x < figure->image.width; x += side)
                points.measures[i] += box_is_hit(figure, x, y, side);
    return points;
}

static void find_centre(const Figure *figure, const Outline *o, uint32_t centre[2]) {
    bool found = false;
    for (uint32_t y = o->top; y < o->bottom; y++) {
        for (uint32_t x = o->left; x < o->right; x++) {
            if (is_foreground(figure, x, y) &&
                (!found || remoteness(x, y, o->sums, o->count) <
                               remoteness(centre[0], centre[1], o->sums, o->count))) {
                centre[0] = x;
                centre[1] = y;
                found = true;
            }
        }
    }
}

Points mass_radius_reference(const Figure *figure) {
    Outline o = outline(figure);
    if (o.count == 0)
        return (Points){0};
    Points points = {o.count, mass_radius_sizes(figure, o.right - o.left, o.bottom - o.top)};
    uint32_t centre[2] = {figure->centre[0], figure->centre[1]};
    if (!figure->has_centre)
        find_centre(figure, &o, centre);
    for (int64_t y = o.top; y < o.bottom; y++) {
        for (int64_t x = o.left; x < o.right; x++) {
            if (!is_foreground(figure, x, y))
                continue;
            int64_t dx = x - centre[0], dy = y - centre[1];
            for (size_t i = 0; i < points.sizes.count; i++)
                points.measures[i] +=
                    dx * dx + dy * dy <= (int64_t)points.sizes.at[i] * points.sizes.at[i] / 4;
        }
    }
    return points;
}

// A breadth-first search from `seed`, which adds the pixels reached at each size to the measures.
// `queue` has room for the whole foreground. `seen` is all false before and after.
static void grow(const Figure *figure, uint32_t seed, uint32_t *queue, bool *seen, Points *points) {
    int64_t width = figure->image.width;
    size_t head = 0, tail = 1;
    queue[0] = seed;
    seen[seed] = true;
    uint32_t steps = 0;
    for (size_t i = 0; i < points->sizes.count; i++) {
        for (; steps < points->sizes.at[i] / 2 && head < tail; steps++) {
            for (size_t end = tail; head < end; head++) {
                for (int k = 0; k < 9; k++) {
                    int64_t x = queue[head] % width + k % 3 - 1,
                            y = queue[head] / width + k / 3 - 1;
                    if (is_foreground(figure, x, y) && !seen[y * width + x]) {
                        seen[y * width + x] = true;
                        queue[tail++] = y * width + x;
                    }
                }
            }
        }
        points->measures[i] += (double)tail;
    }
    for (size_t i = 0; i < tail; i++)
        seen[queue[i]] = false;
}

Points cluster_reference(const Figure *figure) {
    uint64_t count = outline(figure).count, seeds = MIN(figure->seeds, count);
    if (seeds == 0)
        return (Points){0};
    Points points = {count, cluster_sizes(figure)};
    uint32_t *queue = allocate(count, sizeof *queue);
    bool *seen = allocate(image_count(&figure->image), sizeof *seen);
    memset(seen, 0, image_count(&figure->image) * sizeof *seen);

    uint64_t number = 0, seed = 0; // of the foreground pixel, and of the next seed
    for (uint32_t y = 0; y < figure->image.height; y++) {
        for (uint32_t x = 0; x < figure->image.width; x++) {
            if (is_foreground(figure, x, y) && number++ == (2 * seed + 1) * count / (2 * seeds)) {
                grow(figure, y * figure->image.width + x, queue, seen, &points);
                seed++;
            }
        }
    }
    for (size_t i = 0; i < points.sizes.count; i++)
        points.measures[i] /= (double)seeds;
    free(queue);
    free(seen);
    return points;
}
