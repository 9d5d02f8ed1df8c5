// The command line of `filters`.
#include "cli.h"
#include "filters.h"

#include <stdlib.h>

static const char help[] =
    "Usage: filters gauss IN OUT    blur with the weights 1 2 1 / 2 4 2 / 1 2 1\n"
    "       filters sobel IN OUT    show edges: the magnitude of the gradient\n"
    "IN is a PGM, PBM or PPM image of up to 16 bits. OUT is a PGM, and may be IN.\n"
    "\n"
    "Examples:\n"
    "  filters gauss photo.pgm soft.pgm\n"
    "  filters sobel --variant original --time photo.pgm edges.pgm\n";

enum { GAUSS, SOBEL };
static const Command commands[] = {
    {"gauss", "IN OUT", gauss_ladder}, {"sobel", "IN OUT", sobel_ladder}, {0}};
static Flag flags[] = {{0}};

int main(int argc, char **argv) {
    Cli cli = {"filters", help, commands, flags};
    cli_parse(&cli, argc, argv);
    output_check(cli.files[1], NULL);
    Image in = pgm_read(cli.files[0]);
    Image out = image_new(in.width, in.height, in.maxval);

    Run *run = cli_start(&cli);
    if (cli.command == &commands[GAUSS])
        gauss(run, &in, &out);
    else
        sobel(run, &in, &out);
    cli_stop(run);

    pgm_write(cli.files[1], &out);
    free(in.pixels);
    free(out.pixels);
    return cli_finish(run);
}
