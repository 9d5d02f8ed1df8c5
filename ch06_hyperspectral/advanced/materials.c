// The recipe of `unmix`: pick corners that are not lone, refine them, part twins, and map them.
#include "endmembers.h"
#include "ladders.h"
#include "passes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 10, MOST_TRIAL_PICKS = 8 };
#define WIDEST_MARGIN 0.15 // of purity, below the third-largest
#define MARGIN_PER_RESIDUAL 10

typedef struct {
    Run *run;
    const Cube *cube;
    const Settings *settings;
    Passes *passes;
    uint8_t *aside;
    uint32_t *votes;
    uint32_t *candidates; // the pixels with votes that are not set aside
    size_t candidate_count;
    bool is_trial; // of two more corners than were asked for, which the scene may not have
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
    Simplex simplex = simplex_new(w->cube, m->spectra, m->count);
    count_near(w->passes, &simplex, near);
    size_t count = 0;
    for (size_t k = 0; k < m->count; k++)
        if (near[k] < simplex.enough[k])
            lone[count++] = m->corners[k];
    simplex_free(&simplex);
    return count;
}

// Picks until no corner is lone, and adds the lone ones to those of `m`. Even too few corners are
// tried: beside one huge corrupt pixel, all the others look alike. Returns false if the picks
// ran out.
static bool choose_corners(Work *w, size_t count, Materials *m) {
    size_t lone = 1, most_picks = w->is_trial ? MOST_TRIAL_PICKS : MOST_REPICKS;
    memset(w->aside, 0, cube_pixels(w->cube));
    w->candidate_count = list_candidates(w->cube, w->votes, w->candidates);
    for (size_t picks = 0; lone > 0 && picks < most_picks; picks++) {
        for (size_t i = 0; i < m->lone_count; i++)
            w->aside[m->lone[i]] = 1;
        size_t kept = 0;
        for (size_t i = 0; i < w->candidate_count; i++)
            if (!w->aside[w->candidates[i]])
                w->candidates[kept++] = w->candidates[i];
        w->candidate_count = kept;
        set_aside(w->passes, w->aside);
        m->count = pick(w, count, m->corners);
        free(m->spectra);
        m->spectra = read_spectra(w->cube, m->corners, m->count);
        m->lone_count += lone = list_lone(w, m, m->lone + m->lone_count);
    }
    return lone == 0;
}

// The cube as PPI sees it in a further vote.
static void read_without_lone(void *source, size_t first, size_t count, float *values,
                              size_t pitch) {
    const Work *w = source;
    w->cube->read(w->cube->source, first, count, values, pitch);
    for (size_t i = 0; i < count; i++)
        for (size_t b = 0; w->aside[first + i] && b < w->cube->bands; b++)
            values[i * pitch + b] = NAN;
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
    if (basis.count == count && m->maps)
        map_pixels(w->passes, &basis, m->maps);
    m->outcome = basis.count == count ? UNMIXED : DEPENDENT;
    m->count = basis.count;
    basis_free(&basis);
}

// A lone pixel takes the votes of the corners near it. So while there are new ones, the vote is
// held again without them. But if lone corners do not end in a trial, they are only noise.
static void find_materials(Work *w, size_t count, Materials *m) {
    for (size_t revotes = 0;; revotes++) {
        size_t known = m->lone_count;
        m->lone = enlarge(m->lone, known * sizeof *m->lone,
                          (known + MOST_REPICKS * count) * sizeof *m->lone);
        w->passes = passes_start(w->run, w->cube, count);
        bool have_ended = false;
        while (run_again(w->run)) {
            m->lone_count = known;
            have_ended = choose_corners(w, count, m);
            m->outcome = m->lone_count > known ? ALL_LONE : FEW_CORNERS;
            if (m->lone_count == known && m->count == count)
                refine_and_map(w, m);
        }
        passes_finish(w->passes);
        if (m->outcome != ALL_LONE || revotes == MOST_REVOTES || (w->is_trial && !have_ended))
            return;
        for (size_t i = known; i < m->lone_count; i++)
            w->aside[m->lone[i]] = 1;
        Cube rest = {w->cube->lines, w->cube->samples, w->cube->bands, read_without_lone, w};
        vote_for_corners(w->run, &rest, w->settings, w->votes);
    }
}

// Two more corners have room for what the twins had displaced. The two materials that the others
// explain best then go. If the scene does not have so many, `m` stays as it is.
static void part_twins(Work *w, Materials *m) {
    size_t count = m->count, bands = w->cube->bands, bytes = m->lone_count * sizeof *m->lone;
    Materials more = {.lone = memcpy(allocate(bytes, 1), m->lone, bytes), m->lone_count};
    w->is_trial = true;
    find_materials(w, count + 2, &more);
    while (more.outcome == UNMIXED && more.count > count) {
        size_t k = most_redundant(more.spectra, more.count, bands), after = --more.count - k;
        memmove(more.spectra + k * bands, more.spectra + (k + 1) * bands,
                after * bands * sizeof *more.spectra);
        memmove(more.corners + k, more.corners + k + 1, after * sizeof *more.corners);
    }
    if (more.outcome != UNMIXED) {
        materials_free(&more);
        return;
    }
    more.maps = m->maps;
    m->maps = NULL;
    float *start = more.spectra;
    more.spectra = allocate(count * bands, sizeof *start);
    w->passes = passes_start(w->run, w->cube, count);
    while (run_again(w->run)) {
        more.count = count;
        // NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): UNMIXED comes with spectra
        memcpy(more.spectra, start, count * bands * sizeof *start);
        set_aside(w->passes, w->aside);
        refine_and_map(w, &more);
    }
    passes_finish(w->passes);
    free(start);
    materials_free(m);
    *m = more;
}

Materials unmix(Run *run, const Cube *cube, const Settings *settings, const uint32_t *votes,
                size_t count) {
    size_t pixels = cube_pixels(cube), bytes = pixels * sizeof *votes;
    Materials m = {.maps = allocate(pixels, (count + 1) * sizeof(float))};
    Work w = {run,
              cube,
              settings,
              .aside = allocate(pixels, 1),
              .votes = memcpy(allocate(bytes, 1), votes, bytes),
              .candidates = allocate(bytes, 1)};
    find_materials(&w, count, &m);
    if (m.outcome == UNMIXED && count + 2 <= MIN(cube->bands, MAX_MATERIALS) &&
        has_twins(m.spectra, count, cube->bands))
        part_twins(&w, &m);
    free(w.aside);
    free(w.votes);
    free(w.candidates);
    return m;
}

void materials_free(const Materials *materials) {
    free(materials->lone);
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
