#include "grid.h"

#include "attempt.h"

#include <math.h>
#include <string.h>

enum { MOST_ROWS = 15, MOST_COLUMNS = 15, LINE = 90 }; // enough for the weights of chapter 1's lab

size_t cell_size(Cell cell) {
    return cell == CELL_U8 ? 1 : cell == CELL_U16 ? 2 : cell <= CELL_F32 ? 4 : 8;
}

size_t grid_bytes(const Grid *grid) {
    return grid->width * grid->height * cell_size(grid->cell);
}

#define AT(type, i) ((const type *)grid->values)[i]

double grid_value(const Grid *grid, size_t i) {
    // clang-format off
    switch (grid->cell) {
    case CELL_U8: return AT(uint8_t, i);
    case CELL_U16: return AT(uint16_t, i);
    case CELL_U32: return AT(uint32_t, i);
    case CELL_I32: return AT(int32_t, i);
    case CELL_F32: return AT(float, i);
    case CELL_U64: return (double)AT(uint64_t, i);
    case CELL_I64: return (double)AT(int64_t, i);
    case CELL_F64: return AT(double, i);
    default: return AT(float, 2 * i);
    }
    // clang-format on
}

static bool is_float(Cell cell) {
    return cell == CELL_F32 || cell >= CELL_F64;
}

char *cell_text(const Grid *grid, size_t i) {
    static char text[64];
    if (grid->cell == CELL_U64)
        snprintf(text, sizeof text, "%llu", (unsigned long long)AT(uint64_t, i));
    else if (grid->cell == CELL_I64)
        snprintf(text, sizeof text, "%lld", (long long)AT(int64_t, i));
    else if (grid->cell == CELL_COMPLEX)
        snprintf(text, sizeof text, "%.4g%+.4gi", AT(float, 2 * i), AT(float, 2 * i + 1));
    else
        snprintf(text, sizeof text, is_float(grid->cell) ? "%.6g" : "%.0f", grid_value(grid, i));
    return text;
}

Grid image_grid(const char *title, const Image *image) {
    return (Grid){title, image->maxval > 255 ? CELL_U16 : CELL_U8, image->pixels, image->width,
                  image->height};
}

// Complex numbers are rounded on their way, so only a plain difference counts.
static bool differs(const Grid *grid, const Grid *other, size_t i) {
    size_t size = cell_size(grid->cell);
    if (grid->cell != CELL_COMPLEX)
        return memcmp(&AT(char, i *size), (const char *)other->values + i * size, size) != 0;
    const float *a = &AT(float, 2 * i), *b = (const float *)other->values + 2 * i;
    return !(hypotf(a[0] - b[0], a[1] - b[1]) <= 1e-3f * (hypotf(b[0], b[1]) + 1e-3f));
}

// The first of `shown` places of `count`, with `focus` near their middle.
static size_t window_start(size_t focus, size_t shown, size_t count) {
    return MIN(focus - MIN(focus, shown / 2), count - shown);
}

// The characters of the longest number near `focus`, and of a column's number.
static int cell_width(const Grid *grid, size_t focus) {
    size_t longest = 1, count = grid->width * grid->height;
    size_t reach = MOST_ROWS * (grid->height > 1 ? MIN(grid->width, 4096) : MOST_COLUMNS);
    for (size_t i = focus - MIN(focus, reach); i < MIN(focus + reach, count); i++)
        longest = MAX(longest, strlen(cell_text(grid, i)));
    return (int)MAX(longest, (size_t)snprintf(NULL, 0, "%zu", focus % grid->width + MOST_COLUMNS));
}

// A list is folded into rows, each of which starts with its first index. A cell that differs from
// its like in `other` gets a star.
static void put_grid(FILE *out, const Grid *grid, const Grid *other, size_t focus, int width) {
    size_t count = grid->width * grid->height, most = MIN(MOST_COLUMNS, LINE / (width + 2));
    bool is_list = grid->height == 1;
    size_t pitch = is_list ? most : grid->width, height = divide_up(count, pitch);
    size_t columns = MIN(most, grid->width), rows = MIN(is_list ? 6 : MOST_ROWS, height);
    size_t left = is_list ? 0 : window_start(focus % pitch, columns, pitch);
    size_t top = window_start(focus / pitch, rows, height);

    fprintf(out, "%s%s\n", grid->title, columns * rows < count ? ", in part" : "");
    fprintf(out, "%8s ", is_list ? "+" : "y \\ x");
    for (size_t x = left; x < left + columns; x++)
        fprintf(out, "%*zu", width + 2, x);
    for (size_t y = top; y < top + rows; y++) {
        fprintf(out, "\n%8zu:", is_list ? y * pitch : y);
        for (size_t i = y * pitch + left; i < MIN(y * pitch + left + columns, count); i++) {
            const char *star = other && differs(grid, other, i) ? "*" : "",
                       *text = cell_text(grid, i);
            fprintf(out, " %*s%s", MAX(width + 1 - (int)strlen(text), 1), star, text);
        }
    }
    fputc('\n', out);
}

bool show_grids(const Grid *inputs, Grid expected, const void *found) {
    FILE *out = test_state
                    ? fmemopen(test_state->running.grids, sizeof test_state->running.grids - 1, "w")
                    : NULL;
    if (!out)
        return false;
    Grid own = {"found, with a * at each difference", expected.cell, found, expected.width,
                expected.height};
    size_t count = expected.width * expected.height, focus = 0;
    while (focus + 1 < count && !differs(&own, &expected, focus))
        focus++;
    int width = count ? MAX(cell_width(&expected, focus), cell_width(&own, focus)) : 0;
    for (const Grid *in = inputs; in->title; in++) {
        bool alike = in->width == expected.width && in->height == expected.height;
        int needed = cell_width(in, alike ? focus : 0);
        put_grid(out, in, NULL, alike ? focus : 0, alike ? MAX(width, needed) : needed);
    }
    if (count > 0) {
        put_grid(out, &expected, NULL, focus, width);
        put_grid(out, &own, &expected, focus, width);
    }
    fclose(out);
    return false;
}
