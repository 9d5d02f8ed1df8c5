// The command line of `filters`.
#include "advanced.h"
#include "cli.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char help[] =
    "Usage: filters gauss IN OUT             blur with the weights 1 2 1 / 2 4 2 / 1 2 1\n"
    "       filters sobel IN OUT             show edges: the magnitude of the gradient\n"
    "       filters bitplane --bit B IN OUT  white where bit B is set; 0 is the lowest\n"
    "IN is a PGM, PBM or PPM image of up to 16 bits. OUT is a PGM, and may be IN.\n"
    "  --trace  with --variant streamed: print when each stage of each strip ran, as CSV on "
    "stderr\n"
    "\n"
    "Examples:\n"
    "  filters gauss photo.pgm soft.pgm\n"
    "  filters sobel --variant original --time photo.pgm edges.pgm\n"
    "  filters bitplane --bit 7 photo.pgm top.pgm\n";

static const Command commands[] = {{"gauss", "IN OUT", &gauss_ladder},
                                   {"sobel", "IN OUT", &sobel_ladder},
                                   {"bitplane", "IN OUT", &bitplane_ladder},
                                   {0}};
enum { BIT, TRACE };
static Flag flags[] = {{"--bit", true, "bitplane"}, {"--trace"}, {0}};

static void close_input(const PgmInput *in) {
    if (pgm_more(in->file, in->path))
        notice("%s: holds several images; using the first", in->path);
    fclose(in->file);
}

static int filter_whole(const Cli *cli, uint32_t bit, PgmInput *input) {
    const Image *shape = &input->shape;
    Image in = pgm_rows(input, image_new(shape->width, shape->height, shape->maxval));
    close_input(input);
    Image out = image_new(in.width, in.height, in.maxval);

    Run *run = cli_start(cli);
    apply_filter(run, cli->command - commands, bit, &in, &out);
    cli_stop(run);

    pgm_write(cli->files[1], &out);
    free(in.pixels);
    free(out.pixels);
    return cli_finish(run);
}

// The file ends with its pixels, and in these formats every byte is a valid one.
static bool is_surely_good(const PgmInput *in) {
    const Image *shape = &in->shape;
    uint64_t row = in->kind == 4
                       ? divide_up(shape->width, 8)
                       : (uint64_t)shape->width * pixel_size(shape) * (in->kind == 6 ? 3 : 1);
    return input_left(in->file) == (int64_t)(row * shape->height) &&
           (in->kind == 4 || (in->kind > 4 && (shape->maxval == 255 || shape->maxval == 65535)));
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
static int filter_in_strips(Cli *cli, uint32_t bit, PgmInput *in) {
    cli->variant = "streamed";
    Run *run = cli_start(cli);
    const char *path = cli->files[1];
    FILE *out = output_open(path);
    struct stat info;
    bool is_renamed = out != stdout && (lstat(path, &info) != 0 || S_ISREG(info.st_mode));
    Files files = {in, is_renamed || is_surely_good(in) ? out : temporary_file(),
                   flags[TRACE].value ? stderr : NULL};
    if (files.trace)
        fputs("row,stage,start_ms,end_ms\n", files.trace);
    Job job = {run, cli->command - commands, bit, in->shape, in->shape};
    int error = filter_stream(job, files);
    if (error && files.out != out)
        fail("%s: cannot keep the result in a temporary file: %s; name a file, not a pipe", path,
             strerror(error));
    if (error)
        fail("%s: cannot write: %s", out == stdout ? "stdout" : path, strerror(error));
    cli_stop(run);
    close_input(in);
    if (files.out != out)
        pass_on(files.out, out);
    return cli_finish(run);
}

int main(int argc, char **argv) {
    Cli cli = {"filters", help, commands, flags};
    cli_parse(&cli, argc, argv);
    if (cli.command == &commands[BITPLANE] && !flags[BIT].value)
        fail_usage("bitplane needs --bit");
    uint32_t bit = cli_number(&flags[BIT], 0, 15, 0);
    bool is_streamed = cli.variant && strcmp(cli.variant, "streamed") == 0;
    if (flags[TRACE].value && (!is_streamed || cli.repeat))
        fail_usage("--trace needs --variant streamed, without --repeat");
    output_check(cli.files[1], NULL);
    check_ending(cli.files[1], AS_PGM);
    PgmInput in = pgm_start(input_open(cli.files[0]), cli.files[0], INT32_MAX);
    if (in.shape.maxval >> bit == 0)
        fail("%s: its maxval of %u has no bit %u; choose a lower --bit", cli.files[0],
             in.shape.maxval, bit);

    // A stream can be read only once, so --repeat needs the whole image.
    bool streams = !cli.repeat && (is_streamed || (cli_is_fast(&cli) && streaming_pays(&in.shape)));
    return streams ? filter_in_strips(&cli, bit, &in) : filter_whole(&cli, bit, &in);
}
