// The tests of common/'s files: reading images, and outputs that appear whole or not at all.
#include "cases.h"

#include <ctype.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define READS(text, width, height, maxval, ...)                                                    \
    reads(text, sizeof(text) - 1, true, image_of(width, height, maxval, (uint32_t[]){__VA_ARGS__}))
// Only its size shows where the header of such a file ends, so it is refused in a pipe.
#define READS_FILE(text, width, height, maxval, ...)                                               \
    reads(text, sizeof(text) - 1, false, image_of(width, height, maxval, (uint32_t[]){__VA_ARGS__}))
#define REFUSES(text) check(is_refused(holding(text, sizeof(text) - 1, false)), "refusing %s", text)

static FILE *holding(const char *text, size_t length, bool as_pipe) {
    int ends[2];
    FILE *file = NULL;
    if (as_pipe && pipe(ends) == 0 && write(ends[1], text, length) == (ssize_t)length &&
        close(ends[1]) == 0)
        file = fdopen(ends[0], "rb");
    if (!as_pipe && (file = tmpfile()) &&
        (fwrite(text, 1, length, file) != length || fseek(file, 0, SEEK_SET)))
        fail("cannot write a temporary file");
    if (!file)
        fail("cannot make a temporary file or pipe");
    return file;
}

// Those of the driver and of a sanitizer have no place in a child.
static void skip_other_exit_functions(void) {
    _exit(1);
}

