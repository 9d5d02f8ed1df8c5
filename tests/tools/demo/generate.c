// generate KIND FILE SIZE...: writes one of the inputs of the demo and of the pictures.
#include "inputs.h"

#include <stdlib.h>
#include <string.h>

static void write_image(const char *path, Image image) {
    pgm_write(path, &image);
    free(image.pixels);
}

static void write_numbers(const char *path, size_t count) {
    FILE *file = output_open(path);
    uint64_t seed = 1;
    for (size_t i = 0; i < count; i++)
        fwrite(&(int32_t){(int32_t)(random_bits(&seed) % 1000000000)}, sizeof(int32_t), 1, file);
}

// An ENVI pair: `path` is the data file, and the header has .hdr after that name.
static void write_cube(const char *path, uint32_t side, uint32_t bands) {
    float *cube = scene_cube(side, side, bands);
    fwrite(cube, sizeof *cube, (size_t)side * side * bands, output_open(path));
    char *header = format_text("%s.hdr", path);
    fprintf(output_open(header),
            "ENVI\nsamples = %u\nlines = %u\nbands = %u\ndata type = 4\ninterleave = bip\n"
            "byte order = 0\n",
            side, side, bands);
    free(header);
    free(cube);
}

// That cube's middle band, with its brightest pixel white.
static Image band_image(uint32_t side, uint32_t bands) {
    float *cube = scene_cube(side, side, bands), *band = cube + bands / 2, most = 0;
    Image image = image_new(side, side, 255);
    for (size_t i = 0; i < image_count(&image); i++)
        most = MAX(most, band[i * bands]);
    for (size_t i = 0; i < image_count(&image); i++)
        image_set(&image, i, (uint32_t)(255 * MAX(band[i * bands], 0) / most));
    free(cube);
    return image;
}

int main(int argc, char **argv) {
    const char *kind = argc == 4 || argc == 5 ? argv[1] : "";
    uint32_t a = *kind ? strtoul(argv[3], NULL, 10) : 0,
             b = argc == 5 ? strtoul(argv[4], NULL, 10) : 1;
    if (strcmp(kind, "scene") == 0)
        write_image(argv[2], scene_image(a, b, 255));
    else if (strcmp(kind, "triangle") == 0)
        write_image(argv[2], sierpinski_triangle(a));
    else if (strcmp(kind, "numbers") == 0)
        write_numbers(argv[2], a);
    else if (strcmp(kind, "cube") == 0)
        write_cube(argv[2], a, b);
    else if (strcmp(kind, "band") == 0)
        write_image(argv[2], band_image(a, b));
    else
        fail("usage: generate scene FILE WIDTH HEIGHT | triangle FILE SIDE | numbers FILE COUNT | "
             "cube|band FILE SIDE BANDS");
    outputs_commit();
    return 0;
}
