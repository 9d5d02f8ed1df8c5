// The command line of `hyperspectral`.
#include "cli.h"
#include "drivers.h"
#include "endmembers.h"
#include "envi.h"
#include "ladder.h"
#include "raw.h"
#include "strips.h"

#include <stdlib.h>

static const char help[] =
    "Usage: hyperspectral ppi|kppi|amee [FLAGS] IN OUT\n"
    "Gives votes to the purest pixels of a cube.\n"
    "  ppi     to the two extremes of the whole image on each of N random skewers\n"
    "  kppi    to the two extremes of each window, on each of N random vectors\n"
    "  amee    in each window, to the pixel with the largest sum of angles to the others\n"
    "IN is an ENVI header or its data file. OUT.hdr gets the votes as ENVI, with OUT.img;\n"
    "OUT.pgm gets a picture of them.\n"
    "  --window W         odd, from 3 to 15 (default: 5)\n"
    "  --iterations N     (default: 10000 for ppi, 100 for kppi)\n"
    "  --seed S           (default: 1)\n"
    "  --endmembers P     print the P pixels with votes that span the largest simplex\n"
    "  --spectra OUT.csv  write their spectra\n"
    "For a little-endian cube without a header, give all of:\n"
    "  --shape LINESxSAMPLESxBANDS\n"
    "  --type u8|i16|i32|f32|f64|u16|u32|i64|u64    or ENVI's number for it\n"
    "  --interleave bsq|bil|bip\n"
    "\n"
    "Examples:\n"
    "  hyperspectral ppi --endmembers 4 --spectra materials.csv scene.hdr purity.hdr\n"
    "  hyperspectral kppi --window 7 --iterations 50 scene.hdr purity.pgm\n"
    "  hyperspectral amee --shape 95x95x156 --type u16 --interleave bsq cube.raw purity.pgm\n";

static const Command commands[] = {{"ppi", "IN OUT", ppi_ladder},
                                   {"kppi", "IN OUT", kppi_ladder},
                                   {"amee", "IN OUT", amee_ladder},
                                   {0}};
enum { WINDOW, ITERATIONS, SEED, ENDMEMBERS, SPECTRA, SHAPE, TYPE, INTERLEAVE };
static Flag flags[] = {{"--window", true},     {"--iterations", true}, {"--seed", true},
                       {"--endmembers", true}, {"--spectra", true},    {"--shape", true},
                       {"--type", true},       {"--interleave", true}, {0}};

// One set of flags serves a loop over the three methods, so one without effect is no error.
static Settings read_settings(Method method) {
    Settings settings = {
        cli_number(&flags[WINDOW], 3, MAX_WINDOW, 5),
        cli_number(&flags[ITERATIONS], 1, MAX_ITERATIONS, method == PPI ? 10000 : 100),
        cli_number(&flags[SEED], 0, UINT32_MAX, 1)};
    if (settings.window % 2 == 0)
        fail_usage("--window must be odd, so that it has a centre");
    for (int flag = WINDOW; flag <= SEED; flag++)
        if (flags[flag].value && method == (flag == WINDOW ? PPI : AMEE))
            notice("%s has no effect on %s", flags[flag].name, commands[method].name);
    return settings;
}

static void describe_raw(Envi *envi, const char *path) {
    static const int types[] = {1, 2, 3, 4, 5, 12, 13, 14, 15};
    long shape[3];
    if (cli_numbers(&flags[SHAPE], 'x', 1, INT32_MAX, shape, 3) != 3 || !flags[TYPE].value ||
        !flags[INTERLEAVE].value)
        fail_usage("a raw cube needs --shape LINESxSAMPLESxBANDS, --type and --interleave");
    if (shape[2] > MAX_BANDS)
        fail_usage("--shape: %ld bands are past the limit of %d", shape[2], MAX_BANDS);
    envi->lines = shape[0];
    envi->samples = shape[1];
    envi->bands = shape[2];
    envi->type =
        types[cli_choice(&flags[TYPE], "u8|i16|i32|f32|f64|u16|u32|i64|u64|1|2|3|4|5|12|13|14|15") %
              COUNT(types)];
    envi->interleave = cli_choice(&flags[INTERLEAVE], "bsq|bil|bip");
    envi->data_path = format_text("%s", path);
}

static void check_names(const char *out_path, const char *spectra_path) {
    if (!has_suffix(out_path, ".hdr") && !has_suffix(out_path, ".pgm"))
        fail_usage("%s: OUT must end in .hdr, for the votes, or .pgm, for a picture", out_path);
    if (spectra_path && !flags[ENDMEMBERS].value)
        fail_usage("--spectra needs --endmembers");
    if (spectra_path && !has_suffix(spectra_path, ".csv"))
        fail_usage("--spectra %s: the name must end in .csv", spectra_path);
}

int main(int argc, char **argv) {
    Cli cli = {"hyperspectral", help, commands, flags};
    cli_parse(&cli, argc, argv);
    const char *in_path = cli.files[0], *out_path = cli.files[1];
    const char *spectra_path = flags[SPECTRA].value;
    Method method = cli.command - commands;
    Settings settings = read_settings(method);
    size_t wanted = cli_number(&flags[ENDMEMBERS], 2, MAX_BANDS + 1, 0);
    check_names(out_path, spectra_path);

    static Envi envi;
    if (flags[SHAPE].value || flags[TYPE].value || flags[INTERLEAVE].value)
        describe_raw(&envi, in_path);
    else
        envi_open(&envi, in_path);
    purity_check(out_path, &envi);
    if (spectra_path)
        envi_check_output(spectra_path, &envi);
    Cube cube = cube_open(&envi);
    if (wanted > cube.bands + 1)
        fail("%s: its %u good bands allow at most %u independent endmembers; lower --endmembers",
             in_path, cube.bands, cube.bands + 1);
    uint32_t *votes = allocate(cube_pixels(&cube), sizeof *votes);
    uint32_t *endmembers = allocate(wanted, sizeof *endmembers);

    Run *run = cli_start(&cli);
    if (method == AMEE && run->device && has_excess_precision(run->device))
        notice("warning: PoCL for i686 rounds unevenly, so equal sums may not tie; use "
               "--variant reference");
    count_purity(run, method, &cube, &settings, votes);
    percent_done = -1; // nothing tells how many rounds the endmembers will take
    size_t found =
        wanted ? find_endmembers(&cube, votes, strip_bytes(run->device), wanted, endmembers) : 0;
    cli_stop(run);

    cube_report(&cube, in_path);
    if (found < wanted)
        fail("%s: only %zu of the pixels with votes are independent; lower --endmembers%s", in_path,
             found, method == AMEE ? "" : ", or raise --iterations");
    purity_write(out_path, &envi, votes);
    if (spectra_path)
        spectra_write(spectra_path, &envi, &cube, endmembers, found);
    for (size_t i = 0; i < found; i++)
        printf("endmember %u %u %u\n", endmembers[i] / cube.samples, endmembers[i] % cube.samples,
               votes[endmembers[i]]);
    purity_commit(out_path);
    free(votes);
    free(endmembers);
    cube_close(&cube);
    envi_close(&envi);
    return cli_finish(run);
}