static bool is_refused(FILE *file) {
    pid_t child = fork();
    if (child == 0) {
        atexit(skip_other_exit_functions);
        free(pgm_next(file, "test image", INT32_MAX).pixels);
        _exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    fclose(file);
    return WIFEXITED(status) && WEXITSTATUS(status) == 1;
}

// From a file and from a pipe; and a binary image also twice in a row, as in a volume.
static void reads(const char *text, size_t length, bool in_pipe_too, Image expected) {
    char twice[256];
    memcpy(twice, text, length);
    memcpy(twice + length, text, length);
    for (int as_pipe = 0; as_pipe < 2; as_pipe++) {
        for (size_t images = 1; images <= (text[1] > '3' ? 2 : 1); images++) {
            FILE *file = holding(twice, images * length, as_pipe);
            if (as_pipe && !in_pipe_too) {
                check(is_refused(file), "refusing %zu of %s in a pipe", images, text);
                continue;
            }
            for (size_t left = images; left-- > 0;) {
                Image found = pgm_next(file, "test image", INT32_MAX);
                check(same_image(&expected, &found) && pgm_more(file, "test image") == (left > 0),
                      "reading %zu of %s from a %s", images, text, as_pipe ? "pipe" : "file");
                free(found.pixels);
            }
            fclose(file);
        }
    }
    free(expected.pixels);
}

static void test_formats(void) {
    READS("P1 3 1\n101", 3, 1, 1, 0, 1, 0);
    READS("P2\n# comment\n2 1 300#touching\n7 300", 2, 1, 300, 7, 300);
    READS("P3 1 1 255 10 200 30", 1, 1, 255, 124);
    READS("P4 2 2\n\x80\x40", 2, 2, 1, 0, 1, 1, 0);
    READS("P5 2 1 255\n\n ", 2, 1, 255, 10, 32);
    READS("P5 2 1 255\r\n#", 2, 1, 255, 10, 35);
    READS_FILE("P5\r\n2 1\r\n255\r\nAB", 2, 1, 255, 65, 66);
    READS("P5 1 1 4095 \x01\x02", 1, 1, 4095, 258);
    READS("P6 1 1 65535 \xFF\xFF\x00\x00\x01\x00", 1, 1, 65535, 19624);
    READS("P5\t\v2\f\r1\n\n 000255 \t\r", 2, 1, 255, 9, 13);
    READS("P5\r2 1\r255\r\n\n", 2, 1, 255, 10, 10);
    READS_FILE("P5\r\n2 1\r\n255\r\n\n\r", 2, 1, 255, 10, 13);
    READS_FILE("P5\r\n1 1\r\n65535\r\n\n\x01", 1, 1, 65535, 2561);
    READS_FILE("P5\r\n2 1\r\n255\r\nAP", 2, 1, 255, 65, 80);
    READS_FILE("P4\r\n8 1\r\n\n", 8, 1, 1, 1, 1, 1, 1, 0, 1, 0, 1);
    READS("P2\r\n2 1\r\n9\r\n1 # within the pixels\r\n2\r\n", 2, 1, 9, 1, 2);
}

static void test_comments(void) {
    READS("P5#a\n#\r2 #b 7\n# c\n1\n#d\n255\n#1", 2, 1, 255, 35, 49);
    // As Netpbm's programs read them: a comment is a line end.
    READS("P5 2#a\n1#b\n255#c\nAB", 2, 1, 255, 65, 66);
    READS("P5 2 1 255#c\n\nB", 2, 1, 255, 10, 66);
    READS_FILE("P5 2 1 255#c\r\nAB", 2, 1, 255, 65, 66);
    READS("P5 2 1 99#c\n12", 2, 1, 99, 49, 50);
    READS("P2 2#a\n1#b\n25#c\n5 7", 2, 1, 25, 5, 7);
    READS("P2 2#a\n1#b\n5 0 3\n", 2, 1, 5, 0, 3);
    READS("P1 2#a\n1#b\n01", 2, 1, 1, 1, 0);
    // To its specification a comment is nothing. Within a number that is refused, never misread.
    READS_FILE("P5 2 1 255#c\n\nAB", 2, 1, 255, 65, 66);
    REFUSES("P5 0#a\n2 1 2#b\n#c\n55\nAB");
    REFUSES("P5 2 1 12#c\n7\n\1\2");
    REFUSES("P2 2 1 25#c\n5 7 8");
    REFUSES("P1 1#a\n1 1 00000000001");
}

static void test_interrupt(int signal_number) {
    char folder[] = "/tmp/opencl-labs-XXXXXX";
    if (!mkdtemp(folder))
        fail("cannot make a temporary folder");
    char *path = format_text("%s/out", folder);
    fputs("old", output_open(path));
    outputs_commit();
    pid_t child = fork();
    if (child == 0) {
        signal(signal_number, SIG_DFL); // a shell may have started the tests with it ignored
        FILE *file = output_open(path);
        fputs("half of the new", file);
        fflush(file);
        raise(signal_number);
        _exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    char *text = read_all(path, 100, &(size_t){0});
    check(WIFSIGNALED(status) && strcmp(text, "old") == 0, "signal %d keeps the old output",
          signal_number);
    check(unlink(path) == 0 && rmdir(folder) == 0, "signal %d leaves no other file", signal_number);
    free(text);
    free(path);
}

// EXPECTED.csv adds up all three colours, so this makes a grey image of the same samples.
static Image colour_samples(const char *path, const Image *grey) {
    size_t bytes;
    char *text = read_all(path, INT32_MAX, &bytes), *raster = text + bytes;
    Image samples = image_new(3 * grey->width, grey->height, grey->maxval);
    for (size_t i = image_count(&samples); i-- > 0;) { // from the end, to need no header
        if (text[1] == '3') {
            while (!isdigit((unsigned char)raster[-1]))
                raster--;
            while (isdigit((unsigned char)raster[-1]))
                raster--;
            image_set(&samples, i, strtoul(raster, NULL, 10));
        } else {
            const uint8_t *sample = (uint8_t *)(raster -= pixel_size(grey));
            image_set(&samples, i, grey->maxval > 255 ? sample[0] << 8 | sample[1] : sample[0]);
        }
    }
    free(text);
    return samples;
}

static bool is_grey_of(const Image *samples, const Image *grey) {
    for (size_t i = 0; i < image_count(grey); i++)
        if (image_get(grey, i) !=
            (299 * image_get(samples, 3 * i) + 587 * image_get(samples, 3 * i + 1) +
             114 * image_get(samples, 3 * i + 2) + 500) /
                1000)
            return false;
    return true;
}

// EXPECTED.csv has Netpbm's view of each real file: name, magic, width, height, maxval, first, sum.
static void test_real_files(void) {
    FILE *table = input_open(data_path("pnm/EXPECTED.csv"));
    char line[256];
    int files = 0;
    for (bool title = true; fgets(line, sizeof line, table); title = false) {
        const char *name = strtok(line, ","), *magic = strtok(NULL, ",");
        if (title)
            continue;
        uint64_t numbers[5], sum = 0;
        for (size_t i = 0; i < COUNT(numbers); i++)
            numbers[i] = strtoull(strtok(NULL, ","), NULL, 10);
        const char *path = data_path("pnm/%s", name);
        bool colour = strchr("36", magic[1]);
        uint32_t flip = strchr("14", magic[1]) ? 1 : 0; // in PBM, 1 is black
        Image image = pgm_read(path), samples = colour ? colour_samples(path, &image) : image;
        for (size_t i = 0; i < image_count(&samples); i++)
            sum += image_get(&samples, i) ^ flip;
        check(image.width == numbers[0] && image.height == numbers[1] &&
                  image.maxval == numbers[2] && (image_get(&samples, 0) ^ flip) == numbers[3] &&
                  sum == numbers[4] && (!colour || is_grey_of(&samples, &image)),
              "reading %s", name);
        if (colour)
            free(samples.pixels);
        free(image.pixels);
        files++;
    }
    check(files > 0, "EXPECTED.csv lists files");
    fclose(table);
}

void test_files(void) {
    test_formats();
    test_comments();
    test_interrupt(SIGINT);
    test_interrupt(SIGTERM);
    test_interrupt(SIGHUP);
    if (data_path("pnm"))
        test_real_files();
}
