// The command line of `hyperspectral`.
#include "cli.h"
#include "endmembers.h"
#include "envi.h"
#include "ladders.h"
#include "raw.h"
#include "unmix.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char help[] =
    "Usage: hyperspectral ppi|kppi|amee [FLAGS] IN OUT\n"
    "       hyperspectral unmix --endmembers P [FLAGS] IN OUT\n"
    "The first three give votes to the purest pixels of a cube.\n"
    "  ppi     to the two extremes of the whole image on each of N random skewers\n"
    "  kppi    to the two extremes of each window, on each of N random vectors\n"
    "  amee    in each window, to the pixel with the largest sum of angles to the others\n"
    "  unmix   goes on from ppi's votes to P materials, and maps each pixel's share of them\n"
    "IN is an ENVI header or its data file. OUT.hdr gets the votes or maps as ENVI, with OUT.img;\n"
    "OUT.pgm gets a picture of them.\n"
    "  --window W         odd, from 3 to 15 (default: 5)\n"
    "  --iterations N     (default: 10000 for ppi and unmix, 100 for kppi)\n"
    "  --seed S           (default: 1)\n"
    "  --endmembers P     print the P pixels with votes that span the largest simplex;\n"
    "                     for unmix, the number of materials, from 2 to 64\n"
    "  --spectra OUT.csv  write their spectra\n"
    "For a little-endian cube without a header, give all of:\n"
    "  --shape LINESxSAMPLESxBANDS\n"
    "  --type u8|i16|i32|f32|f64|u16|u32|i64|u64    or ENVI's number for it\n"
    "  --interleave bsq|bil|bip\n"
    "\n"
    "Examples:\n"
    "  hyperspectral ppi --endmembers 4 --spectra materials.csv scene.hdr purity.hdr\n"
    "  hyperspectral kppi --window 7 --iterations 50 scene.hdr purity.pgm\n"
    "  hyperspectral unmix --endmembers 4 --spectra materials.csv scene.hdr maps.hdr\n"
    "  hyperspectral amee --shape 95x95x156 --type u16 --interleave bsq cube.raw purity.pgm\n";

static const Command commands[] = {{"ppi", "IN OUT", &ppi_ladder},
                                   {"kppi", "IN OUT", &kppi_ladder},
                                   {"amee", "IN OUT", &amee_ladder},
                                   {"unmix", "IN OUT", &unmix_ladder},
                                   {0}};
enum { UNMIX = AMEE + 1 }; // the commands before it are numbered as their methods
enum { WINDOW, ITERATIONS, SEED, ENDMEMBERS, SPECTRA, SHAPE, TYPE, INTERLEAVE };
static Flag flags[] = {{"--window", true},     {"--iterations", true}, {"--seed", true},
                       {"--endmembers", true}, {"--spectra", true},    {"--shape", true},
                       {"--type", true},       {"--interleave", true}, {0}};

// One set of flags serves a loop over the methods, so one without effect is no error.
static Settings read_settings(int method) {
    bool by_skewers = method == PPI || method == UNMIX;
    Settings settings = {
        cli_number(&flags[WINDOW], 3, MAX_WINDOW, 5),
        cli_number(&flags[ITERATIONS], 1, MAX_ITERATIONS, by_skewers ? 10000 : 100),
        cli_number(&flags[SEED], 0, UINT32_MAX, 1)};
    if (settings.window % 2 == 0)
        fail_usage("--window must be odd, so that it has a centre");
    for (int flag = WINDOW; flag <= SEED; flag++)
        if (flags[flag].value && (flag == WINDOW ? by_skewers : method == AMEE))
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
        fail_usage("%s: OUT must end in .hdr, for ENVI, or .pgm, for a picture", out_path);
    if (spectra_path && !flags[ENDMEMBERS].value)
        fail_usage("--spectra needs --endmembers");
    if (spectra_path && !has_suffix(spectra_path, ".csv"))
        fail_usage("--spectra %s: the name must end in .csv", spectra_path);
}

// What both kinds of command work on.
typedef struct {
    const char *in_path, *out_path, *spectra_path;
    Settings settings;
    size_t wanted; // endmembers
    const Envi *envi;
    Cube cube;
    uint32_t *votes;
} Task;

static Run *run_purity(const Cli *cli, Method method, const Task *task) {
    const Cube *cube = &task->cube;
    size_t wanted = task->wanted;
    if (wanted > cube->bands + 1)
        fail("%s: its %u good bands allow at most %u independent endmembers; lower --endmembers",
             task->in_path, cube->bands, cube->bands + 1);
    uint32_t *endmembers = allocate(wanted, sizeof *endmembers);

    Run *run = cli_start(cli);
    // PoCL for i686 computes on the x87, which rounds a float only when it is stored.
    if (method == AMEE && run->device && strstr(run->device->name, "-i686-"))
        fail("PoCL for i686 rounds unevenly, so equal sums may not tie; use --variant reference");
    count_purity(run, method, cube, &task->settings, task->votes);
    percent_done = -1; // nothing tells how many rounds the endmembers will take
    size_t found =
        wanted ? find_endmembers(cube, task->votes, strip_bytes(run->device), wanted, endmembers)
               : 0;
    cli_stop(run);

    cube_report(cube, task->in_path);
    if (found < wanted)
        fail("%s: only %zu of the pixels with votes are independent; lower --endmembers%s",
             task->in_path, found, method == AMEE ? "" : ", or raise --iterations");
    float *spectra = read_spectra(cube, endmembers, found);
    if (found > 0)
        name_lone_corners(cube, endmembers, spectra, found);
    cube_restore_level(cube, spectra, found);
    purity_write(task->out_path, task->envi, task->votes);
    if (task->spectra_path)
        spectra_write(task->spectra_path, task->envi, spectra, cube->bands, endmembers, found);
    for (size_t i = 0; i < found; i++)
        printf("endmember %u %u %u\n", endmembers[i] / cube->samples, endmembers[i] % cube->samples,
               task->votes[endmembers[i]]);
    free(spectra);
    free(endmembers);
    return run;
}

