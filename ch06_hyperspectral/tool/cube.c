// Reads any run of a cube's pixels, of any type, byte order and interleave, as floats. It goes
// block by block: the bytes of some pixels with all their bands, small enough to stay in the cache.
#include "envi.h"
#include "paths.h"

#include <assert.h>
#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BLOCK_BYTES = 2 << 20, LANES = 4 };

typedef struct {
    const Envi *envi;
    FILE *file;
    size_t size; // of a value
    size_t bands;
    uint32_t good[MAX_BANDS]; // the file's numbers of those bands
    double ignore[2];         // the values that mark missing data; NaN for none
    double *spectrum;
    double *level;    // that is taken off every spectrum, or NULL
    double *previous; // the latest valid spectrum among those seen
    uint8_t *block;
    size_t seen, invalid;   // pixels
    size_t distinct, faint; // valid ones that differ from the previous by much, and by little
} Reader;

// `count` values from value number `from` of the file go to place `to` of the block.
static void read_run(const Reader *reader, int64_t from, size_t count, size_t to) {
    size_t size = reader->size;
    uint8_t *bytes = reader->block + to * size;
    ssize_t got = pread(fileno(reader->file), bytes, count * size,
                        reader->envi->offset + from * (int64_t)size);
    if (got != (ssize_t)(count * size))
        fail("%s: cannot read: %s", reader->envi->data_path,
             got < 0 ? strerror(errno) : "it has become shorter");
    for (size_t i = 0; i < count && reader->envi->big_endian; i++, bytes += size) {
        for (size_t low = 0, high = size - 1; low < high; low++, high--) {
            uint8_t byte = bytes[low];
            bytes[low] = bytes[high];
            bytes[high] = byte;
        }
    }
}

// Reads up to `wanted` pixels, and returns how many. In BIP the block has them pixel after pixel,
// and otherwise band after band. BIL is laid out like BSQ within each line.
static size_t read_block(const Reader *reader, size_t first, size_t wanted) {
    const Envi *envi = reader->envi;
    size_t bytes = envi->interleave == BIP ? BLOCK_BYTES / 8 : BLOCK_BYTES; // which is one read
    size_t count = MIN(wanted, bytes / reader->size / envi->bands);
    size_t plane = envi->interleave == BIP   ? 1
                   : envi->interleave == BIL ? envi->samples
                                             : (size_t)envi->samples * envi->lines;
    size_t within = first % plane;
    int64_t start = (int64_t)(first - within) * envi->bands + (int64_t)within;
    if (envi->interleave != BIP)
        count = MIN(count, plane - within);
    if (envi->interleave == BIP || count == plane)
        read_run(reader, start, count * envi->bands, 0);
    else
        for (size_t b = 0; b < reader->bands; b++)
            read_run(reader, start + reader->good[b] * (int64_t)plane, count,
                     reader->good[b] * count);
    return count;
}

// The good bands of one of the `count` pixels in the block. Where they are neighbours, they go
// LANES at a time, which a compiler vectorises.
static void gather(Reader *reader, size_t pixel, size_t count) {
    bool by_pixel = reader->envi->interleave == BIP;
    size_t start = by_pixel ? pixel * reader->envi->bands : pixel, step = by_pixel ? 1 : count;
    size_t b = 0, bands = reader->bands,
           whole = by_pixel && bands == reader->envi->bands ? bands : 0;
    double *spectrum = reader->spectrum;
#define GATHER(type)                                                                               \
    for (type run[LANES]; b + LANES <= whole; b += LANES) {                                        \
        memcpy(run, (const type *)reader->block + start + b, sizeof run);                          \
        for (size_t lane = 0; lane < LANES; lane++)                                                \
            spectrum[b + lane] = (double)run[lane];                                                \
    }                                                                                              \
    for (; b < bands; b++)                                                                         \
        spectrum[b] = (double)((const type *)reader->block)[start + reader->good[b] * step];       \
    return
    // clang-format off
    switch (reader->envi->type) {
    case 1: GATHER(uint8_t);
    case 2: GATHER(int16_t);
    case 3: GATHER(int32_t);
    case 4: GATHER(float);
    case 5: GATHER(double);
    case 12: GATHER(uint16_t);
    case 13: GATHER(uint32_t);
    case 14: GATHER(int64_t);
    default: GATHER(uint64_t);
    }
    // clang-format on
}

static bool is_missing(const Reader *reader, double value) {
    return value == reader->ignore[0] || value == reader->ignore[1] || !isfinite(value);
}

