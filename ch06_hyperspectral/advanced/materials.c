// The recipe of `unmix`: pick corners that are not lone, refine them, and map them.
#include "endmembers.h"
#include "ladders.h"
#include "passes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 10 };
#define WIDEST_MARGIN 0.15 // of purity, below the third-largest
#define MARGIN_PER_RESIDUAL 10

typedef struct {
    Run *run;
    const Cube *cube;
    Passes *passes;
    uint8_t *aside;
    uint32_t *candidates; // the pixels with votes that are not set aside
    size_t candidate_count;
} Work;

static size_t pick(const Work *w, size_t count, uint32_t *corners) {
    if (holds_cube(w->passes))
        return pick_corners(w->passes, w->cube, w->candidates, w->candidate_count, count, corners);
    return find_among(w->cube, w->candidates, w->candidate_count, strip_bytes(w->run->device),
                      count, corners);
}

// Lists the lone ones among the corners, whose spectra `m` has, and returns how many they are.
static size_t list_lone(const Work *w, const Materials *m, uint32_t *lone) {
    if (m->count < 2)
        return 0;
    uint32_t near[MAX_MATERIALS];
    Simplex simplex = simplex_new(m->spectra, m->count, w->cube->bands);
    count_near(w->passes, &simplex, near);
    simplex_free(&simplex);
    size_t count = 0;
    for (size_t k = 0; k < m->count; k++)
        if (near[k] < ENOUGH_NEAR)
            lone[count++] = m->corners[k];
    return count;
}

// Even too few corners are tried: beside one huge corrupt pixel, all the others look alike.
static void choose_corners(Work *w, size_t count, Materials *m) {
    for (size_t repicks = 0;; repicks++) {
        set_aside(w->passes, w->aside);
        m->count = pick(w, count, m->corners);
        free(m->spectra);
        m->spectra = read_spectra(w->cube, m->corners, m->count);
        uint32_t lone[MAX_MATERIALS];
        m->still_lone = list_lone(w, m, lone);
        if (m->still_lone == 0 || repicks == MOST_REPICKS)
            return;
        for (size_t i = 0; i < m->still_lone; i++)
            w->aside[m->lone[m->lone_count++] = lone[i]] = 1;
        size_t kept = 0;
        for (size_t i = 0; i < w->candidate_count; i++)
            if (!w->aside[w->candidates[i]])
                w->candidates[kept++] = w->candidates[i];
        w->candidate_count = kept;
    }
}

// Each endmember becomes the mean of its purest pixels. Returns whether any has changed.
static bool refine(const Work *w, const Basis *basis, Materials *m) {
    size_t bands = w->cube->bands;
    Purest purest = find_purest(w->passes, basis);
    double margin =
        fmin(WIDEST_MARGIN, MARGIN_PER_RESIDUAL * purest.residuals / (double)purest.pixels);
    double least[MAX_MATERIALS], *sums = allocate(m->count * bands, sizeof *sums);
    for (size_t k = 0; k < m->count; k++)
        least[k] = (1 - margin) * purest.largest[k][2];
    sum_purest(w->passes, basis, least, sums, m->averaged);
    bool changed = false;
    for (size_t k = 0; k < m->count; k++) {
        for (size_t i = k * bands; i < (k + 1) * bands; i++) {
            float mean = (float)(sums[i] / m->averaged[k]);
            changed |= mean != m->spectra[i];
            m->spectra[i] = mean;
        }
    }
    free(sums);
    return changed;
}

// After a round that changes nothing, the others would only repeat it.
static void refine_and_map(const Work *w, Materials *m) {
    size_t count = m->count, bands = w->cube->bands;
    Basis basis = basis_of(m->spectra, count, bands);
    for (int round = 0; round < ROUNDS && basis.count == count && refine(w, &basis, m); round++) {
        basis_free(&basis);
        basis = basis_of(m->spectra, count, bands);
    }
    if (basis.count == count)
        map_pixels(w->passes, &basis, m->maps);
    m->outcome = basis.count == count ? UNMIXED : DEPENDENT;
    m->count = basis.count;
    basis_free(&basis);
}

Materials unmix(Run *run, const Cube *cube, const uint32_t *votes, size_t count) {
    size_t pixels = cube_pixels(cube);
    Materials m = {.maps = allocate(pixels, (count + 1) * sizeof(float))};
    Work w = {run, cube, passes_start(run, cube, count), allocate(pixels, 1),
              allocate(pixels, sizeof(uint32_t))};
    while (run_again(run)) {
        memset(w.aside, 0, pixels);
        w.candidate_count = list_candidates(cube, votes, w.candidates);
        m.lone_count = 0;
        m.outcome = FEW_CORNERS;
        choose_corners(&w, count, &m);
        if (m.count == count)
            refine_and_map(&w, &m);
    }
    passes_finish(w.passes);
    free(w.aside);
    free(w.candidates);
    return m;
}

void materials_free(const Materials *materials) {
    free(materials->spectra);
    free(materials->maps);
}

// --kernel and --group are meant for the step of `unmix`, so PPI's has neither.
void vote_for_corners(Run *run, const Cube *cube, const Settings *settings, uint32_t *votes) {
    const Step *step = run->step;
    const char *kernel_path = run->kernel_path;
    size_t width = run->group[0];
    run->step = step ? ladder_fast(&ppi_ladder, run->device) : NULL;
    run->kernel_path = NULL;
    run->group[0] = 0;
    count_purity(run, PPI, cube, settings, votes);
    run->step = step;
    run->kernel_path = kernel_path;
    run->group[0] = width;
}
