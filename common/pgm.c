#include "pgm.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_HEADER = 16 << 20, MAX_SPOOL = 512 << 20 };
enum { WIDTH, HEIGHT, MAXVAL };

typedef struct {
    FILE *file;
    const char *path;
    int kind;             // the digit after the P
    uint64_t header[3];   // WIDTH, HEIGHT, MAXVAL
    size_t room;          // the characters that may still come
    int last;             // the character that ended the latest number
    bool last_is_comment; // or the line end that stands for one
    bool comments_vanish; // see read_header()
} Reader;

static int take(Reader *reader) {
    if (reader->room-- == 0)
        fail("%s: a gap between its pixels or its header is past the limit of %d bytes",
             reader->path, MAX_HEADER);
    return getc_unlocked(reader->file);
}

static int next_char(Reader *reader) {
    int c = take(reader);
    reader->last_is_comment = c == '#';
    while (c == '#') {
        while (c != '\n' && c != '\r' && c != EOF)
            c = take(reader);
        if (reader->comments_vanish) // with the line end that closes them
            c = take(reader);
    }
    return c;
}

static int skip_space(Reader *reader) {
    int c = next_char(reader);
    while (isspace(c))
        c = next_char(reader);
    return c;
}

// Appends the digits from `c` on. Stops once the number is too large for any use.
static uint64_t add_digits(Reader *reader, uint64_t value, int c) {
    for (; isdigit(c) && value <= INT32_MAX; c = next_char(reader))
        value = value * 10 + (c - '0');
    reader->last = c;
    return value;
}

static uint64_t read_number(Reader *reader, const char *what) {
    int c = skip_space(reader);
    if (c == EOF)
        fail("%s: is cut short: %s is missing; copy it again", reader->path, what);
    return add_digits(reader, 0, c);
}

static uint32_t in_range(const Reader *reader, uint64_t value, const char *what, uint32_t low,
                         uint32_t high) {
    if (value < low || value > high || (reader->last != EOF && !isspace(reader->last)))
        fail("%s: %s must be a whole number from %u to %u", reader->path, what, low, high);
    return (uint32_t)value;
}

