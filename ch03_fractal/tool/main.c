// The command line of `fractal`.
#include "cli.h"
#include "curve.h"
#include "foreground.h"
#include "methods.h"
#include "plot.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char help[] =
    "Usage: fractal box|mass-radius|cluster|sliding [FLAGS] IN\n"
    "Prints the fractal dimension of the figure in IN, a PGM, PBM or PPM image.\n"
    "  box           counts the boxes of side SIZE that hold any foreground. Their grid starts\n"
    "                at the image's corner, so margins move the result; sliding avoids that\n"
    "  mass-radius   counts the foreground within SIZE/2 of a centre\n"
    "  cluster       counts the foreground within (SIZE-1)/2 steps of a seed\n"
    "  sliding       counts those boxes at every grid offset; for figures of 256 pixels or more\n"
    "\n"
    "  --sizes A,B,...          from 2 to 64 sizes; odd ones for cluster, at least 10 for sliding\n"
    "  --threshold T            a pixel >= T is light (default: (maxval + 1) / 2)\n"
    "  --foreground light|dark  which pixels are the figure (default: the rarer kind, if that is "
    "clear)\n"
    "  --plot OUT.svg           also draw the points and the fitted line\n"
    "  --centre X,Y             mass-radius (default: the foreground pixel nearest the centroid)\n"
    "  --seeds S                cluster: how many seeds to average (default: 256)\n"
    "\n"
    "Examples:\n"
    "  fractal box --sizes 2,4,8,11 --foreground dark coast.pgm\n"
    "  fractal mass-radius --centre 512,512 --plot fit.svg crystal.pgm\n"
    "  fractal cluster --threshold 90 --seeds 1000 vessels.pgm\n"
    "  fractal sliding --foreground dark --plot fit.svg coast.pgm\n";

static const Command commands[] = {{"box", "IN", &box_ladder},
                                   {"mass-radius", "IN", &mass_radius_ladder},
                                   {"cluster", "IN", &cluster_ladder},
                                   {"sliding", "IN", &sliding_ladder},
                                   {0}};
static const char *const measures[] = {"boxes that hold foreground",
                                       "foreground pixels in the disc", "mean pixels reached",
                                       "mean boxes over all grid offsets"};

enum { SIZES, THRESHOLD, FOREGROUND, PLOT, CENTRE, SEEDS };
static Flag flags[] = {{"--sizes", true},
                       {"--threshold", true},
                       {"--foreground", true},
                       {"--plot", true},
                       {"--centre", true, "mass-radius"},
                       {"--seeds", true, "cluster"},
                       {0}};

static int ascending(const void *a, const void *b) {
    long x = *(const long *)a, y = *(const long *)b;
    return (x > y) - (x < y);
}

static Sizes read_sizes(Method method) {
    long numbers[MAX_GIVEN];
    size_t count = cli_numbers(&flags[SIZES], ',', 1, INT32_MAX, numbers, MAX_GIVEN);
    qsort(numbers, count, sizeof *numbers, ascending);
    Sizes sizes = {0};
    for (size_t i = 0; i < count; i++) {
        if (method == CLUSTER && numbers[i] % 2 == 0)
            fail_usage("--sizes: a cluster's sizes are odd, and %ld is not", numbers[i]);
        if (i == 0 || numbers[i] != numbers[i - 1])
            sizes.at[sizes.count++] = numbers[i];
    }
    if (method == SLIDING && count > 0 && sizes.count < LEAST_SIZES)
        fail_usage("--sizes: sliding fits %d terms, and needs at least %d different sizes; for "
                   "fewer, use 'fractal box'",
                   TERMS, LEAST_SIZES);
    if (sizes.count == 1)
        fail_usage("--sizes: a slope needs at least two different sizes");
    return sizes;
}