// Returns the largest magnitude in the spectrum, once its gains and offsets are applied.
static double apply_gains(const Reader *reader, float *values) {
    double largest = 0;
    for (size_t b = 0; b < reader->bands; b++) {
        uint32_t band = reader->good[b];
        double value =
            reader->spectrum[b] * reader->envi->gains[band] + reader->envi->offsets[band];
        largest = MAX(fabs(value), largest);
        reader->spectrum[b] = value;
        values[b] = (float)value;
    }
    return largest;
}

// Rounds the spectrum to floats. Returns their largest magnitude if they are ordinary: finite, and
// none like an ignore value. Else returns 0. The loops are of a kind that a compiler vectorises.
static float store_if_ordinary(const Reader *reader, float *restrict values) {
    const double *spectrum = reader->spectrum;
    const float ignore = (float)reader->ignore[0];
    size_t bands = reader->bands;
    float most[LANES] = {0}, largest = 0;
    int unusual[LANES] = {0};
    for (size_t next = 0; bands >= LANES && next < bands; next += LANES) {
        size_t b = MIN(next, bands - LANES); // the last run overlaps the one before
        for (size_t lane = 0; lane < LANES; lane++) {
            float value = values[b + lane] = (float)spectrum[b + lane];
            most[lane] = MAX(fabsf(value), most[lane]);
            unusual[lane] |= (value == ignore) | !(fabsf(value) < FLT_MAX);
        }
    }
    for (size_t lane = 0; lane < LANES; lane++)
        largest = MAX(unusual[lane] ? INFINITY : most[lane], largest);
    return largest > FLT_MIN && largest < FLT_MAX ? largest : 0;
}

// Files often mark missing pixels without a word in their header, by -9999 or 65535 in every band.
static bool is_fill(const Reader *reader) {
    static const double largest[] = {[1] = UINT8_MAX,   INT16_MAX,  INT32_MAX, FLT_MAX, FLT_MAX,
                                     [12] = UINT16_MAX, UINT32_MAX, 0x1p63,    0x1p64};
    const double *spectrum = reader->spectrum;
    bool is_flat =
        reader->bands >= 3 && (*spectrum < 0 || *spectrum >= largest[reader->envi->type]);
    for (size_t b = 1; is_flat && b < reader->bands; b++)
        is_flat = spectrum[b] == *spectrum;
    return is_flat;
}

// Returns the largest magnitude in the spectrum, or 0 if the pixel is invalid.
static double store(const Reader *reader, float *values) {
    bool missing = is_fill(reader);
    double largest = missing || reader->envi->gains ? 0 : store_if_ordinary(reader, values);
    if (largest > 0)
        return largest;
    for (size_t b = 0; b < reader->bands; b++) {
        double value = reader->spectrum[b];
        missing |= is_missing(reader, value);
        largest = MAX(fabs(value), largest);
        values[b] = (float)value;
    }
    largest = missing ? 0 : largest;
    if (largest > 0 && reader->envi->gains)
        largest = apply_gains(reader, values);
    bool is_rounded = reader->envi->type == 5 || reader->envi->gains;
    if (largest > FLT_MAX || (is_rounded && largest > 0 && largest < FLT_MIN))
        fail("%s: holds %g, which is outside a float's range; scale the cube, or if that marks "
             "missing data, add 'data ignore value' to the header",
             reader->envi->data_path, largest);
    for (size_t b = 0; b < reader->bands && largest == 0; b++)
        values[b] = NAN;
    return largest;
}

static double take_off_level(const Reader *reader, float *values) {
    double largest = DBL_MIN; // a pixel that is now all zero still takes part
    for (size_t b = 0; b < reader->bands; b++) {
        values[b] = (float)(reader->spectrum[b] -= reader->level[b]);
        largest = MAX(fabs(reader->spectrum[b]), largest);
    }
    return largest;
}

// The kernels' sums in float32 confuse many winners if the pixels differ by less than 1e-4 of their
// values, which 16 bits hardly can. Past 2^53, even a double may have hidden a difference.
static void compare_with_previous(Reader *reader, double largest) {
    double *spectrum = reader->spectrum, difference = 0;
    double enough = (reader->size > 2 ? 1e-4 : 1e-5) * largest;
    if (reader->seen - reader->invalid > 1) {
        for (size_t b = 0; b < reader->bands && difference < enough; b++)
            difference = MAX(fabs(spectrum[b] - reader->previous[b]), difference);
        if (difference >= enough)
            reader->distinct++;
        else if (difference > 0 || (reader->envi->type >= 14 && largest >= 0x1p53))
            reader->faint++;
    }
    reader->spectrum = reader->previous;
    reader->previous = spectrum;
}

