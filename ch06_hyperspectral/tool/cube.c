// Reads any run of a cube's pixels, of any type, byte order and interleave, as floats. It goes
// block by block: the bytes of some pixels with all their bands, small enough to stay in the cache.
#include "envi.h"
#include "raw.h"

#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BLOCK_BYTES = 2 << 20 };

typedef struct {
    const Envi *envi;
    FILE *file;
    size_t size; // of a value
    size_t bands;
    uint32_t good[MAX_BANDS]; // the file's numbers of those bands
    double spectrum[MAX_BANDS];
    uint8_t *block;
    size_t seen, invalid; // pixels
} Reader;

// `count` values from value number `from` of the file go to place `to` of the block.
static void read_run(const Reader *reader, size_t from, size_t count, size_t to) {
    size_t size = reader->size;
    uint8_t *bytes = reader->block + to * size;
    ssize_t got =
        pread(fileno(reader->file), bytes, count * size, reader->envi->offset + from * size);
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
    size_t count = MIN(wanted, BLOCK_BYTES / reader->size / envi->bands);
    size_t plane = envi->interleave == BIP   ? 1
                   : envi->interleave == BIL ? envi->samples
                                             : (size_t)envi->samples * envi->lines;
    size_t within = first % plane, start = (first - within) * envi->bands + within;
    if (envi->interleave != BIP)
        count = MIN(count, plane - within);
    if (envi->interleave == BIP || count == plane)
        read_run(reader, start, count * envi->bands, 0);
    else
        for (size_t b = 0; b < reader->bands; b++)
            read_run(reader, start + reader->good[b] * plane, count, reader->good[b] * count);
    return count;
}

// The good bands of the pixel whose band b is value number `start + b * step` of the block.
static void gather(Reader *reader, size_t start, size_t step) {
#define GATHER(type)                                                                               \
    for (size_t b = 0; b < reader->bands; b++)                                                     \
        reader->spectrum[b] = ((const type *)reader->block)[start + reader->good[b] * step];       \
    return
    // clang-format off
    switch (reader->envi->type) {
    case 1: GATHER(uint8_t);
    case 2: GATHER(int16_t);
    case 3: GATHER(int32_t);
    case 4: GATHER(float);
    case 5: GATHER(double);
    case 12: GATHER(uint16_t);
    default: GATHER(uint32_t);
    }
    // clang-format on
}

// Returns whether the pixel is valid.
static bool store(const Reader *reader, float *values) {
    const Envi *envi = reader->envi;
    // A float32 file holds the ignore value rounded to a float.
    double ignore = !envi->has_ignore ? NAN : envi->type == 4 ? (float)envi->ignore : envi->ignore;
    double largest = 0;
    bool valid = true;
    for (size_t b = 0; b < reader->bands; b++) {
        double value = reader->spectrum[b];
        if (value == ignore || !isfinite(value))
            valid = false;
        largest = MAX(fabs(value), largest);
        values[b] = (float)value;
    }
    valid &= largest > 0;
    if (valid && (largest > FLT_MAX || (envi->type == 5 && largest < FLT_MIN)))
        fail("%s: holds %g, which is outside a float's range; scale the cube, or if that marks "
             "missing data, add 'data ignore value' to the header",
             envi->data_path, largest);
    for (size_t b = 0; b < reader->bands && !valid; b++)
        values[b] = NAN;
    return valid;
}

static void read_pixels(void *source, size_t first, size_t count, float *values, size_t pitch) {
    Reader *reader = source;
    bool by_pixel = reader->envi->interleave == BIP;
    for (size_t done = 0; done < count;) {
        size_t pixels = read_block(reader, first + done, count - done);
        for (size_t i = 0; i < pixels; i++, done++) {
            gather(reader, by_pixel ? i * reader->envi->bands : i, by_pixel ? 1 : pixels);
            bool valid = store(reader, values + done * pitch);
            if (first + done == reader->seen) {
                reader->seen++;
                reader->invalid += !valid;
            }
        }
    }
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
    if (is_pipe) // strips and endmembers need to seek
        input_spool(file, path, needed + 1);
    long long found = input_left(file);
    if (found > needed && is_pipe)
        fail("%s: has more than the %lld bytes that %s needs; check both", path, needed, source);
    if (found < needed || (found > needed && !envi->header_path))
        fail("%s: has %lld bytes, but %s needs %lld; check both", path, found, source, needed);
    if (found > needed)
        notice("%s: has %lld bytes, and %s needs only %lld; ignoring the rest", path, found, source,
               needed);
    return file;
}

Cube cube_open(const Envi *envi) {
    if (!envi->data_path)
        fail(
            "%s: has no data file beside it (the same name with .img, .dat, .raw, .bil, .bsq, .bip "
            "or no ending)",
            envi->header_path);
    Reader *reader = memset(allocate(1, sizeof *reader), 0, sizeof *reader);
    for (uint32_t b = 0; b < envi->bands; b++)
        if (!envi->bad[b])
            reader->good[reader->bands++] = b;
    if (reader->bands == 0)
        fail("%s: 'bbl' marks every band as bad", envi->header_path);
    reader->envi = envi;
    reader->file = open_values(envi);
    reader->size = envi_type_size(envi->type);
    reader->block = allocate(BLOCK_BYTES, 1);
    return (Cube){envi->lines, envi->samples, reader->bands, read_pixels, reader};
}

size_t cube_invalid(const Cube *cube) {
    return ((const Reader *)cube->source)->invalid;
}

void cube_close(Cube *cube) {
    Reader *reader = cube->source;
    fclose(reader->file);
    free(reader->block);
    free(reader);
}
