// What `sliding` measures, in plain C.
#include "methods.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Four sizes for each doubling.
Sizes sliding_sizes(uint32_t width, uint32_t height) {
    Sizes sizes = {0};
    for (uint32_t k = 4, size; (size = (uint32_t)round(exp2(k / 4.0))) <= MAX(width, height) / 4;
         k++)
        if (sizes.count == 0 || size != sizes.at[sizes.count - 1])
            sizes.at[sizes.count++] = size;
    return sizes;
}

// A summed-area table: entry (x, y) is the foreground above and to the left of pixel (x, y).
static uint32_t *summed_areas(const Binary *m) {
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
static uint64_t count_windows(const Binary *m, const uint32_t *table, size_t side) {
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
    Binary m = binarise_reference(figure);
    Points points = choose_sizes(figure, sliding_sizes, m.all);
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
