// Chapter 6: the reading of cubes, generated and real.
#include "ch06_hyperspectral.h"

// A file larger than the reader's block, in which each value tells its place.
static void test_reader(Interleave interleave, int type, bool big_endian) {
    const size_t lines = 3, samples = 1201, bands = 500, pixels = lines * samples;
    const size_t strides[][3] = {[BSQ] = {samples, 1, pixels},
                                 [BIL] = {samples * bands, 1, samples},
                                 [BIP] = {samples * bands, bands, 1}};
    const size_t *stride = strides[interleave], size = envi_type_size(type);
    const int below_0 = type == 1 || type > 5 ? 0 : 300;
    uint8_t *bytes = allocate(pixels * bands, size);
    for (size_t i = 0; i < pixels * bands; i++) {
        size_t pixel = i / bands;
        size_t at =
            pixel / samples * stride[0] + pixel % samples * stride[1] + i % bands * stride[2];
        union {
            int64_t whole;
            float f32;
            double f64;
        } value = {(int)(i % 251) - below_0};
        if (type == 4)
            value.f32 = (float)value.whole;
        if (type == 5)
            value.f64 = (double)value.whole;
        for (size_t k = 0; k < size; k++)
            bytes[at * size + (big_endian ? size - 1 - k : k)] = (uint64_t)value.whole >> 8 * k;
    }
    FILE *file = tmpfile();
    bool right =
        file && fwrite(bytes, size, pixels * bands, file) == pixels * bands && !fflush(file);
    free(bytes);
    if (!check(right, "writing a temporary file"))
        return;

    static Envi envi;
    envi = (Envi){NULL,         format_text("/dev/fd/%d", fileno(file)),
                  lines,        samples,
                  bands,        type,
                  interleave,   big_endian,
                  .bad = {true}};
    Cube cube = cube_open(&envi);
    size_t first = 700, count = pixels - 705;
    float *values = allocate(count * bands, sizeof *values);
    cube.read(cube.source, first, count, values, bands);
    for (size_t i = 0; i < count * bands; i++) // band 0 is bad, so the others move up
        right &= i % bands == bands - 1 ||
                 values[i] == (float)((int)((first * bands + i + 1) % 251) - below_0);
    check(right, "reading type %d, interleave %d, byte order %d", type, interleave, big_endian);
    free(values);
    cube_close(&cube);
    envi_close(&envi);
    fclose(file);
}

// EXPECTED.csv's last column is the sum of a cube's values, bad bands too, as GDAL reads them.
static void test_real_files(void) {
    FILE *table = input_open(data_path("envi_headers/EXPECTED.csv"));
    char line[256];
    int files = 0;
    while (fgets(line, sizeof line, table)) {
        double expected = strtod(strrchr(line, ',') + 1, NULL), sum = 0;
        if (expected == 0) // the title, or a header without data
            continue;
        static Envi envi;
        envi_open(&envi, data_path("envi_headers/%s", strtok(line, ",")));
        memset(envi.bad, 0, sizeof envi.bad);
        envi.has_ignore = false;
        Scene *scene = scene_from(&envi);
        for (size_t i = 0; i < cube_pixels(&scene->cube) * scene->cube.bands; i++)
            sum += isnan(scene->values[i]) ? 0 : scene->values[i]; // an all-zero pixel is invalid
        check(close_to(expected, sum, 1e-8 * expected), "reading %s", line);
        scene_free(scene);
        envi_close(&envi);
        files++;
    }
    check(files > 0, "EXPECTED.csv lists cubes");
    fclose(table);
}

void test_files(void) {
    const int types[] = {1, 2, 3, 4, 5, 12, 13};
    for (size_t i = 0; i < COUNT(types); i++)
        for (Interleave interleave = BSQ; interleave <= BIP; interleave++)
            test_reader(interleave, types[i], (i + interleave) % 2);
    if (data_path("envi_headers"))
        test_real_files();
}