static Figure read_figure(const char *path, Method method) {
    Figure figure = {.sizes = read_sizes(method),
                     .dark = cli_choice(&flags[FOREGROUND], "light|dark"),
                     .seeds = cli_number(&flags[SEEDS], 1, INT32_MAX, 256),
                     .has_centre = flags[CENTRE].value};
    int64_t threshold = cli_number(&flags[THRESHOLD], 0, 65535, -1);
    long centre[2] = {0};
    if (cli_numbers(&flags[CENTRE], ',', 0, INT32_MAX, centre, 2) == 1)
        fail_usage("--centre needs both X,Y");

    const Image *image = &figure.image;
    figure.image = pgm_read(path);
    if (threshold > image->maxval)
        fail("%s: --threshold %d is above its maxval of %u", path, (int)threshold, image->maxval);
    figure.centre[0] = centre[0];
    figure.centre[1] = centre[1];
    if (figure.centre[0] >= image->width || figure.centre[1] >= image->height)
        fail("%s: --centre %s is outside its %u x %u pixels, which count from 0", path,
             flags[CENTRE].value, image->width, image->height);
    figure.threshold = threshold < 0 ? (image->maxval + 1) / 2 : threshold;
    settle_foreground(path, &figure, flags[FOREGROUND].value, flags[THRESHOLD].value);
    return figure;
}

static void check_points(const char *path, Method method, const Figure *figure,
                         const Points *points) {
    if (points->foreground == 0)
        fail("%s: no pixel is %s at threshold %u; try --threshold or --foreground", path,
             figure->dark ? "dark" : "light", figure->threshold);
    if (points->foreground == image_count(&figure->image))
        notice("%s: every pixel is %s, so the figure is the whole image", path,
               figure->dark ? "dark" : "light");
    if (method == SLIDING && points->longer < LEAST_SIDE)
        fail("%s: the figure spans %u pixels, and sliding needs %d to tell its dimension from its "
             "edge; use 'fractal box'",
             path, points->longer, LEAST_SIDE);
    if (points->sizes.count < 2)
        fail("%s: the figure is too small for two default sizes; give --sizes", path);
    for (size_t i = 0; i < points->sizes.count; i++)
        if (points->measures[i] == 0)
            fail("%s: the measure at size %u is 0, which has no logarithm; use larger --sizes or "
                 "another --centre",
                 path, points->sizes.at[i]);
}

static Curve fit(Method method, const Points *points) {
    if (method != SLIDING)
        return straight_line(points);
    Curve curve = fit_curve(points);
    if (isnan(curve.dimension))
        fail("--sizes are too close together to tell the fit's terms apart; spread them over "
             "several doublings");
    return curve;
}

int main(int argc, char **argv) {
    Cli cli = {"fractal", help, commands, flags};
    cli_parse(&cli, argc, argv);
    Method method = cli.command - commands;
    const char *plot_path = flags[PLOT].value;
    if (plot_path && strcmp(plot_path, "-") == 0)
        fail_usage("--plot needs a file name, since the result goes to stdout");
    if (plot_path) {
        output_check(plot_path, cli.files[0]);
        check_ending(plot_path, AS_SVG);
    }
    Figure figure = read_figure(cli.files[0], method);

    Run *run = cli_start(&cli);
    Points points = measure(run, method, &figure);
    cli_stop(run);

    check_points(cli.files[0], method, &figure, &points);
    Curve curve = fit(method, &points);
    bool is_possible = curve.dimension >= -0.05 && curve.dimension <= 2.05;
    if (is_possible)
        printf("dimension %.5f\nr2 %.5f\n", curve.dimension, curve.r2);
    printf("foreground %s %llu\n", figure.dark ? "dark" : "light",
           (unsigned long long)points.foreground);
    for (size_t i = 0; i < points.sizes.count; i++)
        printf("point %u %.*g\n", points.sizes.at[i], method == SLIDING ? 7 : 15,
               points.measures[i]);
    if (!is_possible)
        fail("%s: the fit gives %.2f, and no figure in a plane has that dimension; choose --sizes "
             "over which these points lie on a line",
             cli.files[0], curve.dimension);
    if (plot_path)
        plot_fit(output_open(plot_path), measures[method], &points, &curve);
    free(figure.image.pixels);
    return cli_finish(run);
}