static void read_pixels(void *source, size_t first, size_t count, float *values, size_t pitch) {
    Reader *reader = source;
    for (size_t done = 0; done < count;) {
        size_t pixels = read_block(reader, first + done, count - done);
        for (size_t i = 0; i < pixels; i++, done++) {
            gather(reader, i, pixels);
            double largest = store(reader, values + done * pitch);
            if (largest > 0 && reader->level)
                largest = take_off_level(reader, values + done * pitch);
            if (first + done != reader->seen)
                continue;
            reader->seen++;
            if (largest > 0)
                compare_with_previous(reader, largest);
            else
                reader->invalid++;
        }
    }
}

// Strips and endmembers need to seek, so up to `most` bytes of a pipe go to a temporary file.
static FILE *copy_of(FILE *pipe, const char *path, long long most) {
    FILE *copy = temporary_file();
    char bytes[1 << 16];
    for (size_t got; !ferror(copy) && (got = fread(bytes, 1, MIN(most, 1 << 16), pipe));)
        most -= (long long)fwrite(bytes, 1, got, copy);
    if (ferror(pipe) || ferror(copy) || fseeko(copy, 0, SEEK_SET))
        fail("%s: cannot be copied to a temporary file: %s; name a file, not a pipe", path,
             strerror(errno));
    fclose(pipe);
    return copy;
}

static FILE *open_values(const Envi *envi) {
    const char *path = envi->data_path, *source = envi->header_path ? envi->header_path : "--shape";
    int64_t pixels = (int64_t)envi->lines * envi->samples;
    if (pixels > INT32_MAX)
        fail("%s: %u x %u is past the limit of %d pixels", path, envi->lines, envi->samples,
             INT32_MAX);
    long long needed = envi->offset + pixels * envi->bands * (int64_t)envi_type_size(envi->type);
    FILE *file = input_open(path);
    bool is_pipe = input_left(file) < 0 || ftello(file) != 0;
    if (is_pipe)
        file = copy_of(file, path, needed + 1);
    long long found = input_left(file);
    char start[256];
    if (!envi->header_path)
        check_raw(path, start, fread(start, 1, sizeof start, file));
    if (found > needed && is_pipe)
        fail("%s: has more than the %lld bytes that %s needs; check both", path, needed, source);
    if (found != needed && !envi->header_path)
        fail("%s: has %lld bytes, but --shape and --type need %lld; check both", path, found,
             needed);
    if (found < needed)
        fail("%s: has %lld bytes, but %s needs %lld; check its sizes, 'data type' and 'header "
             "offset', or copy the file again",
             path, found, source, needed);
    if (found > needed)
        fail("%s: has %lld bytes, but %s needs only %lld; check its sizes, 'data type' and 'header "
             "offset'. If the rest is a trailer, cut it off: head -c %lld < %s > cut.img",
             path, found, source, needed, needed, shell_word(path));
    return file;
}

// A float32 file holds the ignore value rounded to a float. Headers also round the usual one,
// FLT_MAX, to a few digits.
static void set_ignore_values(Reader *reader) {
    const Envi *envi = reader->envi;
    double ignore = envi->has_ignore ? envi->ignore : NAN;
    reader->ignore[0] = envi->type == 4 ? (float)ignore : ignore;
    reader->ignore[1] = fabs(fabs(ignore) / FLT_MAX - 1) <= 1e-3 ? copysign(FLT_MAX, ignore) : NAN;
}

static void list_good_bands(Reader *reader) {
    reader->bands = 0;
    for (uint32_t b = 0; b < reader->envi->bands; b++)
        if (!reader->envi->bad[b])
            reader->good[reader->bands++] = b;
}

// Leaves in the list of good bands those that hold no valid value at all. Each band goes at its
// first valid value, so most cubes end the search at their first pixel.
static void keep_empty_bands(Reader *reader) {
    size_t total = (size_t)reader->envi->lines * reader->envi->samples;
    for (size_t done = 0, pixels; done < total && reader->bands > 0; done += pixels) {
        pixels = read_block(reader, done, total - done);
        for (size_t i = 0; i < pixels && reader->bands > 0; i++) {
            gather(reader, i, pixels);
            size_t kept = 0;
            for (size_t b = 0; b < reader->bands; b++)
                if (is_missing(reader, reader->spectrum[b]))
                    reader->good[kept++] = reader->good[b];
            reader->bands = kept;
        }
    }
}

// One empty band would make every pixel invalid. If all are empty, cube_report() says so.
static void drop_empty_bands(Reader *reader, Envi *envi) {
    size_t all = reader->bands;
    keep_empty_bands(reader);
    if (reader->bands > 0 && reader->bands < all) {
        char *list = allocate(reader->bands, sizeof ", 16384"), *end = list;
        for (size_t b = 0; b < reader->bands; b++) {
            envi->bad[reader->good[b]] = true;
            end += sprintf(end, b ? ", %u" : "%u", reader->good[b] + 1);
        }
        notice("%s: dropping band%s %s (counted from 1): every value there is non-finite or the "
               "ignore value",
               envi->data_path, reader->bands > 1 ? "s" : "", list);
        free(list);
    }
    list_good_bands(reader);
}