static int read_kind(FILE *file, const char *path) {
    char magic[3] = {0};
    if (fread(magic, 1, 2, file) == 0)
        fail("%s: is empty; expected a PGM, PBM or PPM image", path);
    if (magic[0] == 'P' && magic[1] >= '1' && magic[1] <= '6')
        return magic[1] - '0';
    static const char *const others[][3] = {{"\x89P", "PNG", "pngtopnm -mix -background white"},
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

static uint32_t plain_sample(Reader *reader) {
    reader->room = MAX_HEADER;
    if (reader->kind == 1) { // P1 needs no spaces
        int c = skip_space(reader);
        if (c != '0' && c != '1')
            fail("%s: %s", reader->path,
                 c == EOF ? "is cut short; copy it again" : "a pixel must be 0 or 1");
        return c - '0';
    }
    return in_range(reader, read_number(reader, "a pixel"), "a pixel", 0, reader->header[MAXVAL]);
}

// The bytes of a binary image's pixels, or the numbers of a plain one's.
static int64_t raster_size(const Reader *reader) {
    int64_t width = (int64_t)reader->header[WIDTH], height = (int64_t)reader->header[HEIGHT];
    int64_t row = reader->kind == 4 ? (width + 7) / 8 : width * (reader->kind % 3 ? 1 : 3);
    return row * height * (reader->kind > 3 && reader->header[MAXVAL] > 255 ? 2 : 1);
}

static bool image_starts(FILE *file, off_t place) {
    unsigned char magic[2];
    return pread(fileno(file), magic, 2, place) == 2 && magic[0] == 'P' && isdigit(magic[1]);
}

// Whether a binary raster that starts here ends with the file, or where another image starts.
static bool raster_fits(const Reader *reader) {
    return input_left(reader->file) == raster_size(reader) ||
           image_starts(reader->file, ftello(reader->file) + raster_size(reader));
}

// The size of a pipe shows only once it has been copied.
static void learn_size(const Reader *reader) {
    if (input_left(reader->file) >= 0)
        return;
    input_spool(reader->file, reader->path, MAX_SPOOL + 1);
    if (input_left(reader->file) > MAX_SPOOL)
        fail(
            "%s: a pipe whose header has CRLF line ends, or a comment that touches a number, has a "
            "limit of %d bytes; save it to a file first",
            reader->path, MAX_SPOOL);
}

// Tries the rest of the header, from within number `field`, on a copy of the reader.
static bool fits_without_comments(Reader reader, int field, int fields) {
    learn_size(&reader);
    off_t start = ftello(reader.file);
    uint64_t *header = reader.header;
    reader.comments_vanish = true;
    header[field] = add_digits(&reader, header[field], next_char(&reader));
    while (++field < fields && isspace(reader.last))
        header[field] = add_digits(&reader, 0, skip_space(&reader));
    bool fits = isspace(reader.last) && header[WIDTH] <= INT32_MAX / MAX(header[HEIGHT], 1) &&
                header[HEIGHT] <= INT32_MAX;
    int64_t numbers = 0;
    for (int c, before = ' '; reader.kind <= 3 && (c = getc_unlocked(reader.file)) != EOF;
         before = c)
        numbers += isdigit(c) && (reader.kind == 1 || !isdigit(before));
    fits = fits && raster_size(&reader) > 0 &&
           (reader.kind > 3 ? raster_fits(&reader) : numbers == raster_size(&reader));
    fseeko(reader.file, start, SEEK_SET);
    return fits;
}

// To Netpbm's programs, a comment is a line end. To its specification it is nothing at all, so it
// may stand within a number, and cannot end the header. Where they differ, the file's size decides.
static void read_header(Reader *reader) {
    static const char *const names[] = {"the width", "the height", "maxval"};
    int fields = reader->kind % 3 == 1 ? 2 : 3; // a bitmap has no maxval
    for (int field = 0; field < fields; field++) {
        uint64_t *value = &reader->header[field];
        *value = read_number(reader, names[field]);
        if (reader->last_is_comment && !reader->comments_vanish &&
            fits_without_comments(*reader, field, fields)) {
            reader->comments_vanish = true;
            *value = add_digits(reader, *value, next_char(reader));
        }
        in_range(reader, *value, names[field], 1, field == MAXVAL ? 65535 : INT32_MAX);
    }
    reader->comments_vanish = false;
}

// One character ends the header. After a CR, a LF is the first pixel only if the size says so.
static void pass_line_feed(Reader *reader) {
    FILE *file = reader->file;
    if (reader->kind <= 3 || reader->last != '\r' || ungetc(getc(file), file) != '\n')
        return;
    learn_size(reader);
    if (raster_fits(reader))
        return;
    getc(file);
    if (!raster_fits(reader) && input_left(file) > raster_size(reader) + 2)
        fail("%s: has CRLF line ends and too many bytes; if it was saved as text, its pixels are "
             "spoilt, so write it again in binary mode",
             reader->path);
}

// Reads a header, up to the first pixel. Exits if it promises more than `most` pixels.
static Reader start_image(FILE *file, const char *path, size_t most) {
    Reader reader = {file, path, read_kind(file, path), {[MAXVAL] = 1}, MAX_HEADER};
    read_header(&reader);
    uint32_t width = reader.header[WIDTH], height = reader.header[HEIGHT];
    if ((uint64_t)width * height > most)
        fail("%s: %u x %u is past the limit of %zu pixels; cut it up", path, width, height, most);
    pass_line_feed(&reader);
    return reader;
}

Image image_new(uint32_t width, uint32_t height, uint32_t maxval) {
    Image image = {width, height, maxval, NULL};
    image.pixels = allocate(image_count(&image), pixel_size(&image));
    return image;
}

static uint32_t read_sample(Reader *reader, uint32_t maxval) {
    if (reader->kind <= 3)
        return plain_sample(reader);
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

PgmInput pgm_start(FILE *file, const char *path, size_t most) {
    Reader reader = start_image(file, path, most);
    uint32_t width = reader.header[WIDTH], height = reader.header[HEIGHT];
    long long least = raster_size(&reader), left = input_left(file);
    if (left >= 0 && left < least)
        fail("%s: is cut short: %u x %u pixels need %lld bytes, but it has %lld; copy it again",
             path, width, height, least, left);
    if (reader.kind % 3 == 0)
        notice("%s: is in colour; using its grey levels", path);
    return (PgmInput){file, path, reader.kind, {width, height, reader.header[MAXVAL]}};
}

Image pgm_rows(const PgmInput *input, Image rows) {
    Reader reader = {input->file, input->path, input->kind, {[MAXVAL] = rows.maxval}};
    (reader.kind == 5 ? read_p5 : read_pixels)(&reader, &rows);
    return rows;
}

Image pgm_next(FILE *file, const char *path, size_t most) {
    PgmInput in = pgm_start(file, path, most);
    return pgm_rows(&in, image_new(in.shape.width, in.shape.height, in.shape.maxval));
}

bool pgm_exceeds(FILE *file, const char *path, size_t most) {
    if (input_left(file) < 0)
        return false;
    off_t start = ftello(file);
    Reader first = start_image(file, path, most);
    off_t stride = ftello(file) - start + raster_size(&first);
    off_t fitting = (off_t)(most / first.header[WIDTH] / first.header[HEIGHT]);
    fseeko(file, start, SEEK_SET);
    return first.kind > 3 && image_starts(file, start + fitting * stride);
}

bool pgm_more(FILE *file, const char *path) {
    int c = skip_space(&(Reader){file, path, .room = MAX_HEADER});
    if (c != 'P' && c != EOF)
        notice("%s: ignoring what follows the pixels; is the header right?", path);
    return c == 'P' && ungetc(c, file) != EOF;
}

Image pgm_read(const char *path) {
    FILE *file = input_open(path);
    Image image = pgm_next(file, path, INT32_MAX);
    if (pgm_more(file, path))
        notice("%s: holds several images; using the first", path);
    fclose(file);
    return image;
}

void pgm_put_rows(FILE *file, const Image *image, uint32_t top, uint32_t height) {
    if (top == 0)
        fprintf(file, "P5\n%u %u\n%u\n", image->width, height, image->maxval);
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

void pgm_put(FILE *file, const Image *image) {
    pgm_put_rows(file, image, 0, image->height);
}

void pgm_write(const char *path, const Image *image) {
    pgm_put(output_open(path), image);
}
