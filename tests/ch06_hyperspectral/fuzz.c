// The ENVI reader. The input is both the header and the data file. A pixel is finite or wholly
// invalid, and the header that we write for the cube reads back with its size.
#include "hooks.h"

#include "envi.h"
#include "raw.h"

#include <math.h>
#include <string.h>

static void check_values(const Cube *cube) {
    size_t pixels = cube_pixels(cube), bands = cube->bands;
    float *values = allocate(pixels * bands, sizeof *values);
    cube->read(cube->source, 0, pixels, values, bands);
    for (size_t i = 0; i < pixels * bands; i++)
        if (isnan(values[i - i % bands]) ? !isnan(values[i]) : !isfinite(values[i]))
            abort();
    free(values);
}

static void check_output(const Envi *envi) {
    static Envi written;
    size_t bytes = (size_t)envi->lines * envi->samples * sizeof(uint32_t);
    uint32_t *votes = memset(allocate(bytes, 1), 0, bytes);
    remove("out.hdr");
    remove("out.img");
    purity_write("out.hdr", envi, votes);
    outputs_commit();
    envi_open(&written, "out.hdr");
    if (written.lines != envi->lines || written.samples != envi->samples || written.bands != 1)
        abort();
    envi_close(&written);
    free(votes);
}

void parse(const uint8_t *data, size_t size) {
    static Envi envi;
    static double wavelengths[MAX_BANDS];
    put_file("in.hdr", data, size);
    put_file("in.img", data, size);
    envi_open(&envi, "in.hdr");
    if (envi.wavelengths)
        envi_band_list(&envi, envi.wavelengths, wavelengths);
    Cube cube = cube_open(&envi);
    check_values(&cube);
    cube_close(&cube);
    expect_success();
    check_output(&envi);
    envi_close(&envi);
}
