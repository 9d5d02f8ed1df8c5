// Writes the maps of `unmix`: exactly as ENVI, or side by side as PGM.
#include "envi.h"
#include "pgm.h"

#include <math.h>
#include <stdlib.h>

// An abundance of 1 is white. Residuals are small, so the largest of them is white.
static void write_picture(const char *path, const Envi *input, const float *maps,
                          size_t materials) {
    size_t samples = input->samples, pixels = samples * input->lines;
    Image picture = image_new(samples * (materials + 1), input->lines, 255);
    float largest = 0;
    for (size_t i = 0; i < pixels; i++)
        largest = fmaxf(maps[materials * pixels + i], largest);
    for (size_t k = 0; k <= materials; k++) {
        for (size_t i = 0; i < pixels; i++) {
            double share = maps[k * pixels + i] / (k < materials ? 1.0 : largest);
            image_set(&picture, i / samples * picture.width + k * samples + i % samples,
                      share > 0 ? lround(255 * MIN(share, 1)) : 0);
        }
    }
    pgm_write(path, &picture);
    free(picture.pixels);
}

void abundances_write(const char *path, const Envi *input, const float *maps, size_t materials) {
    if (!has_suffix(path, ".hdr")) {
        write_picture(path, input, maps, materials);
        return;
    }
    char *data_path = data_name(path);
    fwrite(maps, sizeof *maps, (materials + 1) * input->lines * input->samples,
           output_open(data_path));
    free(data_path);
    FILE *header = output_open(path);
    fprintf(header,
            ABUNDANCE_HEADER
            "samples = %u\nlines = %u\nbands = %zu\nheader offset = 0\n"
            "file type = ENVI Standard\ndata type = 4\ninterleave = bsq\nbyte order = 0\n"
            "data ignore value = nan\nband names = {",
            input->samples, input->lines, materials + 1);
    for (size_t k = 1; k <= materials; k++)
        fprintf(header, "material%zu, ", k);
    fprintf(header, "residual}\n%s", input->map ? input->map : "");
}
