#include "pgm.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    FILE *file;
    const char *path;
    int kind; // the digit after the P
    int last; // the character that ended the latest number
} Reader;

Image image_new(uint32_t width, uint32_t height, uint32_t maxval) {
    Image image = {width, height, maxval, NULL};
    image.pixels = allocate(image_count(&image), pixel_size(&image));
    return image;
}

// A comment counts as the line end that closes it.
static int next_char(Reader *reader) {
    int c = getc_unlocked(reader->file);
    if (c == '#')
        while (c != '\n' && c != '\r' && c != EOF)
            c = getc_unlocked(reader->file);
    return c;
}

static uint32_t read_number(Reader *reader, const char *what, uint32_t low, uint32_t high) {
    int c = next_char(reader);
    while (isspace(c))
        c = next_char(reader);
    if (c == EOF)
        fail("%s: is cut short: %s is missing; copy it again", reader->path, what);
    if (high == 1 && reader->kind == 1 && (c == '0' || c == '1')) // P1 needs no spaces
        return c - '0';
    uint64_t value = 0;
    for (; isdigit(c) && value <= high; c = next_char(reader))
        value = value * 10 + (c - '0');
    if (value < low || value > high || (c != EOF && !isspace(c)))
        fail("%s: %s must be a whole number from %u to %u", reader->path, what, low, high);
    reader->last = c;
    return (uint32_t)value;
}

static int read_kind(FILE *file, const char *path) {
    char magic[3] = {0};
    if (fread(magic, 1, 2, file) == 0)
        fail("%s: is empty; expected a PGM, PBM or PPM image", path);
    if (magic[0] == 'P' && magic[1] >= '1' && magic[1] <= '6')
        return magic[1] - '0';
    static const char *const others[][3] = {{"\x89P", "PNG", "pngtopnm"},
                                            {"\xFF\xD8", "JPEG", "jpegtopnm"},
                                            {"II", "TIFF", "tifftopnm"},
                                            {"MM", "TIFF", "tifftopnm"},
                                            {"P7", "PAM", "pamtopnm"}};
    for (size_t i = 0; i < COUNT(others); i++)
        if (strcmp(magic, others[i][0]) == 0)
            fail("%s: is a %s image; convert it with Netpbm: %s '%s' > image.pnm", path,
                 others[i][1], others[i][2], path);
    fail("%s: is not a PGM, PBM or PPM image: those start with P1 to P6", path);
}

static uint32_t read_sample(Reader *reader, uint32_t maxval) {
    if (reader->kind <= 3)
        return read_number(reader, "a pixel", 0, maxval);
    int high = maxval > 255 ? getc_unlocked(reader->file) : 0, low = getc_unlocked(reader->file);
    if (low == EOF)
        fail("%s: is cut short; copy it again", reader->path);
    if ((uint32_t)(high << 8 | low) > maxval)
        fail("%s: a pixel is above the header's maxval of %u", reader->path, maxval);
    return high << 8 | low;
}

// P5 is read in one piece, since it is the format of large images.
static void read_p5(Reader *reader, Image *image) {
    size_t count = image_count(image);
    input_read(reader->file, reader->path, image->pixels, count * pixel_size(image));
    uint16_t *wide = image->pixels;
    for (size_t i = 0; image->maxval > 255 && i < count; i++)
        wide[i] = (uint16_t)(wide[i] << 8 | wide[i] >> 8); // the high byte comes first
    for (size_t i = 0; image->maxval != 255 && image->maxval != 65535 && i < count; i++)
        if (image_get(image, i) > image->maxval)
            fail("%s: a pixel is above the header's maxval of %u", reader->path, image->maxval);
}

static void read_pixels(Reader *reader, Image *image) {
    uint32_t maxval = image->maxval, bits = 0;
    size_t i = 0;
    for (uint32_t y = 0; y < image->height; y++) {
        for (uint32_t x = 0; x < image->width; x++) {
            if (reader->kind == 4) { // 8 pixels a byte, and each row starts a new byte
                bits = x % 8 ? bits << 1 : read_sample(reader, 255);
                image_set(image, i++, !(bits & 128));
                continue;
            }
            uint32_t value = read_sample(reader, maxval);
            if (reader->kind % 3 == 0) {
                uint32_t green = read_sample(reader, maxval), blue = read_sample(reader, maxval);
                value = (299 * value + 587 * green + 114 * blue + 500) / 1000;
            }
            image_set(image, i++, reader->kind == 1 ? !value : value); // in PBM, 1 is black
        }
    }
}

static int peek(FILE *file) {
    return ungetc(getc(file), file);
}

Image pgm_next(FILE *file, const char *path) {
    Reader reader = {file, path, read_kind(file, path), 0};
    bool bitmap = reader.kind % 3 == 1, colour = reader.kind % 3 == 0, binary = reader.kind > 3;
    uint32_t width = read_number(&reader, "the width", 1, INT32_MAX);
    uint32_t height = read_number(&reader, "the height", 1, INT32_MAX);
    uint32_t maxval = bitmap ? 1 : read_number(&reader, "maxval", 1, 65535);
    if ((int64_t)width * height > INT32_MAX)
        fail("%s: %u x %u is past the limit of %d pixels; cut it up", path, width, height,
             INT32_MAX);

    int64_t row = reader.kind == 4 ? (width + 7) / 8 : (int64_t)width * (colour ? 3 : 1);
    int64_t least = row * height * (binary && maxval > 255 ? 2 : 1), left = input_left(file);
    if (left >= 0 && left < least)
        fail("%s: is cut short: %u x %u pixels need %lld bytes, but it has %lld; copy it again",
             path, width, height, (long long)least, (long long)left);
    // One character ends the header. After a CR, a LF is the first pixel only if the size says so.
    if (binary && reader.last == '\r' && peek(file) == '\n' && left != least)
        getc(file);

    Image image = image_new(width, height, maxval);
    (reader.kind == 5 ? read_p5 : read_pixels)(&reader, &image);
    if (colour)
        notice("%s: is in colour; using its grey levels", path);
    return image;
}

bool pgm_more(FILE *file, const char *path) {
    Reader reader = {file, path, 0, 0};
    int c = next_char(&reader);
    while (isspace(c))
        c = next_char(&reader);
    if (c != 'P' && c != EOF)
        notice("%s: ignoring what follows the pixels; is the header right?", path);
    return c == 'P' && ungetc(c, file) != EOF;
}

Image pgm_read(const char *path) {
    FILE *file = input_open(path);
    Image image = pgm_next(file, path);
    if (pgm_more(file, path))
        notice("%s: holds several images; using the first", path);
    fclose(file);
    return image;
}

void pgm_put(FILE *file, const Image *image) {
    fprintf(file, "P5\n%u %u\n%u\n", image->width, image->height, image->maxval);
    size_t count = image_count(image);
    if (image->maxval <= 255) {
        fwrite(image->pixels, 1, count, file);
        return;
    }
    const uint16_t *wide = image->pixels;
    uint16_t swapped[1 << 14];
    for (size_t done = 0; done < count; done += COUNT(swapped)) {
        size_t part = MIN(COUNT(swapped), count - done);
        for (size_t i = 0; i < part; i++)
            swapped[i] = (uint16_t)(wide[done + i] << 8 | wide[done + i] >> 8);
        fwrite(swapped, 2, part, file);
    }
}

void pgm_write(const char *path, const Image *image) {
    pgm_put(output_open(path), image);
}
