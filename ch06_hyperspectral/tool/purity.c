// Writes the purity image: the exact votes as ENVI, or a picture of them as PGM.
#include "envi.h"
#include "paths.h"
#include "pgm.h"

#include <fcntl.h>
#include <libgen.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char *data_name(const char *header_path) {
    return format_text("%.*s.img", (int)strlen(header_path) - 4, header_path);
}

void purity_check(const char *path, const Envi *input) {
    envi_check_output(path, input);
    if (has_suffix(path, ".hdr")) {
        char *data_path = data_name(path);
        envi_check_output(data_path, input);
        free(data_path);
    }
}

// No vote is black. From the fewest votes up, the scale is logarithmic, and starts at a grey that
// shows. KPPI gives every pixel dozens, so a scale from one vote would leave its picture white.
static void write_picture(const char *path, const Envi *input, const uint32_t *votes) {
    enum { DARKEST = 64 };
    Image picture = image_new(input->samples, input->lines, 255);
    double fewest = INFINITY, most = 0;
    for (size_t i = 0; i < image_count(&picture); i++) {
        fewest = votes[i] ? MIN(fewest, votes[i]) : fewest;
        most = MAX(most, votes[i]);
    }
    for (size_t i = 0; i < image_count(&picture); i++) {
        double share = most > fewest && votes[i] ? log(votes[i] / fewest) / log(most / fewest) : 1;
        image_set(&picture, i, votes[i] ? lround(DARKEST + (255 - DARKEST) * share) : 0);
    }
    pgm_write(path, &picture);
    free(picture.pixels);
}

void envi_write(const char *path, const Envi *input, const void *planes, size_t count, int type,
                const char *start, const char *more) {
    char *data_path = data_name(path);
    fwrite(planes, envi_type_size(type), count * input->lines * input->samples,
           output_open(data_path));
    free(data_path);
    fprintf(output_open(path),
            "%ssamples = %u\nlines = %u\nbands = %zu\nheader offset = 0\n"
            "file type = ENVI Standard\ndata type = %d\ninterleave = bsq\nbyte order = 0\n%s%s",
            start, input->samples, input->lines, count, type, more, input->map ? input->map : "");
}

void purity_write(const char *path, const Envi *input, const uint32_t *votes) {
    if (has_suffix(path, ".hdr"))
        envi_write(path, input, votes, 1, 13, PURITY_HEADER, "band names = {votes}\n");
    else
        write_picture(path, input, votes);
}

static char *lock_path;
static int lock = -1;

static void end_turn(void) {
    if (lock >= 0) {
        unlink(lock_path);
        close(lock);
    }
    lock = -1;
    free(lock_path);
    lock_path = NULL;
}

// The holder of the lock removes its file, so whoever has waited on that file tries a new one.
// Where the file system has no locks, the run goes on without.
static void take_turn(const char *path) {
    char *copy = format_text("%s", path);
    lock_path = format_text("%s/.part-lock", dirname(copy));
    free(copy);
    struct stat info;
    while ((lock = open(lock_path, O_RDWR | O_CREAT | O_NOFOLLOW, 0666)) >= 0 &&
           lockf(lock, F_LOCK, 0) == 0 && fstat(lock, &info) == 0 && info.st_nlink == 0)
        close(lock);
}

// A header and its data are renamed one after the other, so runs in one folder take turns.
void purity_commit(const char *path) {
    fflush(NULL); // a slow reader of stdout must not keep the others waiting
    atexit(end_turn);
    take_turn(path);
    outputs_commit();
    end_turn();
}
