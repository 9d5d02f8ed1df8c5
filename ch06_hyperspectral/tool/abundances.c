// Writes the maps of `unmix`: exactly as ENVI, or side by side as PGM.
#include "envi.h"
#include "paths.h"
#include "pgm.h"
#include "unmix.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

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
    char more[64 + MAX_MATERIALS * sizeof "material64, "];
    char *end = stpcpy(more, "data ignore value = nan\nband names = {");
    for (size_t k = 1; k <= materials; k++)
        end += sprintf(end, "material%zu, ", k);
    sprintf(end, "residual}\n");
    envi_write(path, input, maps, materials + 1, 4, ABUNDANCE_HEADER, more);
}
