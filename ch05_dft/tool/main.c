// The command line of `dft`.
#include "advanced.h"
#include "cli.h"
#include "files.h"

#include <stdlib.h>
#include <string.h>

static const char help[] =
    "Usage: dft forward|inverse [--shape N[xM[xL]]] [--real] IN OUT\n"
    "       dft spectrum IN.pgm OUT.pgm\n"
    "       dft lowpass|highpass --cutoff F [--border mirror|wrap] IN.pgm OUT.pgm\n"
    "forward and inverse write raw points: little-endian complex float32, row after row.\n"
    "spectrum draws log(1 + |X|), with zero frequency in the middle.\n"
    "lowpass blurs with a Gaussian, and highpass keeps what that removes, on mid-grey.\n"
    "A file of several images of one size is a volume.\n"
    "  --shape NxM   IN is raw points, not an image; the slowest axis comes first\n"
    "  --real        forward: IN is raw float32, without imaginary parts\n"
    "  --cutoff F    the Gaussian's width in cycles a pixel: above 0, and at most 0.5\n"
    "  --border B    beyond its borders the image is mirrored (the default), or repeats (wrap)\n"
    "\n"
    "Examples:\n"
    "  dft forward --shape 44100 --real sound.f32 bins.c64\n"
    "  dft inverse --shape 480x640 bins.c64 back.c64\n"
    "  dft spectrum photo.pgm spectrum.pgm\n"
    "  dft lowpass --cutoff 0.05 photo.pgm blurred.pgm\n"
    "  dft highpass --cutoff 0.05 photo.pgm detail.pgm\n";

typedef enum { FORWARD_COMMAND, INVERSE_COMMAND, SPECTRUM, LOWPASS, HIGHPASS } Action;
static const Command commands[] = {
    {"forward", "IN OUT", &dft_ladder},  {"inverse", "IN OUT", &dft_ladder},
    {"spectrum", "IN OUT", &dft_ladder}, {"lowpass", "IN OUT", &dft_ladder},
    {"highpass", "IN OUT", &dft_ladder}, {0}};
enum { SHAPE, REAL, CUTOFF, BORDER };
static Flag flags[] = {{"--shape", true, "forward inverse"},
                       {"--real", false, "forward"},
                       {"--cutoff", true, "lowpass highpass"},
                       {"--border", true, "lowpass highpass"},
                       {0}};

static Shape read_shape(void) {
    long sides[3];
    Shape shape = {cli_numbers(&flags[SHAPE], 'x', 1, MAX_POINTS, sides, 3)};
    uint64_t points = 1;
    for (size_t axis = 0; axis < shape.rank; axis++) {
        shape.sides[axis] = sides[axis];
        if ((points *= sides[axis]) > MAX_POINTS)
            fail_usage("--shape %s is past the limit of %d points", flags[SHAPE].value, MAX_POINTS);
    }
    if (flags[REAL].value && shape.rank == 0)
        fail_usage("--real is for raw input, which needs --shape");
    return shape;
}

// No image holds more than half a cycle a pixel, so a larger number is in some other unit.
static double read_cutoff(void) {
    const char *text = flags[CUTOFF].value;
    if (!text)
        fail_usage("--cutoff is needed, in cycles a pixel; try --cutoff 0.05");
    char *end;
    double cutoff = strtod(text, &end);
    if (*end || !(cutoff > 0 && cutoff <= 0.5))
        fail_usage("--cutoff %s: expected cycles a pixel, above 0 and at most 0.5; for a period of "
                   "20 pixels, give 0.05",
                   text);
    return cutoff;
}

// Real values lie two to a point where the step can take them so. Returns whether they do.
static bool transform(Run *run, Task task, bool real) {
    bool packed = real && task.direction == FORWARD && takes_packed(run->step, &task.shape);
    if (real && !packed)
        widen((Complex *)task.in, shape_points(&task.shape));
    (packed ? run_packed : run_task)(run, task);
    return packed;
}

static int transform_to_raw(const Cli *cli, Direction direction) {
    const char *in_path = cli->files[0], *out_path = cli->files[1];
    if (has_suffix(out_path, ".pgm"))
        fail_usage("%s: '%s' writes raw points, not an image; for a picture use 'dft spectrum'",
                   out_path, cli->command->name);
    Shape shape = read_shape();
    check_ending(out_path, AS_RAW);
    output_check(out_path, in_path);
    bool real = shape.rank == 0 || flags[REAL].value;
    Image stack = shape.rank ? (Image){0} : read_images(in_path, &shape);
    Complex *in =
        stack.pixels ? pad_images(&stack, &shape, &shape) : read_signal(in_path, &shape, real);
    free(stack.pixels);
    size_t points = shape_points(&shape);
    Complex *out = allocate(points, sizeof *out);

    Run *run = cli_start(cli);
    float divisor = run->step && !stack.maxval ? make_headroom(in, real ? points : 2 * points) : 1;
    transform(run, (Task){shape, direction, in, out}, real);
    cli_stop(run);
    free(in);
    multiply(out, 2 * points, divisor);
    write_signal(out_path, &shape, out);
    free(out);
    return cli_finish(run);
}

// Without a filter it is the spectrum. The picture takes the place of the input's pixels.
static int transform_to_picture(const Cli *cli, const Filter *filter) {
    const char *in_path = cli->files[0], *out_path = cli->files[1];
    bool mirrors = filter && cli_choice(&flags[BORDER], "mirror|wrap") == 0;
    check_ending(out_path, AS_PGM);
    output_check(out_path, NULL);
    Shape shape;
    Image picture = read_images(in_path, &shape);
    Shape padded = mirrors ? mirrored_shape(in_path, shape, *filter, picture.maxval) : shape;
    Complex *in = pad_images(&picture, &shape, &padded);
    Task task = {padded, FORWARD, in, allocate(shape_points(&padded), sizeof *in), filter};
    float scale = filter ? 0 : spectrum_scale(&picture);
    picture.maxval = filter ? picture.maxval : 255;

    Run *run = cli_start(cli);
    if (filter) {
        draw_filtered(&shape, &task, transform(run, task, true) ? 1 : 2, &picture);
    } else if (draws_spectrum(run->step)) {
        if (!takes_packed(run->step, &shape))
            widen(in, shape_points(&shape));
        run_spectrum(run, task, scale);
        memcpy(picture.pixels, task.out, image_count(&picture));
    } else {
        transform(run, task, true);
        draw_spectrum(&shape, task.out, scale, &picture);
    }
    cli_stop(run);
    free(in);
    free(task.out);
    write_picture(out_path, &shape, &picture);
    free(picture.pixels);
    return cli_finish(run);
}

int main(int argc, char **argv) {
    Cli cli = {"dft", help, commands, flags};
    cli_parse(&cli, argc, argv);
    Action action = cli.command - commands;
    if (action == FORWARD_COMMAND || action == INVERSE_COMMAND)
        return transform_to_raw(&cli, action == INVERSE_COMMAND ? INVERSE : FORWARD);
    return transform_to_picture(
        &cli, action == SPECTRUM ? NULL : &(Filter){read_cutoff(), action == HIGHPASS});
}
