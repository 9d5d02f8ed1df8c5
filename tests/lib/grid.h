// Lays out a failing case for the student: its input, and the expected and the found values.
#ifndef GRID_H
#define GRID_H

#include "pgm.h"

typedef enum {
    CELL_U8,
    CELL_U16,
    CELL_U32,
    CELL_I32,
    CELL_F32,
    CELL_U64,
    CELL_I64,
    CELL_F64,
    CELL_COMPLEX
} Cell;

typedef struct {
    const char *title;
    Cell cell;
    const void *values;   // row after row
    size_t width, height; // a list has a height of 1
} Grid;

size_t cell_size(Cell cell);
size_t grid_bytes(const Grid *grid);
double grid_value(const Grid *grid, size_t i); // of a complex number, the real part
char *cell_text(const Grid *grid, size_t i);   // valid until the next call
Grid image_grid(const char *title, const Image *image);

// `inputs` ends with {0}, and `found` is laid out as `expected` is. Of a large grid, this shows the
// part round the first difference. It does nothing outside the checker. Returns false.
bool show_grids(const Grid *inputs, Grid expected, const void *found);

#endif
