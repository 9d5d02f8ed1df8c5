// PPI beside its compiled peers, which are for a CPU. peers.py has those of Python.
#include "cases.h"
#include "compare.h"

enum { SIDE = 200, BANDS = 224, SKEWERS = 1000 };
static const Settings settings = {0, SKEWERS, 1};
static Scene *scene;
static Bounds bounds;

static void our_votes(Run *run, const Image *spectra, void *out) {
    (void)spectra;
    count_purity(run, PPI, &scene->cube, &settings, out);
}

// Each candidate rounds in its own way, so the judge is the range that the reference allows.
static double wrong_votes(const void *expected, const void *found) {
    (void)expected;
    return !within(&bounds, found);
}

int main(int argc, char **argv) {
    compare_start(argc, argv);
    if (!device->is_cpu)
        return compare_finish();
    scene = generated_scene(SIDE, SIDE, BANDS);
    bounds = bounds_of(PPI, scene, settings);
    static float skewers[SKEWERS][BANDS];
    for (uint32_t s = 0; s < SKEWERS; s++)
        for (uint32_t b = 0; b < BANDS; b++)
            skewers[s][b] = skewer_component(settings.seed, s, b);
    compare(&(Comparison){"ppi", &ppi_ladder,
                          &(Image){sizeof *skewers, SIDE * SIDE, 255, scene->values}, our_votes,
                          .input = "200 x 200 x 224, 1000 skewers", .error = wrong_votes,
                          .skewers = *skewers, .skewer_count = SKEWERS});
    bounds_free(&bounds);
    scene_free(scene);
    return compare_finish();
}
