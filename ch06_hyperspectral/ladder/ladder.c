#include "ladder.h"

#include <stdlib.h>
#include <string.h>

static void on_host(Run *run, Method method, const Cube *cube, const Settings *settings,
                    uint32_t *votes) {
    size_t pixels = cube_pixels(cube), sets = method == PPI ? settings->iterations : pixels;
    run_phase(run, IDLE); // reading a file is none of the phases
    float *values = allocate(pixels, cube->bands * sizeof *values);
    cube->read(cube->source, 0, pixels, values, cube->bands);
    Scores scores = scores_new(method == PPI ? pixels : MAX_WINDOW * MAX_WINDOW);
    while (run_again(run)) {
        memset(votes, 0, pixels * sizeof *votes);
        if (method == PPI)
            list_all(cube, values, &scores);
        for (size_t i = 0; i < sets; i++) {
            int32_t winner;
            if (method == PPI)
                ppi_vote(cube, values, settings->seed, i, &scores, votes);
            else if (method == KPPI)
                kppi_vote(cube, values, settings, i, &scores, votes);
            else if ((winner = amee_winner(cube, values, settings->window, i, &scores)) != NO_PIXEL)
                votes[winner]++;
            progress(i + 1, sets);
        }
    }
    scores_free(&scores);
    free(values);
}

void count_purity(Run *run, Method method, const Cube *cube, const Settings *settings,
                  uint32_t *votes) {
    if (!run->step) {
        on_host(run, method, cube, settings, votes);
        return;
    }
    Job job = job_of(run, cube, *settings, votes);
    if (method == PPI)
        job.settings.window = 1;
    else // the strips add to them
        memset(votes, 0, cube_pixels(cube) * sizeof *votes);
    run->step->plan->host(&job);
    job_finish(&job);
}
