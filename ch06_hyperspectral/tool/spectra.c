// Writes spectra as CSV: a row for each good band, and a column for each spectrum.
#include "envi.h"
#include "raw.h"

#include <stdlib.h>

// In the fewest digits that read back as the same float.
static void put_value(FILE *file, float value) {
    char text[32] = "";
    for (int digits = 6; digits <= 9 && (!*text || strtof(text, NULL) != value); digits++)
        snprintf(text, sizeof text, "%.*g", digits, value);
    fprintf(file, ",%s", text);
}

void spectra_write(const char *path, const Envi *input, const float *spectra, size_t bands,
                   const uint32_t *pixels, size_t count) {
    double *wavelengths = allocate(input->bands, sizeof *wavelengths);
    bool known = input->wavelengths && envi_band_list(input, input->wavelengths, wavelengths);
    if (input->wavelengths && !known)
        notice("%s: 'wavelength' does not hold a number for each of the %u bands, so %s has none",
               input->header_path, input->bands, path);

    FILE *file = output_open(path);
    fputs(known ? "band,wavelength" : "band", file);
    for (size_t i = 0; i < count; i++) {
        if (pixels)
            fprintf(file, ",line%u_sample%u", pixels[i] / input->samples,
                    pixels[i] % input->samples);
        else
            fprintf(file, ",material%zu", i + 1);
    }
    for (uint32_t band = 0, good = 0; band < input->bands; band++) {
        if (input->bad[band])
            continue;
        fprintf(file, "\n%u", band + 1);
        if (known)
            fprintf(file, ",%.15g", wavelengths[band]);
        for (size_t i = 0; i < count; i++)
            put_value(file, spectra[i * bands + good]);
        good++;
    }
    fputc('\n', file);
    free(wavelengths);
}
