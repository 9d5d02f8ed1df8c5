#include "files.h"

#include "stream.h"

#include <errno.h>
#include <string.h>

typedef struct {
    const PgmInput *in;
    FILE *out;
} Files;

static void read_rows(void *context, Image rows, uint32_t top) {
    const Files *files = context;
    progress(top, files->in->shape.height);
    pgm_rows(files->in, rows);
}

static int write_rows(void *context, Image rows, uint32_t top) {
    const Files *files = context;
    pgm_put_rows(files->out, &rows, top, files->in->shape.height);
    return fflush(files->out) || ferror(files->out) ? errno : 0;
}

// A file's length has been checked by now, and in these formats every byte is a valid pixel.
static bool is_surely_good(const PgmInput *in) {
    uint32_t maxval = in->shape.maxval;
    return input_left(in->file) >= 0 &&
           (in->kind == 4 || (in->kind > 4 && (maxval == 255 || maxval == 65535)));
}

static void pass_on(FILE *spool, FILE *out) {
    static char bytes[1 << 18];
    rewind(spool);
    for (size_t got; !ferror(out) && (got = fread(bytes, 1, sizeof bytes, spool)) > 0;)
        fwrite(bytes, 1, got, out);
    if (ferror(spool))
        fail("cannot read a temporary file: %s", strerror(errno));
    fclose(spool);
}

// What has gone down a pipe cannot be taken back. So while the input may still turn out to be bad,
// the result for a pipe waits in a temporary file.
void stream_file(Run *run, const uint32_t *bit, const PgmInput *in, const char *path, FILE *trace) {
    FILE *out = output_open(path);
    Files files = {in, output_is_hidden(out) || is_surely_good(in) ? out : tmpfile()};
    if (trace)
        fputs("row,stage,start_ms,end_ms\n", trace);
    int error =
        files.out
            ? filter_stream(run, bit,
                            &(Stream){in->shape, read_rows, write_rows, &files, .trace = trace})
            : errno;
    if (error && files.out != out)
        fail("%s: cannot keep the result in a temporary file: %s; name a file, not a pipe", path,
             strerror(error));
    if (error)
        fail("%s: cannot write: %s", out == stdout ? "stdout" : path, strerror(error));
    if (files.out != out)
        pass_on(files.out, out);
}
