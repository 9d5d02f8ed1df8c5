// The command line of `histogram`.
#include "advanced.h"
#include "cli.h"
#include "plot.h"

#include <stdlib.h>
#include <string.h>

static const char help[] =
    "Usage: histogram equalize [--formula original|cdf-min] IN OUT\n"
    "       histogram count [--plot OUT.pgm] IN\n"
    "equalize spreads the grey levels evenly. count prints CSV: level,count,cumulative.\n"
    "IN is a PGM, PBM or PPM image of up to 16 bits. OUT is a PGM, and may be IN.\n"
    "  --formula F       original: the slides' (the default); cdf-min: the textbook's\n"
    "  --plot OUT.pgm    also draw the counts and the cumulative counts\n"
    "\n"
    "Examples:\n"
    "  histogram equalize hazy.pgm clear.pgm\n"
    "  histogram count --plot levels.pgm hazy.pgm > levels.csv\n";

enum { EQUALIZE, COUNT_LEVELS };
static const Command commands[] = {
    {"equalize", "IN OUT", &histogram_ladder}, {"count", "IN", &histogram_ladder}, {0}};
enum { FORMULA, PLOT };
static Flag flags[] = {{"--formula", true, "equalize"}, {"--plot", true, "count"}, {0}};

static int equalize_command(const Cli *cli) {
    Formula formula = cli_choice(&flags[FORMULA], "original|cdf-min");
    output_check(cli->files[1], NULL);
    check_ending(cli->files[1], AS_PGM);
    Image in = pgm_read(cli->files[0]);

    // A GPU has its own copy of the image, so the result can come back into the input's array. In a
    // new array, the download would stop for a page fault at every page.
    Run *run = cli_start(cli);
    bool reuses = run->device && !run->device->shares_memory;
    Image out = reuses ? in : image_new(in.width, in.height, in.maxval);
    equalize(run, &in, formula, &out);
    cli_stop(run);

    pgm_write(cli->files[1], &out);
    free(in.pixels);
    if (!reuses)
        free(out.pixels);
    return cli_finish(run);
}

static int count_command(const Cli *cli) {
    const char *plot_path = flags[PLOT].value;
    if (plot_path && strcmp(plot_path, "-") == 0)
        fail_usage("--plot needs a file name, since the counts go to stdout");
    if (plot_path) {
        output_check(plot_path, cli->files[0]);
        check_ending(plot_path, AS_PGM);
    }
    Image in = pgm_read(cli->files[0]);
    uint32_t *cumulative = allocate(in.maxval + 1, sizeof *cumulative);

    Run *run = cli_start(cli);
    count_levels(run, &in, cumulative);
    cli_stop(run);

    printf("level,count,cumulative\n");
    for (uint32_t v = 0; v <= in.maxval; v++)
        printf("%u,%u,%u\n", v, cumulative[v] - (v ? cumulative[v - 1] : 0), cumulative[v]);
    if (plot_path) {
        Image plot = plot_histogram(cumulative, in.maxval);
        pgm_write(plot_path, &plot);
        free(plot.pixels);
    }
    free(cumulative);
    free(in.pixels);
    return cli_finish(run);
}

int main(int argc, char **argv) {
    Cli cli = {"histogram", help, commands, flags};
    cli_parse(&cli, argc, argv);
    return cli.command == &commands[EQUALIZE] ? equalize_command(&cli) : count_command(&cli);
}
