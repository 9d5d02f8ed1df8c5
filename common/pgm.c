#include "pgm.h"

#include <ctype.h>
#include <string.h>
#include <unistd.h>

enum { MAX_HEADER = 16 << 20 };

// As in Netpbm's programs, a comment reads as a line end. It is a CR, since a LF may follow.
static int next_char(PgmInput *in) {
    for (bool in_comment = false; in->room-- > 0;) {
        int c = getc_unlocked(in->file);
        in_comment |= c == '#';
        if (!in_comment || c == '\n' || c == '\r' || c == EOF)
            return in->last = in_comment && c != EOF ? '\r' : c;
        in->is_ambiguous |= isdigit(in->last) != 0; // to its specification, the number may go on
    }
    fail("%s: a gap between its pixels or its header is past the limit of 16 MiB", in->path);
}

static int skip_space(PgmInput *in) {
    while (isspace(next_char(in)))
        continue;
    return in->last;
}

static uint32_t read_number(PgmInput *in, const char *what, uint32_t low, uint32_t high) {
    if (skip_space(in) == EOF)
        fail("%s: is cut short: %s is missing; copy it again", in->path, what);
    if (in->kind == 1 && high == 1 && (in->last == '0' || in->last == '1')) // P1 needs no spaces
        return in->last - '0';
    uint64_t value = 0;
    for (; isdigit(in->last) && value <= high; next_char(in))
        value = value * 10 + (in->last - '0');
    if (value < low || value > high || (in->last != EOF && !isspace(in->last)))
        fail("%s: %s must be a whole number from %u to %u", in->path, what, low, high);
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
            fail("%s: is a %s image; convert it with Netpbm: %s < %s > image.pnm", path,
                 others[i][1], others[i][2], shell_word(path));
    fail("%s: is not a PGM, PBM or PPM image: those start with P1 to P6", path);
}

// The bytes of a binary image's pixels, or the numbers of a plain one's.
static int64_t raster_size(const PgmInput *in) {
    int64_t width = in->shape.width;
    int64_t row = in->kind == 4 ? (width + 7) / 8 : width * (in->kind % 3 ? 1 : 3);
    return row * in->shape.height * (in->kind > 3 && in->shape.maxval > 255 ? 2 : 1);
}

// One character ends the header, so a LF after a CR is the first pixel, unless the writer meant
// CRLF. A file's size tells which. A pipe is read as Netpbm would, and checked at its end.
static void pass_line_feed(PgmInput *in) {
    if (in->kind <= 3 || in->last != '\r' || ungetc(getc(in->file), in->file) != '\n')
        return;
    char after[3] = {0}; // the pixels, if they start at the LF
    off_t end = ftello(in->file) + raster_size(in);
    ssize_t extra = input_left(in->file) < 0 ? 0 : pread(fileno(in->file), after, 3, end);
    if (extra > 0 && !(after[0] == 'P' && isdigit((unsigned char)after[1])))
        getc(in->file);
    in->is_ambiguous = true;
}

PgmInput pgm_start(FILE *file, const char *path, size_t most) {
    PgmInput in = {file, path, read_kind(file, path), .room = MAX_HEADER};
    uint32_t width = in.shape.width = read_number(&in, "the width", 1, INT32_MAX);
    uint32_t height = in.shape.height = read_number(&in, "the height", 1, INT32_MAX);
    in.shape.maxval = in.kind % 3 == 1 ? 1 : read_number(&in, "maxval", 1, 65535); // not in PBM
    if ((uint64_t)width * height > most)
        fail("%s: %u x %u is past the limit of %zu pixels; cut it up", path, width, height, most);
    pass_line_feed(&in);
    long long least = raster_size(&in), left = input_left(file);
    if (left >= 0 && left < least)
        fail("%s: is cut short: %u x %u pixels need %lld bytes, but it has %lld; copy it again",
             path, width, height, least, left);
    if (in.kind % 3 == 0)
        notice("%s: is in colour; using its grey levels", path);
    return in;
}

