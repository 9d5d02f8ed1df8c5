// The command line of `dft`.
#include "advanced.h"
#include "cli.h"
#include "files.h"

#include <stdlib.h>

static const char help[] =
    "Usage: dft forward|inverse [--shape N[xM[xL]]] [--real] IN OUT\n"
    "       dft spectrum IN.pgm OUT.pgm\n"
    "       dft lowpass|highpass --cutoff F IN.pgm OUT.pgm\n"
    "forward and inverse write raw points: little-endian complex float32, row after row.\n"
    "spectrum draws log(1 + |X|), with zero frequency in the middle.\n"
    "lowpass blurs with a Gaussian, and highpass keeps what that removes, on mid-grey.\n"
    "A file of several images of one size is a volume.\n"
    "  --shape NxM   IN is raw points, not an image; the slowest axis comes first\n"
    "  --real        forward: IN is raw float32, without imaginary parts\n"
    "  --cutoff F    the Gaussian's width in cycles a pixel: above 0, and at most 0.5\n"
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
enum { SHAPE, REAL, CUTOFF };
static Flag flags[] = {{"--shape", true, "forward inverse"},
                       {"--real", false, "forward"},
                       {"--cutoff", true, "lowpass highpass"},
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

int main(int argc, char **argv) {
    Cli cli = {"dft", help, commands, flags};
    cli_parse(&cli, argc, argv);
    const char *in_path = cli.files[0], *out_path = cli.files[1];
    Action action = cli.command - commands;
    bool raw = action == FORWARD_COMMAND || action == INVERSE_COMMAND;
    bool filters = action == LOWPASS || action == HIGHPASS;
    if (raw && has_suffix(out_path, ".pgm"))
        fail_usage("%s: '%s' writes raw points, not an image; for a picture use 'dft spectrum'",
                   out_path, cli.command->name);
    Shape shape = read_shape();
    Filter filter = {filters ? read_cutoff() : 0, action == HIGHPASS};
    output_check(out_path, raw ? in_path : NULL);
    check_ending(out_path, raw ? AS_RAW : AS_PGM);
    uint32_t maxval = 0;
    bool real = shape.rank == 0 || flags[REAL].value;
    Complex *in =
        shape.rank ? read_signal(in_path, &shape, real) : read_images(in_path, &shape, &maxval);
    Complex *out = allocate(shape_points(&shape), sizeof *out);

    Run *run = cli_start(&cli);
    size_t points = shape_points(&shape);
    float divisor = run->step && !maxval ? make_headroom(in, real ? points : 2 * points) : 1;
    bool packed = real && action != INVERSE_COMMAND && takes_packed(run->step, &shape);
    if (real && !packed)
        widen(in, points);
    Direction direction = action == INVERSE_COMMAND ? INVERSE : FORWARD;
    (packed ? run_packed : run_task)(run,
                                     (Task){shape, direction, in, out, filters ? &filter : NULL});
    cli_stop(run);
    free(in);
    multiply(out, 2 * points, divisor);

    if (raw) {
        write_signal(out_path, &shape, out);
    } else {
        Image picture = filters ? filtered_picture(&shape, filter, out, packed, maxval)
                                : spectrum_picture(&shape, out);
        write_picture(out_path, &shape, &picture);
        free(picture.pixels);
    }
    free(out);
    return cli_finish(run);
}
