// What the four methods measure, in plain C. Every kernel must agree with this exactly.
#include "fractal.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    size_t width, height;
    bool *at;                        // at[y * width + x] is true for the foreground. free() it
    uint64_t count, sums[2];         // the foreground's pixels, and their x and y added up
    size_t left, top, right, bottom; // its bounding box, the last two exclusive
} Mask;

static Mask binarise(Image image, uint32_t threshold, bool dark) {
    Mask m = {image.width, image.height, allocate(image_count(&image), sizeof(bool)),
              .left = SIZE_MAX, .top = SIZE_MAX};
    for (size_t y = 0; y < m.height; y++) {
        bool *row = m.at + y * m.width;
        size_t count = 0, left = 0, right = m.width;
        for (size_t x = 0; x < m.width; x++) {
            row[x] = (image_get(&image, y * m.width + x) >= threshold) != dark;
            count += row[x];
            m.sums[0] += row[x] * x;
        }
        if (count == 0)
            continue;
        while (!row[left])
            left++;
        while (!row[right - 1])
            right--;
        m.count += count, m.sums[1] += count * y;
        m.left = MIN(m.left, left), m.right = MAX(m.right, right);
        m.top = MIN(m.top, y), m.bottom = y + 1;
    }
    return m;
}

static bool box_is_hit(const Mask *m, size_t left, size_t top, size_t side) {
    for (size_t y = top; y < MIN(top + side, m->height); y++)
        for (size_t x = left; x < MIN(left + side, m->width); x++)
            if (m->at[y * m->width + x])
                return true;
    return false;
}

static size_t count_boxes(const Mask *m, size_t side) {
    size_t hits = 0;
    for (size_t y = 0; y < m->height; y += side)
        for (size_t x = 0; x < m->width; x += side)
            hits += box_is_hit(m, x, y, side);
    return hits;
}

Points box_reference(const Figure *figure) {
    Mask m = binarise(figure->image, figure->threshold, figure->dark);
    Points points = {m.count};
    if (m.count > 0)
        points.sizes = box_sizes(figure, m.right - m.left, m.bottom - m.top);
    for (size_t i = 0; i < points.sizes.count; i++)
        points.measures[i] = (double)count_boxes(&m, points.sizes.at[i]);
    free(m.at);
    return points;
}

// The foreground pixel nearest to the centroid. The first wins a tie.
static void find_centre(const Mask *m, uint32_t centre[2]) {
    Centroid centroid = centroid_of(m->sums, m->count);
    int64_t best_x = -1, best_y = -1;
    for (size_t y = m->top; y < m->bottom; y++) {
        const bool *row = m->at + y * m->width;
        for (size_t x = m->left; x < m->right; x++) {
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
static size_t weigh(const Mask *m, int64_t centre_x, int64_t centre_y, int64_t size) {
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
    Mask m = binarise(figure->image, figure->threshold, figure->dark);
    Points points = {m.count};
    if (m.count > 0)
        points.sizes = mass_radius_sizes(figure, m.right - m.left, m.bottom - m.top);
    uint32_t centre[2] = {figure->centre[0], figure->centre[1]};
    if (!figure->has_centre)
        find_centre(&m, centre);
    for (size_t i = 0; i < points.sizes.count; i++)
        points.measures[i] = (double)weigh(&m, centre[0], centre[1], points.sizes.at[i]);
    free(m.at);
    return points;
}

// A breadth-first search from `seed`, which adds the pixels reached at each size to the measures.
// `queue` has room for the whole foreground. A pixel leaves the mask while it is in the queue, so
// that it is reached only once.
static void grow(const Mask *m, uint32_t seed, uint32_t *queue, Points *points) {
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
    Mask m = binarise(figure->image, figure->threshold, figure->dark);
    uint64_t seeds = MIN(figure->seeds, m.count);
    Points points = {m.count, seeds > 0 ? cluster_sizes(figure) : (Sizes){0}};
    uint32_t *queue = allocate(m.count, sizeof *queue);
    size_t pixel = 0, passed = 0; // `passed` foreground pixels come before `pixel`
    for (uint64_t seed = 0; seed < seeds; seed++) {
        for (uint64_t number = (2 * seed + 1) * m.count / (2 * seeds); passed <= number; pixel++)
            passed += m.at[pixel];
        grow(&m, pixel - 1, queue, &points);
    }
    for (size_t i = 0; i < points.sizes.count; i++)
        points.measures[i] /= (double)seeds;
    free(queue);
    free(m.at);
    return points;
}

// A summed-area table: entry (x, y) is the foreground above and to the left of pixel (x, y).
static uint32_t *summed_areas(const Mask *m) {
    size_t pitch = m->width + 1;
    uint32_t *table = allocate(pitch * (m->height + 1), sizeof *table);
    memset(table, 0, pitch * sizeof *table);
    for (size_t y = 0; y < m->height; y++) {
        uint32_t *row = table + (y + 1) * pitch, in_row = row[0] = 0;
        for (size_t x = 0; x < m->width; x++) {
            in_row += m->at[y * m->width + x];
            row[x + 1] = (row - pitch)[x + 1] + in_row;
        }
    }
    return table;
}

// The positions of a window, named by its last pixel (x, y), at which it holds foreground. A window
// that is wider than the image covers all the columns at several positions in a row, and holds the
// same at each. So it is cut down to the image's width, and that one position counts for them all.
// The height is treated in the same way.
static uint64_t count_windows(const Mask *m, const uint32_t *table, size_t side) {
    size_t width = MIN(side, m->width), height = MIN(side, m->height);
    uint64_t hits = 0;
    for (size_t y = 0; y < m->height + height - 1; y++) {
        const uint32_t *top = table + (MAX(y + 1, height) - height) * (m->width + 1);
        const uint32_t *bottom = table + MIN(y + 1, m->height) * (m->width + 1);
        uint64_t in_row = top[m->width] != bottom[m->width] ? side - width : 0;
        for (size_t x = 0; x < m->width + width - 1; x++) {
            size_t left = MAX(x + 1, width) - width, right = MIN(x + 1, m->width);
            in_row += bottom[right] - bottom[left] != top[right] - top[left];
        }
        hits += in_row * (y == m->height - 1 ? 1 + side - height : 1);
    }
    return hits;
}

Points sliding_reference(const Figure *figure) {
    Mask m = binarise(figure->image, figure->threshold, figure->dark);
    Points points = {m.count};
    if (m.count > 0) {
        points.longer = MAX(m.right - m.left, m.bottom - m.top);
        points.sizes = sliding_sizes(figure, points.longer);
    }
    uint32_t *table = summed_areas(&m);
    for (size_t i = 0; i < points.sizes.count; i++) {
        double side = points.sizes.at[i];
        points.measures[i] = (double)count_windows(&m, table, points.sizes.at[i]) / (side * side);
        progress(i + 1, points.sizes.count);
    }
    free(table);
    free(m.at);
    return points;
}
