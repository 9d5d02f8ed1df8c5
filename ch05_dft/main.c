// The command line of `dft`.
#include "cli.h"
#include "dft.h"

#include <stdlib.h>

static const char help[] =
    "Usage: dft forward|inverse [--shape N[xM[xL]]] [--real] IN OUT\n"
    "       dft spectrum IN.pgm OUT.pgm\n"
    "forward and inverse write raw points: little-endian complex float32, row after row.\n"
    "spectrum draws log(1 + |X|), with zero frequency in the middle.\n"
    "  --shape NxM   IN is raw points too; the slowest axis comes first. Without this flag IN\n"
    "                is an image, or a volume if it holds several images\n"
    "  --real        forward: IN is raw float32, without imaginary parts\n"
    "\n"
    "Examples:\n"
    "  dft forward --shape 44100 --real sound.f32 bins.c64\n"
    "  dft inverse --shape 480x640 bins.c64 back.c64\n"
    "  dft spectrum photo.pgm spectrum.pgm\n";

enum { FORWARD_COMMAND, INVERSE_COMMAND, SPECTRUM_COMMAND };
static const Command commands[] = {{"forward", "IN OUT", dft_ladder},
                                   {"inverse", "IN OUT", dft_ladder},
                                   {"spectrum", "IN OUT", dft_ladder},
                                   {0}};
enum { SHAPE, REAL };
static Flag flags[] = {{"--shape", true, "forward inverse"}, {"--real", false, "forward"}, {0}};

static Shape read_shape(void) {
    long sides[3];
    Shape shape = {cli_numbers(&flags[SHAPE], 'x', 1, MAX_POINTS, sides, 3)};
    for (size_t axis = 0, points = 1; axis < shape.rank; axis++) {
        shape.sides[axis] = sides[axis];
        if ((points *= sides[axis]) > MAX_POINTS)
            fail_usage("--shape %s is past the limit of %d points", flags[SHAPE].value, MAX_POINTS);
    }
    if (flags[REAL].value && shape.rank == 0)
        fail_usage("--real is for raw input, which needs --shape");
    return shape;
}

int main(int argc, char **argv) {
    Cli cli = {"dft", help, commands, flags};
    cli_parse(&cli, argc, argv);
    const char *in_path = cli.files[0], *out_path = cli.files[1];
    bool picture = cli.command == &commands[SPECTRUM_COMMAND];
    if (!picture && has_suffix(out_path, ".pgm"))
        fail_usage("%s: '%s' writes raw points, not an image; for a picture use 'dft spectrum'",
                   out_path, cli.command->name);
    Shape shape = read_shape();
    output_check(out_path, picture ? NULL : in_path);
    Complex *in = shape.rank ? read_signal(in_path, &shape, flags[REAL].value)
                             : read_images(in_path, !picture, &shape);
    Complex *out = allocate(shape_points(&shape), sizeof *out);

    Run *run = cli_start(&cli);
    transform(run, &shape, cli.command == &commands[INVERSE_COMMAND] ? INVERSE : FORWARD, in, out);
    cli_stop(run);

    if (picture) {
        Image image = spectrum_picture(&shape, out);
        pgm_write(out_path, &image);
        free(image.pixels);
    } else {
        fwrite(out, sizeof *out, shape_points(&shape), output_open(out_path));
    }
    free(in);
    free(out);
    return cli_finish(run);
}
