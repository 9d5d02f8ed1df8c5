// Writes the purity image: the exact votes as ENVI, or a picture of them as PGM.
#include "envi.h"
#include "pgm.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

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

void purity_write(const char *path, const Envi *input, const uint32_t *votes) {
    if (!has_suffix(path, ".hdr")) {
        write_picture(path, input, votes);
        return;
    }
    char *data_path = data_name(path);
    fwrite(votes, sizeof *votes, (size_t)input->lines * input->samples, output_open(data_path));
    free(data_path);
    fprintf(output_open(path),
            PURITY_HEADER
            "samples = %u\nlines = %u\n"
            "bands = 1\nheader offset = 0\nfile type = ENVI Standard\ndata type = 13\n"
            "interleave = bsq\nbyte order = 0\nband names = {votes}\n%s",
            input->samples, input->lines, input->map ? input->map : "");
}
