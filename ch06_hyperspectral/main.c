// The command line of `hyperspectral`.
#include "cli.h"
#include "envi.h"
#include "raw.h"

#include <stdlib.h>

static const char help[] =
    "Usage: hyperspectral amee [--window W] IN OUT\n"
    "In each W x W window, the pixel whose spectrum differs most from the others gets a vote.\n"
    "IN is an ENVI header or its data file. OUT.hdr gets the votes as ENVI, with OUT.img;\n"
    "OUT.pgm gets a picture of them.\n"
    "  --window W    odd, from 3 to 15 (default: 5)\n"
    "For a little-endian cube without a header, give all of:\n"
    "  --shape LINESxSAMPLESxBANDS\n"
    "  --type u8|i16|i32|f32|f64|u16|u32    or ENVI's number for it\n"
    "  --interleave bsq|bil|bip\n"
    "\n"
    "Examples:\n"
    "  hyperspectral amee scene.hdr purity.hdr\n"
    "  hyperspectral amee --window 3 --shape 95x95x156 --type u16 --interleave bsq cube.raw "
    "purity.pgm\n";

static const Command commands[] = {{"amee", "IN OUT", amee_ladder}, {0}};
enum { WINDOW, SHAPE, TYPE, INTERLEAVE };
static Flag flags[] = {
    {"--window", true}, {"--shape", true}, {"--type", true}, {"--interleave", true}, {0}};

static void describe_raw(Envi *envi, const char *path) {
    static const int types[] = {1, 2, 3, 4, 5, 12, 13};
    long shape[3];
    if (cli_numbers(&flags[SHAPE], 'x', 1, INT32_MAX, shape, 3) != 3 || !flags[TYPE].value ||
        !flags[INTERLEAVE].value)
        fail_usage("a raw cube needs --shape LINESxSAMPLESxBANDS, --type and --interleave");
    if (shape[2] > MAX_BANDS)
        fail_usage("--shape: %ld bands are past the limit of %d", shape[2], MAX_BANDS);
    envi->lines = shape[0];
    envi->samples = shape[1];
    envi->bands = shape[2];
    envi->type = types[cli_choice(&flags[TYPE], "u8|i16|i32|f32|f64|u16|u32|1|2|3|4|5|12|13") %
                       COUNT(types)];
    envi->interleave = cli_choice(&flags[INTERLEAVE], "bsq|bil|bip");
    envi->data_path = format_text("%s", path);
}

static void report_invalid(const Cube *cube, const char *path) {
    size_t pixels = cube_pixels(cube), invalid = 0;
    for (size_t i = 0; i < pixels; i++)
        invalid += !cube->valid[i];
    if (invalid == pixels)
        fail("%s: every pixel is all zero, or holds a non-finite or ignore value; mark the bands "
             "at fault with 'bbl' in the header",
             path);
    if (invalid > 0)
        notice("%s: %zu of %zu pixels take no part: they are all zero, or hold a non-finite or "
               "ignore value",
               path, invalid, pixels);
}

int main(int argc, char **argv) {
    Cli cli = {"hyperspectral", help, commands, flags};
    cli_parse(&cli, argc, argv);
    const char *in_path = cli.files[0], *out_path = cli.files[1];
    uint32_t window = cli_number(&flags[WINDOW], 3, MAX_WINDOW, 5);
    if (window % 2 == 0)
        fail_usage("--window must be odd, so that it has a centre");
    if (!has_suffix(out_path, ".hdr") && !has_suffix(out_path, ".pgm"))
        fail_usage("%s: OUT must end in .hdr, for the votes, or .pgm, for a picture", out_path);

    static Envi envi;
    if (flags[SHAPE].value || flags[TYPE].value || flags[INTERLEAVE].value)
        describe_raw(&envi, in_path);
    else
        envi_open(&envi, in_path);
    purity_check(out_path, &envi);
    Cube cube = cube_read(&envi);
    report_invalid(&cube, in_path);
    int32_t *winners = allocate(cube_pixels(&cube), sizeof *winners);
    uint32_t *votes = allocate(cube_pixels(&cube), sizeof *votes);

    Run *run = cli_start(&cli);
    amee(run, &cube, window, winners, votes);
    cli_stop(run);

    purity_write(out_path, &envi, votes);
    free(winners);
    free(votes);
    cube_free(&cube);
    envi_close(&envi);
    return cli_finish(run);
}
