// The image reader: no pixel is above maxval, and what we write of an image reads back the same.
#include "hooks.h"

#include "pgm.h"

#include <string.h>

static void check_image(const Image *image) {
    for (size_t i = 0; i < image_count(image); i++)
        if (image_get(image, i) > image->maxval)
            abort();
    remove("out.pgm");
    FILE *file = fopen("out.pgm", "wb");
    pgm_put_rows(file, image, 0, image->height);
    fclose(file);
    Image again = pgm_read("out.pgm");
    if (again.width != image->width || again.height != image->height ||
        again.maxval != image->maxval ||
        memcmp(again.pixels, image->pixels, image_count(image) * pixel_size(image)) != 0)
        abort();
    free(again.pixels);
}

void parse(const uint8_t *data, size_t size) {
    put_file("in.pgm", data, size);
    FILE *file = input_open("in.pgm");
    Image image = pgm_next(file, "in.pgm", INT32_MAX);
    while (pgm_more(file, "in.pgm")) {
        free(image.pixels);
        image = pgm_next(file, "in.pgm", INT32_MAX);
    }
    fclose(file);
    expect_success();
    check_image(&image);
    free(image.pixels);
}
