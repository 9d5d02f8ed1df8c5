// What the three methods measure, in plain C. Every kernel must agree with this exactly.
#include "fractal.h"

#include <stdlib.h>
#include <string.h>

// Pixel (x, y) has the number y * width + x.
static inline bool is_foreground(const Figure *figure, size_t pixel) {
    uint32_t value = image_get(&figure->image, pixel);
    return figure->dark ? value < figure->threshold : value >= figure->threshold;
}

typedef struct {
    uint64_t count, sums[2];           // the foreground's pixels, and their x and y added up
    uint32_t left, top, right, bottom; // its bounding box, the last two exclusive
} Outline;

static Outline outline(const Figure *figure) {
    Outline o = {.left = UINT32_MAX, .top = UINT32_MAX};
    for (size_t y = 0, width = figure->image.width; y < figure->image.height; y++) {
        size_t left = 0, right = width;
        while (left < right && !is_foreground(figure, y * width + left))
            left++;
        while (left < right && !is_foreground(figure, y * width + right - 1))
            right--;
        if (left == right)
            continue;
        o.left = MIN(o.left, left), o.right = MAX(o.right, right);
        o.top = MIN(o.top, y), o.bottom = y + 1;
        for (size_t x = left; x < right; x++) {
            if (is_foreground(figure, y * width + x)) {
                o.count++;
                o.sums[0] += x, o.sums[1] += y;
            }
        }
    }
    return o;
}

static bool box_is_hit(const Figure *figure, size_t left, size_t top, size_t side) {
    size_t width = figure->image.width, right = MIN(left + side, width);
    size_t bottom = MIN(top + side, figure->image.height);
    for (size_t y = top; y < bottom; y++)
        for (size_t x = left; x < right; x++)
            if (is_foreground(figure, y * width + x))
                return true;
    return false;
}

static size_t count_boxes(const Figure *figure, size_t side) {
    size_t hits = 0;
    for (size_t y = 0; y < figure->image.height; y += side)
        for (size_t x = 0; x < figure->image.width; x += side)
            hits += box_is_hit(figure, x, y, side);
    return hits;
}

Points box_reference(const Figure *figure) {
    Outline o = outline(figure);
    if (o.count == 0)
        return (Points){0};
    Points points = {o.count, box_sizes(figure, o.right - o.left, o.bottom - o.top)};
    for (size_t i = 0; i < points.sizes.count; i++)
        points.measures[i] = (double)count_boxes(figure, points.sizes.at[i]);
    return points;
}

// The foreground pixel nearest to the centroid. The first wins a tie.
static void find_centre(const Figure *figure, const Outline *o, uint32_t centre[2]) {
    size_t width = figure->image.width;
    Remoteness least = (Remoteness)1 << 120; // more than any pixel's
    for (uint32_t y = o->top; y < o->bottom; y++) {
        for (uint32_t x = o->left; x < o->right; x++) {
            if (is_foreground(figure, y * width + x) &&
                remoteness(x, y, o->sums, o->count) < least) {
                least = remoteness(x, y, o->sums, o->count);
                centre[0] = x;
                centre[1] = y;
            }
        }
    }
}

// The foreground pixels in a disc of diameter `size`.
static size_t weigh(const Figure *figure, int64_t centre_x, int64_t centre_y, int64_t size) {
    int64_t left = MAX(centre_x - size / 2, 0), top = MAX(centre_y - size / 2, 0);
    int64_t width = figure->image.width, right = MIN(centre_x + size / 2 + 1, width);
    int64_t bottom = MIN(centre_y + size / 2 + 1, figure->image.height);
    size_t mass = 0;
    for (int64_t y = top; y < bottom; y++) {
        for (int64_t x = left; x < right; x++) {
            int64_t dx = x - centre_x, dy = y - centre_y;
            mass += is_foreground(figure, y * width + x) && dx * dx + dy * dy <= size * size / 4;
        }
    }
    return mass;
}

Points mass_radius_reference(const Figure *figure) {
    Outline o = outline(figure);
    if (o.count == 0)
        return (Points){0};
    Points points = {o.count, mass_radius_sizes(figure, o.right - o.left, o.bottom - o.top)};
    uint32_t centre[2] = {figure->centre[0], figure->centre[1]};
    if (!figure->has_centre)
        find_centre(figure, &o, centre);
    for (size_t i = 0; i < points.sizes.count; i++)
        points.measures[i] = (double)weigh(figure, centre[0], centre[1], points.sizes.at[i]);
    return points;
}

// A breadth-first search from `seed`, which adds the pixels reached at each size to the measures.
// `queue` has room for the whole foreground. `seen` is all false before and after.
static void grow(const Figure *figure, uint32_t seed, uint32_t *queue, bool *seen, Points *points) {
    size_t width = figure->image.width, height = figure->image.height;
    size_t head = 0, tail = 1;
    queue[0] = seed;
    seen[seed] = true;
    uint32_t steps = 0;
    for (size_t i = 0; i < points->sizes.count; i++) {
        for (; steps < points->sizes.at[i] / 2 && head < tail; steps++) {
            for (size_t end = tail; head < end; head++) {
                size_t from_x = queue[head] % width, from_y = queue[head] / width;
                for (size_t y = MAX(from_y, 1) - 1; y < MIN(from_y + 2, height); y++) {
                    for (size_t x = MAX(from_x, 1) - 1; x < MIN(from_x + 2, width); x++) {
                        if (!seen[y * width + x] && is_foreground(figure, y * width + x)) {
                            seen[y * width + x] = true;
                            queue[tail++] = y * width + x;
                        }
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

    size_t pixel = 0, passed = 0; // `passed` foreground pixels come before `pixel`
    for (uint64_t seed = 0; seed < seeds; seed++) {
        for (uint64_t number = (2 * seed + 1) * count / (2 * seeds); passed <= number; pixel++)
            passed += is_foreground(figure, pixel);
        grow(figure, pixel - 1, queue, seen, &points);
    }
    for (size_t i = 0; i < points.sizes.count; i++)
        points.measures[i] /= (double)seeds;
    free(queue);
    free(seen);
    return points;
}