// P5 is read in one piece, since it is the format of large images.
static void read_p5(PgmInput *in, Image *rows) {
    size_t count = image_count(rows);
    input_read(in->file, in->path, rows->pixels, count * pixel_size(rows));
    uint16_t *wide = rows->pixels;
    for (size_t i = 0; rows->maxval > 255 && i < count; i++)
        wide[i] = (uint16_t)(wide[i] << 8 | wide[i] >> 8); // the high byte comes first
    for (size_t i = 0; rows->maxval != 255 && rows->maxval != 65535 && i < count; i++)
        if (image_get(rows, i) > rows->maxval)
            fail("%s: a pixel is above the header's maxval of %u", in->path, rows->maxval);
}

static uint32_t read_sample(PgmInput *in) {
    uint32_t maxval = in->kind == 4 ? 255 : in->shape.maxval;
    in->room = MAX_HEADER;
    if (in->kind <= 3)
        return read_number(in, "a pixel", 0, maxval);
    int high = maxval > 255 ? getc_unlocked(in->file) : 0, low = getc_unlocked(in->file);
    if (low == EOF)
        fail("%s: is cut short; copy it again", in->path);
    if ((uint32_t)(high << 8 | low) > maxval)
        fail("%s: a pixel is above the header's maxval of %u", in->path, maxval);
    return high << 8 | low;
}

static void read_row(PgmInput *in, Image *rows, size_t first) {
    for (uint32_t x = 0, value = 0; x < rows->width; x++) {
        value = in->kind == 4 && x % 8 ? value << 1 : read_sample(in); // P4 has 8 pixels a byte
        if (in->kind % 3 == 0) {
            uint32_t green = read_sample(in), blue = read_sample(in);
            value = (299 * value + 587 * green + 114 * blue + 500) / 1000;
        }
        // In PBM, 1 is black.
        image_set(rows, first + x, in->kind == 4 ? !(value & 128) : in->kind == 1 ? !value : value);
    }
}

// Whether the file ends here, or another image starts.
static bool at_image_end(PgmInput *in) {
    int first = in->kind <= 3 ? skip_space(in) : getc(in->file);
    int second = ungetc(getc(in->file), in->file);
    return ungetc(first, in->file) == EOF || (first == 'P' && isdigit(second));
}

Image pgm_rows(PgmInput *in, Image rows) {
    if (in->kind == 5)
        read_p5(in, &rows);
    for (size_t y = 0; in->kind != 5 && y < rows.height; y++)
        read_row(in, &rows, y * rows.width);
    in->rows_read += rows.height;
    if (in->is_ambiguous && in->rows_read == in->shape.height && !at_image_end(in))
        fail("%s: too many bytes follow a header with CRLF or a comment that touches a number. If "
             "it was saved as text, write it again in binary mode; if it is a pipe, name a file",
             in->path);
    return rows;
}

Image image_new(uint32_t width, uint32_t height, uint32_t maxval) {
    return (Image){width, height, maxval, allocate((size_t)width * height, maxval > 255 ? 2 : 1)};
}

Image pgm_next(FILE *file, const char *path, size_t most) {
    PgmInput in = pgm_start(file, path, most);
    return pgm_rows(&in, image_new(in.shape.width, in.shape.height, in.shape.maxval));
}

bool pgm_more(FILE *file, const char *path) {
    int c = skip_space(&(PgmInput){file, path, .room = MAX_HEADER});
    if (c != 'P' && c != EOF)
        fail("%s: more follows the pixels than its header promises; check its size and maxval",
             path);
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

void pgm_put_rows(FILE *file, const Image *rows, uint32_t top, uint32_t height) {
    if (top == 0)
        fprintf(file, "P5\n%u %u\n%u\n", rows->width, height, rows->maxval);
    if (rows->maxval <= 255)
        fwrite(rows->pixels, 1, image_count(rows), file);
    uint16_t *wide = rows->pixels, swapped[1 << 14];
    for (size_t done = 0; rows->maxval > 255 && done < image_count(rows); done += COUNT(swapped)) {
        size_t part = MIN(COUNT(swapped), image_count(rows) - done);
        for (size_t i = 0; i < part; i++)
            swapped[i] = (uint16_t)(wide[done + i] << 8 | wide[done + i] >> 8);
        fwrite(swapped, 2, part, file);
    }
}

void pgm_write(const char *path, const Image *image) {
    pgm_put_rows(output_open(path), image, 0, image->height);
}
