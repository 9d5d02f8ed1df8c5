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
Image pgm_read(const char *path);                                  // the file's first image
void pgm_write(const char *path, const Image *image);              // see outputs_commit()

// For a file of several images, or an image that is never whole in memory.
typedef struct {
    FILE *file;
    const char *path;
    int kind;           // the digit after the P
    Image shape;        // without pixels
    uint32_t rows_read; // the fields from here on are the reader's own
    int room, last;     // the characters that may still come before a pixel, and the latest one
    bool is_ambiguous;  // only the length of the pixels can confirm where the header ended
} PgmInput;
PgmInput pgm_start(FILE *file, const char *path, size_t most); // exits if it has more pixels
Image pgm_rows(PgmInput *input, Image rows);                   // fills and returns the next rows
Image pgm_next(FILE *file, const char *path, size_t most);     // both, for a whole image
bool pgm_more(FILE *file, const char *path);                   // whether another image follows
void pgm_put_rows(FILE *file, const Image *rows, uint32_t top, uint32_t height); // of the image

#endif
