// Reads a cube's values, of any type, byte order and interleave, into floats, pixel after pixel.
#include "envi.h"
#include "raw.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

size_t envi_type_size(int type) {
    static const uint8_t sizes[] = {
        [1] = 1, [2] = 2, [3] = 4, [4] = 4, [5] = 8, [12] = 2, [13] = 4};
    return type >= 0 && type < (int)COUNT(sizes) ? sizes[type] : 0;
}

static double decode(const Envi *envi, const uint8_t *bytes, size_t size) {
    union {
        uint64_t bits;
        int16_t i16;
        int32_t i32;
        float f32;
        double f64;
    } value = {0};
    for (size_t i = 0; i < size; i++)
        value.bits |= (uint64_t)bytes[i] << 8 * (envi->big_endian ? size - 1 - i : i);
    switch (envi->type) {
    case 2:
        return value.i16;
    case 3:
        return value.i32;
    case 4:
        return value.f32;
    case 5:
        return value.f64;
    default:
        return (double)value.bits;
    }
}

static FILE *open_values(const Envi *envi) {
    const char *path = envi->data_path, *source = envi->header_path ? envi->header_path : "--shape";
    int64_t pixels = (int64_t)envi->lines * envi->samples;
    if (pixels > INT32_MAX)
        fail("%s: %u x %u is past the limit of %d pixels", path, envi->lines, envi->samples,
             INT32_MAX);
    FILE *file = input_open(path);
    long long found = input_left(file);
    long long needed = envi->offset + pixels * envi->bands * (int64_t)envi_type_size(envi->type);
    if (found >= 0 && (found < needed || (found > needed && !envi->header_path)))
        fail("%s: has %lld bytes, but %s needs %lld; check both", path, found, source, needed);
    if (found > needed)
        notice("%s: has %lld bytes, and %s needs only %lld; ignoring the rest", path, found, source,
               needed);
    if (envi->offset && fseeko(file, envi->offset, SEEK_CUR))
        fail("%s: cannot skip its header offset; use a file, not a pipe", path);
    return file;
}

static void store(const Envi *envi, Cube *cube, size_t pixel, size_t band, double value) {
    // A float32 file holds the ignore value rounded to a float.
    bool ignored =
        envi->has_ignore && value == (envi->type == 4 ? (float)envi->ignore : envi->ignore);
    if (ignored || !isfinite(value)) {
        cube->valid[pixel] = 0;
        value = 0;
    } else if (fabs(value) > FLT_MAX) {
        fail("%s: holds %g, which is past a float's range; if it marks missing data, add "
             "'data ignore value' to the header",
             envi->data_path, value);
    }
    cube->values[pixel * cube->bands + band] = (float)value;
}

// The file is a series of runs: a pixel's bands in BIP, else one band of one line.
static void read_values(const Envi *envi, FILE *file, const uint32_t *good_band, Cube *cube) {
    size_t size = envi_type_size(envi->type), lines = envi->lines, bands = envi->bands;
    size_t length = envi->interleave == BIP ? bands : envi->samples;
    uint8_t *bytes = allocate(length, size);
    for (size_t run = 0; run < cube_pixels(cube) * bands / length; run++) {
        input_read(file, envi->data_path, bytes, length * size);
        size_t line = envi->interleave == BSQ ? run % lines : run / bands;
        size_t band = envi->interleave == BSQ ? run / lines : run % bands;
        for (size_t i = 0; i < length; i++) {
            size_t b = envi->interleave == BIP ? i : band;
            size_t pixel = envi->interleave == BIP ? run : line * length + i;
            if (!envi->bad[b])
                store(envi, cube, pixel, good_band[b], decode(envi, bytes + i * size, size));
        }
    }
    if (input_left(file) < 0 && getc(file) != EOF)
        fail("%s: has more bytes than its shape needs; check both", envi->data_path);
    free(bytes);
}

Cube cube_read(const Envi *envi) {
    Cube cube = {envi->lines, envi->samples};
    uint32_t good_band[MAX_BANDS]; // each band's number among the good ones
    for (uint32_t b = 0; b < envi->bands; b++) {
        good_band[b] = cube.bands;
        cube.bands += !envi->bad[b];
    }
    if (cube.bands == 0)
        fail("%s: 'bbl' marks every band as bad", envi->header_path);

    FILE *file = open_values(envi);
    size_t pixels = cube_pixels(&cube);
    cube.values = allocate(pixels * cube.bands, sizeof *cube.values);
    cube.valid = memset(allocate(pixels, 1), 1, pixels);
    read_values(envi, file, good_band, &cube);
    fclose(file);

    for (size_t pixel = 0; pixel < pixels; pixel++) {
        size_t zeros = 0;
        while (zeros < cube.bands && cube.values[pixel * cube.bands + zeros] == 0)
            zeros++;
        cube.valid[pixel] &= zeros < cube.bands;
    }
    return cube;
}

void cube_free(Cube *cube) {
    free(cube->values);
    free(cube->valid);
}
