// Chapter 6: the reading of cubes, generated and real.
#include "cases.h"
#include "paths.h"
#include "raw.h"

#include <fcntl.h>
#include <strings.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

// A file larger than the reader's block, in which each value tells its place.
static void test_reader(Interleave interleave, int type, bool big_endian) {
    const size_t lines = 3, samples = 1201, bands = 500, pixels = lines * samples;
    const size_t strides[][3] = {[BSQ] = {samples, 1, pixels},
                                 [BIL] = {samples * bands, 1, samples},
                                 [BIP] = {samples * bands, bands, 1}};
    const size_t *stride = strides[interleave], size = envi_type_size(type);
    const int below_0 = type == 1 || (type > 5 && type != 14) ? 0 : 300;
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
    bool right = file && fwrite(bytes, size, pixels * bands, file) == pixels * bands &&
                 !fseek(file, 0, SEEK_SET);
    free(bytes);
    if (!check(right, "writing a temporary file"))
        return;

    static Envi envi;
    char *path = format_text("/dev/fd/%d", fileno(file));
    envi = (Envi){NULL, path, lines, samples, bands, type, interleave, big_endian, .bad = {true}};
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

// A sparse file of 10 GiB, whose last pixel is the only one that is not zero.
static void test_huge(Interleave interleave) {
    const int64_t lines = 40000, samples = 40000, pixels = lines * samples, offset = 1LL << 32;
    const int64_t first_band[] = {
        [BSQ] = pixels - 1, [BIL] = 2 * pixels - samples - 1, [BIP] = 2 * pixels - 2};
    FILE *file = tmpfile();
    if (!check(file &&
                   pwrite(fileno(file), "\0\7", 2, (off_t)(offset + 2 * first_band[interleave])) ==
                       2 &&
                   pwrite(fileno(file), "\1\2", 2, (off_t)(offset + 4 * pixels - 2)) == 2,
               "writing a sparse file"))
        return;
    static Envi envi;
    char *path = format_text("/dev/fd/%d", fileno(file));
    envi = (Envi){NULL, path, lines, samples, 2, 12, interleave, true, .offset = offset};
    Cube cube = cube_open(&envi);
    float values[4];
    cube.read(cube.source, pixels - 2, 2, values, 2);
    check(isnan(values[0]) && values[2] == 7 && values[3] == 258,
          "reading past 4 GiB, interleave %d", interleave);
    cube_close(&cube);
    envi_close(&envi);
    fclose(file);
}

// This takes the place of the C library's rename(), so that a run can halt after its first file.
static int halted = -1; // a pipe, on which it says so
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int rename(const char *from, const char *to) {
    int status = renameat(AT_FDCWD, from, AT_FDCWD, to);
    if (halted >= 0 && write(halted, "", 1) == 1)
        nanosleep(&(struct timespec){.tv_nsec = 200000000}, NULL);
    halted = -1;
    return status;
}

static void write_votes(const char *path, uint32_t samples) {
    static Envi envi = {.lines = 1};
    envi.samples = samples;
    purity_write(path, &envi, (uint32_t[]){1, 2, 3});
    purity_commit(path);
}

// The second run comes while the first has renamed its data, but not yet its header.
static void test_two_runs(void) {
    char folder[] = "/tmp/opencl-labs-XXXXXX", byte;
    int ends[2];
    if (!mkdtemp(folder) || pipe(ends))
        fail("cannot make a temporary folder and a pipe");
    char *path = format_text("%s/votes.hdr", folder);
    if (fork() == 0) {
        halted = ends[1];
        write_votes(path, 2);
        _exit(0);
    }
    close(ends[1]);
    check(read(ends[0], &byte, 1) == 1, "the first run halts");
    close(ends[0]);
    write_votes(path, 3);
    wait(NULL);
    static Envi envi;
    size_t bytes;
    envi_open(&envi, path);
    free(read_all(envi.data_path, 100, &bytes));
    check(envi.samples == 3 && bytes == 12, "two runs leave %u samples in %zu bytes", envi.samples,
          bytes);
    check(!unlink(envi.data_path) && !unlink(path) && !rmdir(folder), "they leave no other file");
    envi_close(&envi);
    free(path);
}

// The columns of EXPECTED.csv: a header as Spectral Python reads it, and the values as GDAL does.
enum {
    NAME,
    SAMPLES,
    LINES,
    BANDS_IN_FILE,
    TYPE,
    INTERLEAVE,
    ORDER,
    OFFSET,
    IGNORE,
    BAD,
    LEAST,
    MOST,
    SUM,
    COLUMNS
};

static bool has_fields(const Envi *envi, char *const *cells, const double *numbers) {
    static const char *const interleaves[] = {"bsq", "bil", "bip"};
    int bad = 0;
    for (uint32_t b = 0; b < envi->bands; b++)
        bad += envi->bad[b];
    return envi->samples == numbers[SAMPLES] && envi->lines == numbers[LINES] &&
           envi->bands == numbers[BANDS_IN_FILE] && envi->type == numbers[TYPE] &&
           strcasecmp(interleaves[envi->interleave], cells[INTERLEAVE]) == 0 &&
           envi->big_endian == numbers[ORDER] && (double)envi->offset == numbers[OFFSET] &&
           envi->has_ignore == (*cells[IGNORE] != 0) && envi->ignore == numbers[IGNORE] &&
           bad == numbers[BAD];
}

// With the bad bands and ignore values, which GDAL counts too, and without the gains.
static bool has_values(Envi *envi, const double *numbers) {
    memset(envi->bad, 0, sizeof envi->bad);
    envi->has_ignore = false;
    free(envi->gains);
    envi->gains = NULL;
    Scene *scene = scene_from(envi);
    double least = INFINITY, most = -INFINITY, sum = 0;
    for (size_t i = 0; i < cube_pixels(&scene->cube) * scene->cube.bands; i++) {
        double value =
            isnan(scene->values[i]) ? 0 : scene->values[i]; // an all-zero pixel is invalid
        least = MIN(least, value), most = MAX(most, value), sum += value;
    }
    if (envi->type == 1) // the one such file has 396 white pixels, which count as fill
        sum += 396 * 3 * 255;
    scene_free(scene);
    return close_to(numbers[LEAST], least, 1e-8 * fabs(least)) &&
           close_to(numbers[MOST], most, 1e-8 * most) && close_to(numbers[SUM], sum, 1e-8 * sum);
}

// The test script has the refusals: a spectral library, and the headers without data.
static void test_real_files(void) {
    FILE *table = input_open(data_path("envi_headers/EXPECTED.csv"));
    char line[256], *cells[COLUMNS];
    int cubes = 0;
    while (fgets(line, sizeof line, table)) {
        double numbers[COLUMNS];
        char *rest = line;
        for (int i = 0; i < COLUMNS; i++) {
            numbers[i] = strtod(cells[i] = rest, NULL);
            rest += strcspn(rest, ",");
            if (*rest)
                *rest++ = 0;
        }
        if (!has_suffix(cells[NAME], ".hdr") || strstr(cells[NAME], "library"))
            continue;
        static Envi envi;
        envi_open(&envi, data_path("envi_headers/%s", cells[NAME]));
        check(has_fields(&envi, cells, numbers), "the header %s", cells[NAME]);
        if (*cells[MOST])
            cubes += check(has_values(&envi, numbers), "the values of %s", cells[NAME]);
        envi_close(&envi);
    }
    check(cubes > 0, "EXPECTED.csv lists cubes");
    fclose(table);
}

void test_files(void) {
    const int types[] = {1, 2, 3, 4, 5, 12, 13, 14, 15};
    for (size_t i = 0; i < COUNT(types); i++)
        for (Interleave interleave = BSQ; interleave <= BIP; interleave++)
            test_reader(interleave, types[i], (i + interleave) % 2);
    for (Interleave interleave = BSQ; interleave <= BIP; interleave++)
        test_huge(interleave);
    test_two_runs();
    if (data_path("envi_headers"))
        test_real_files();
}
