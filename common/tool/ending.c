#include "ending.h"

#include "../raw.h"

#include <string.h>

// Each ending, and the program of Netpbm that makes such a file from a PGM image.
static const char *const endings[][2] = {{".png", "pnmtopng"},
                                         {".jpg", "pnmtojpeg"},
                                         {".jpeg", "pnmtojpeg"},
                                         {".tif", "pnmtotiff"},
                                         {".tiff", "pnmtotiff"},
                                         {".bmp", "ppmtobmp"},
                                         {".gif", "pamtogif"},
                                         {".svg"},
                                         {".pdf"},
                                         {".webp"},
                                         {".npy"},
                                         {".csv"},
                                         {".txt"},
                                         {".pgm"}};

void check_ending(const char *path, Written format) {
    static const char *const names[] = {"a PGM image", "an SVG drawing", "raw complex float32"};
    static const char *const own[] = {".pgm", ".svg", ".raw"};
    for (size_t i = 0; i < COUNT(endings); i++) {
        const char *ending = endings[i][0], *converter = endings[i][1];
        if (!has_suffix(path, ending) || strcmp(ending, own[format]) == 0)
            continue;
        if (format == AS_PGM && converter)
            notice(
                "%s: will hold a PGM image, whatever its name; convert it with Netpbm: %s '%s' > "
                "converted%s",
                path, converter, path, ending);
        else
            notice("%s: will hold %s, whatever its name; let the name end in %s", path,
                   names[format], own[format]);
    }
}
