// bmp IN.pgm OUT.bmp: writes an image as a BMP with a palette of 256 greys, which browsers show.
#include "pgm.h"

#include <stdlib.h>

enum { GREYS = 256, FILE_HEADER = 14, INFO_HEADER = 40 };

int main(int argc, char **argv) {
    if (argc != 3)
        fail("usage: bmp IN.pgm OUT.bmp");
    Image image = pgm_read(argv[1]);
    uint64_t pitch = round_up(image.width, 4), start = FILE_HEADER + INFO_HEADER + 4 * GREYS;
    uint64_t size = start + pitch * image.height;
    if (size > UINT32_MAX)
        fail("%s: is too large for a BMP", argv[1]);

    // The last word is one plane of 8 bits. The zeros after it ask for no compression.
    uint32_t header[13] = {size, 0, start, INFO_HEADER, image.width, image.height, 1 | 8 << 16};
    FILE *file = output_open(argv[2]);
    fputs("BM", file);
    fwrite(header, sizeof header, 1, file);
    for (uint32_t grey = 0; grey < GREYS; grey++)
        fwrite(&(uint32_t){grey * 0x010101}, sizeof(uint32_t), 1, file);

    for (size_t y = image.height; y-- > 0;) { // the bottom row comes first
        for (size_t x = 0; x < pitch; x++) {
            uint32_t level = x < image.width ? image_get(&image, y * image.width + x) : 0;
            putc((int)((level * (GREYS - 1) + image.maxval / 2) / image.maxval), file);
        }
    }
    outputs_commit();
    free(image.pixels);
    return 0;
}