// From one value to the next, the most significant byte changes least.
static void check_byte_order(const Reader *reader) {
    const Envi *envi = reader->envi;
    size_t size = reader->size, pixels = (size_t)envi->lines * envi->samples;
    size_t count = read_block(reader, pixels / 2, pixels - pixels / 2) * envi->bands;
    uint64_t first = 0, last = 0, used = 0;
    for (const uint8_t *at = reader->block + size; at < reader->block + count * size; at += size) {
        first += abs(at[0] - *(at - size));
        last += abs(at[size - 1] - at[-1]);
        used |= at[0];
    }
    if (used && last > 8 * first && last > 16 * count)
        fail("%s: has no 'byte order', and the values look big-endian; add 'byte order = 1', or 0 "
             "if they are not",
             envi->header_path);
    notice("%s: has no 'byte order'; taking 0, little-endian", envi->header_path);
}

Cube cube_open(Envi *envi) {
    if (!envi->data_path)
        fail(
            "%s: has no data file beside it (the same name with .img, .dat, .raw, .bil, .bsq, .bip "
            "or no ending)",
            envi->header_path);
    Reader *reader = memset(allocate(1, sizeof *reader), 0, sizeof *reader);
    reader->envi = envi;
    list_good_bands(reader);
    if (reader->bands == 0)
        fail("%s: 'bbl' marks every band as bad", envi->header_path);
    reader->file = open_values(envi);
    reader->size = envi_type_size(envi->type);
    assert(reader->size > 0); // any other type has been refused
    reader->block = allocate(BLOCK_BYTES, 1);
    reader->spectrum = allocate(reader->bands, sizeof(double));
    reader->previous = allocate(reader->bands, sizeof(double));
    if (envi->header_path && !envi->has_byte_order && reader->size > 1)
        check_byte_order(reader);
    set_ignore_values(reader);
    drop_empty_bands(reader, envi);
    return (Cube){envi->lines, envi->samples, reader->bands, read_pixels, reader};
}

// The level is the spectrum of a pixel, if most of some pixels from all over the cube lie within a
// hundredth of the one before.
void cube_remove_level(const Cube *cube) {
    enum { PROBES = 16 };
    Reader *reader = cube->source;
    size_t bytes = cube->bands * sizeof(double), valid = 0, near = 0;
    float *values = allocate(cube->bands, sizeof *values);
    double *level = allocate(bytes, 1);
    for (size_t i = 0, probes = MIN(cube_pixels(cube), PROBES); i < probes; i++) {
        read_block(reader, (uint64_t)(2 * i + 1) * cube_pixels(cube) / (2 * probes), 1);
        gather(reader, 0, 1);
        double largest = store(reader, values), difference = 0;
        for (size_t b = 0; valid > 0 && b < cube->bands; b++)
            difference = MAX(fabs(reader->spectrum[b] - reader->previous[b]), difference);
        if (largest == 0 || largest >= 0x1p53)
            continue;
        if (valid++ > 0 && difference < 1e-2 * largest) {
            near++;
            memcpy(level, reader->spectrum, bytes);
        }
        memcpy(reader->previous, reader->spectrum, bytes);
    }
    free(values);
    if (2 * near > valid)
        reader->level = level;
    else
        free(level);
}

void cube_restore_level(const Cube *cube, float *spectra, size_t count) {
    const double *level = ((const Reader *)cube->source)->level;
    for (size_t i = 0; level && i < count * cube->bands; i++)
        spectra[i] = (float)(spectra[i] + level[i % cube->bands]);
}

void cube_report(const Cube *cube, const char *path) {
    const Reader *reader = cube->source;
    if (reader->invalid == cube_pixels(cube))
        fail("%s: every pixel is all zero or fill, or holds a non-finite or ignore value; mark the "
             "bands "
             "at fault with 'bbl' in the header",
             path);
    if (reader->invalid > 0)
        notice("%s: %zu of %zu pixels take no part: they are all zero or fill, or hold a "
               "non-finite or "
               "ignore value",
               path, reader->invalid, cube_pixels(cube));
    if (reader->faint > reader->distinct)
        fail("%s: its pixels differ by so small a share of their values that float32 cannot "
             "resolve them; subtract the common level, as 'data offset values' in the header can",
             path);
}

void cube_close(Cube *cube) {
    Reader *reader = cube->source;
    fclose(reader->file);
    free(reader->block);
    free(reader->spectrum);
    free(reader->level);
    free(reader->previous);
    free(reader);
}
