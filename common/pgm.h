// Grey images. Reads the Netpbm formats P1 to P6, and writes P5.
#ifndef PGM_H
#define PGM_H

#include "raw.h"

typedef struct {
    uint32_t width, height; // at most 2^31 - 1 pixels in all
    uint32_t maxval;        // white, from 1 to 65535
    void *pixels;           // row after row: uint8_t up to maxval 255, else uint16_t. free() them
} Image;

static inline size_t image_count(const Image *image) {
    return (size_t)image->width * image->height;
}

static inline size_t pixel_size(const Image *image) {
    return image->maxval > 255 ? 2 : 1;
}

static inline uint32_t image_get(const Image *image, size_t i) {
    return image->maxval > 255 ? ((uint16_t *)image->pixels)[i] : ((uint8_t *)image->pixels)[i];
}

static inline void image_set(Image *image, size_t i, uint32_t value) {
    if (image->maxval > 255)
        ((uint16_t *)image->pixels)[i] = (uint16_t)value;
    else
        ((uint8_t *)image->pixels)[i] = (uint8_t)value;
}

Image image_new(uint32_t width, uint32_t height, uint32_t maxval); // its pixels are not set

Image pgm_read(const char *path);                     // the file's first image
void pgm_write(const char *path, const Image *image); // an output: see outputs_commit()

// For a file of several images: read one, ask whether another follows, write one.
Image pgm_next(FILE *file, const char *path, size_t most); // exits if it has more pixels
bool pgm_more(FILE *file, const char *path);
void pgm_put(FILE *file, const Image *image);
// Whether the file's size and first header alone show more than `most` pixels in all its images.
bool pgm_exceeds(FILE *file, const char *path, size_t most);

// For an image that is never whole in memory: read its header, and then a few rows at a time.
typedef struct {
    FILE *file;
    const char *path;
    int kind;    // the digit after the P
    Image shape; // without pixels
} PgmInput;
PgmInput pgm_start(FILE *file, const char *path, size_t most);
Image pgm_rows(const PgmInput *input, Image rows); // fills and returns them
void pgm_put_rows(FILE *file, const Image *image, uint32_t top,
                  uint32_t height); // of so many in all

#endif