static void check_materials(const char *path, const Materials *m) {
    if (m->outcome == FEW_CORNERS && m->lone_count > 0)
        fail("%s: once its %zu lone pixels are set aside, only %zu of those with votes are "
             "independent; lower --endmembers or raise --iterations. If a material fills only one "
             "pixel, use 'ppi --endmembers'",
             path, m->lone_count, m->count);
    if (m->outcome == FEW_CORNERS)
        fail("%s: only %zu of the pixels with votes are independent; lower --endmembers, or raise "
             "--iterations",
             path, m->count);
    if (m->outcome == DEPENDENT)
        fail("%s: material %zu is the others in another mixture or brightness, so no pixel's "
             "shares are settled; lower --endmembers",
             path, m->count + 1);
    if (m->outcome == ALL_LONE)
        fail("%s: new lone pixels still turn up after %d more votes, so a material would be only "
             "noise; lower --endmembers, or mark noisy bands with 'bbl' in the header",
             path, MOST_REVOTES);
}

// Over the pixels that take part.
static double map_mean(const Cube *cube, const Materials *m, size_t map) {
    const float *values = m->maps + map * cube_pixels(cube);
    double sum = 0, count = 0;
    for (size_t i = 0; i < cube_pixels(cube); i++) {
        sum += isnan(values[i]) ? 0 : values[i];
        count += !isnan(values[i]);
    }
    return sum / count;
}

static Run *run_unmix(const Cli *cli, const Task *task) {
    const Cube *cube = &task->cube;
    if (task->wanted > cube->bands)
        fail("%s: its %u good bands can tell at most %u materials apart; lower --endmembers",
             task->in_path, cube->bands, cube->bands);
    if (has_suffix(task->out_path, ".pgm") && cube_pixels(cube) > INT32_MAX / (task->wanted + 1))
        fail("%s: %zu maps side by side are past the limit of %d pixels; name it .hdr",
             task->out_path, task->wanted + 1, INT32_MAX);

    Run *run = cli_start(cli);
    vote_for_corners(run, cube, &task->settings, task->votes);
    cube_report(cube, task->in_path);
    Materials m = unmix(run, cube, &task->settings, task->votes, task->wanted);
    cli_stop(run);

    check_materials(task->in_path, &m);
    abundances_write(task->out_path, task->envi, m.maps, m.count);
    if (task->spectra_path)
        spectra_write(task->spectra_path, task->envi, m.spectra, cube->bands, NULL, m.count);
    for (size_t i = 0; i < m.lone_count; i++)
        printf("lone %u %u\n", m.lone[i] / cube->samples, m.lone[i] % cube->samples);
    for (size_t k = 0; k < m.count; k++)
        printf("material %zu %u %.4f\n", k + 1, m.averaged[k], map_mean(cube, &m, k));
    printf("residual %.5f\n", map_mean(cube, &m, m.count));
    materials_free(&m);
    return run;
}

int main(int argc, char **argv) {
    Cli cli = {"hyperspectral", help, commands, flags};
    cli_parse(&cli, argc, argv);
    int method = (int)(cli.command - commands);
    static Envi envi;
    Task task = {cli.files[0], cli.files[1], flags[SPECTRA].value, read_settings(method),
                 .envi = &envi};
    task.wanted =
        cli_number(&flags[ENDMEMBERS], 2, method == UNMIX ? MAX_MATERIALS : MAX_BANDS + 1, 0);
    if (method == UNMIX && !task.wanted)
        fail_usage("unmix needs --endmembers P, the number of materials");
    check_names(task.out_path, task.spectra_path);

    if (flags[SHAPE].value || flags[TYPE].value || flags[INTERLEAVE].value)
        describe_raw(&envi, task.in_path);
    else
        envi_open(&envi, task.in_path);
    purity_check(task.out_path, &envi);
    if (task.spectra_path)
        envi_check_output(task.spectra_path, &envi);
    task.cube = cube_open(&envi);
    if (method == PPI || method == KPPI)
        cube_remove_level(&task.cube);
    task.votes = allocate(cube_pixels(&task.cube), sizeof *task.votes);

    Run *run = method == UNMIX ? run_unmix(&cli, &task) : run_purity(&cli, method, &task);
    purity_commit(task.out_path);
    free(task.votes);
    cube_close(&task.cube);
    envi_close(&envi);
    return cli_finish(run);
}
