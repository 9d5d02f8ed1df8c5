// Chapter 6: the reference on spectra at known angles, every step against it, and real ENVI files.
#include "ch06_hyperspectral.h"

#include <math.h>

static void test_steps(const char *name, const Cube *cube, uint32_t window) {
    int32_t *expected = allocate(cube_pixels(cube), sizeof *expected);
    amee_reference(cube, window, expected);
    for (const Step *step = amee_ladder; step->name; step++)
        check(elects(new_run(step), cube, window, expected), "amee %s: %s, %u x %u x %u, window %u",
              step->name, name, cube->lines, cube->samples, cube->bands, window);
    free(expected);
}

// A line of pixels with two bands, each given by its direction. A NaN is an invalid pixel.
static void known(const char *name, uint32_t count, const double *angles, double length,
                  const int32_t *winners) {
    Cube cube = cube_of(1, count, 2, allocate(count, 2 * sizeof(float)));
    for (size_t i = 0; i < count; i++) {
        cube.valid[i] = !isnan(angles[i]);
        cube.values[2 * i] = (float)(length * cos(angles[i]));
        cube.values[2 * i + 1] = (float)(length * sin(angles[i]));
    }
    check(elects(new_run(NULL), &cube, 3, winners), "reference: %s", name);
    Scores scores;
    amee_scores(&cube, 3, 0, &scores);
    if (scores.count == 2)
        check(close_to(fabs(angles[1] - angles[0]), scores.sums[0], 1e-6), "reference's angle: %s",
              name);
    test_steps(name, &cube, 3);
    cube_free(&cube);
}

static void test_known_angles(void) {
    const double spread[] = {0.1, 0.2, 0.9, 1.0, 1.05};
    const int32_t winners[] = {0, 2, 1, 2, 3};
    known("the outlier wins, and of two the first", 5, spread, 1, winners);
    known("huge values", 5, spread, 1e38, winners);
    known("tiny values", 5, spread, 1e-30, winners);
    known("angles that acos would lose", 3, (double[]){0, 1e-5, 4e-5}, 1, (int32_t[]){0, 2, 1});
    known("angles near 180 degrees", 3, (double[]){0, 3.1414, 3.1415}, 1, (int32_t[]){0, 0, 1});
    known("a lone pixel does not vote", 4, (double[]){0.3, NAN, 0.5, NAN}, 1,
          (int32_t[]){NO_PIXEL, 0, NO_PIXEL, NO_PIXEL});
}

typedef enum { RANDOM, CONSTANT, REPEATS, HOLES, KINDS } Kind;

static void test_generated(Kind kind, uint32_t lines, uint32_t samples, uint32_t bands,
                           uint32_t window) {
    static const char *const names[KINDS] = {"random", "constant", "three spectra", "with holes"};
    size_t pixels = (size_t)lines * samples;
    Cube cube = cube_of(lines, samples, bands, allocate(pixels * bands, sizeof(float)));
    uint64_t seed = pixels;
    for (size_t i = 0; i < pixels; i++) {
        uint64_t bits = random_bits(&seed);
        uint64_t spectrum = kind == CONSTANT ? 0 : kind == REPEATS ? bits % 3 : bits;
        cube.valid[i] = kind != HOLES || bits % 5 < 2;
        for (size_t b = 0; b < bands; b++)
            cube.values[i * bands + b] =
                cube.valid[i] ? (float)(random_unit(&spectrum) - 0.4) : NAN;
    }
    test_steps(names[kind], &cube, window);
    cube_free(&cube);
}

static void test_scene(const char *name) {
    static Envi envi;
    envi_open(&envi, data_path("hyperspectral/%s.hdr", name));
    Cube cube = cube_read(&envi);
    test_steps(name, &cube, 5);
    cube_free(&cube);
    envi_close(&envi);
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
        Cube cube = cube_read(&envi);
        for (size_t i = 0; i < cube_pixels(&cube) * cube.bands; i++)
            sum += cube.values[i];
        check(close_to(expected, sum, 1e-8 * expected), "reading %s", line);
        cube_free(&cube);
        envi_close(&envi);
        files++;
    }
    check(files > 0, "EXPECTED.csv lists cubes");
    fclose(table);
}

int main(int argc, char **argv) {
    check_start(argc, argv);
    announce("amee", amee_ladder);
    test_known_angles();
    const uint32_t shapes[][3] = {{1, 1, 1},  {1, 7, 3},   {7, 1, 16},
                                  {3, 5, 17}, {13, 11, 1}, {17, 23, 67}};
    for (Kind kind = RANDOM; kind < KINDS; kind++)
        for (size_t i = 0; i < (small ? 4 : COUNT(shapes)); i++)
            for (uint32_t window = 3; window <= 5; window += 2)
                test_generated(kind, shapes[i][0], shapes[i][1], shapes[i][2], window);
    device->shares_memory = false;
    test_generated(RANDOM, 4, 3, 5, 3);
    check_reset();

    if (!small) {
        test_generated(HOLES, 19, 31, 9, MAX_WINDOW);
        Cube scene = cube_of(40, 50, 224, scene_cube(40, 50, 224));
        test_steps("scene", &scene, 5);
        cube_free(&scene);
    }
    if (data_path("hyperspectral")) {
        test_scene("samson");
        test_scene("jasper_ridge");
        test_real_files();
    }
    return check_finish();
}
