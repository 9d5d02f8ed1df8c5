// The command line of `filters`.
#include "cli.h"
#include "ending.h"
#include "ladder.h"

#include <stdlib.h>

static const char help[] =
    "Usage: filters gauss IN OUT             blur with the weights 1 2 1 / 2 4 2 / 1 2 1\n"
    "       filters sobel IN OUT             show edges: the magnitude of the gradient\n"
    "       filters bitplane --bit B IN OUT  white where bit B is set; 0 is the lowest\n"
    "IN is a PGM, PBM or PPM image of up to 16 bits. OUT is a PGM, and may be IN.\n"
    "\n"
    "Examples:\n"
    "  filters gauss photo.pgm soft.pgm\n"
    "  filters sobel --variant original --time photo.pgm edges.pgm\n"
    "  filters bitplane --bit 7 photo.pgm top.pgm\n";

static const Command commands[] = {{"gauss", "IN OUT", gauss_ladder},
                                   {"sobel", "IN OUT", sobel_ladder},
                                   {"bitplane", "IN OUT", bitplane_ladder},
                                   {0}};
enum { BIT };
static Flag flags[] = {{"--bit", true, "bitplane"}, {0}};

int main(int argc, char **argv) {
    Cli cli = {"filters", help, commands, flags};
    cli_parse(&cli, argc, argv);
    if (cli.command == &commands[BITPLANE] && !flags[BIT].value)
        fail_usage("bitplane needs --bit");
    uint32_t bit = cli_number(&flags[BIT], 0, 15, 0);
    output_check(cli.files[1], NULL);
    check_ending(cli.files[1], AS_PGM);
    Image in = pgm_read(cli.files[0]);
    if (in.maxval >> bit == 0)
        fail("%s: its maxval of %u has no bit %u; choose a lower --bit", cli.files[0], in.maxval,
             bit);
    Image out = image_new(in.width, in.height, in.maxval);

    Run *run = cli_start(&cli);
    apply_filter(run, cli.command - commands, bit, &in, &out);
    cli_stop(run);

    pgm_write(cli.files[1], &out);
    free(in.pixels);
    free(out.pixels);
    return cli_finish(run);
}
