// PPI as OpenBLAS's matrix product and an arg-max. The projections have a row for each pixel, so
// the compiler can search many skewers with one instruction.
#include "peer.h"

#include <cblas.h>
#include <math.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK = 256 }; // pixels; the quickest of 128 to 2048

typedef struct {
    float *high, *low;
    int *highest, *lowest;
} Extremes;

static void search(const float *restrict row, int pixel, int count, float *restrict high,
                   float *restrict low, int *restrict highest, int *restrict lowest) {
    for (int s = 0; s < count; s++) {
        highest[s] = row[s] > high[s] ? pixel : highest[s];
        high[s] = row[s] > high[s] ? row[s] : high[s];
        lowest[s] = row[s] < low[s] ? pixel : lowest[s];
        low[s] = row[s] < low[s] ? row[s] : low[s];
    }
}

static void multiply(const Task *task, int first, int pixels, float *projections) {
    int bands = task->width / (int)sizeof(float), count = task->skewer_count;
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, pixels, count, bands, 1,
                (const float *)task->in + (size_t)first * bands, bands, task->skewers, bands, 0,
                projections, count);
}

// Thread `t` searches its share of the pixels. With `in_blocks` it also multiplies them, a block at
// a time, so that the projections stay in its cache.
static void search_share(const Task *task, bool in_blocks, int t, int threads, float *projections,
                         Extremes all) {
    int count = task->skewer_count, own = t * count;
    int begin = (int)((long)task->height * t / threads);
    int end = (int)((long)task->height * (t + 1) / threads);
    for (int s = own; s < own + count; s++) {
        all.high[s] = -INFINITY;
        all.low[s] = INFINITY;
    }
    for (int first = begin; first < end; first += BLOCK) {
        int pixels = end - first < BLOCK ? end - first : BLOCK;
        float *block = projections + (size_t)(in_blocks ? begin : first) * count;
        if (in_blocks)
            multiply(task, first, pixels, block);
        for (int p = 0; p < pixels; p++)
            search(block + (size_t)p * count, first + p, count, all.high + own, all.low + own,
                   all.highest + own, all.lowest + own);
    }
}

static void vote(const Task *task, int threads, Extremes all) {
    int count = task->skewer_count;
    uint32_t *votes = memset(task->out, 0, task->height * sizeof *votes);
    for (int s = 0; s < count; s++) {
        int top = s, bottom = s;
        for (int i = s; i < threads * count; i += count) {
            top = all.high[i] > all.high[top] ? i : top;
            bottom = all.low[i] < all.low[bottom] ? i : bottom;
        }
        votes[all.highest[top]]++;
        votes[all.lowest[bottom]]++;
    }
}

static void run(const Task *task, bool in_blocks) {
    int threads = omp_get_max_threads();
    size_t count = task->skewer_count, each = threads * count;
    float *projections = malloc(task->height * count * sizeof *projections);
    Extremes all = {calloc(each, sizeof(float)), calloc(each, sizeof(float)),
                    calloc(each, sizeof(int)), calloc(each, sizeof(int))};
    if (!projections || !all.high || !all.low || !all.highest || !all.lowest)
        abort();
    openblas_set_num_threads(in_blocks ? 1 : threads);
    while (task->again()) {
        if (!in_blocks)
            multiply(task, 0, task->height, projections);
#pragma omp parallel for
        for (int t = 0; t < threads; t++)
            search_share(task, in_blocks, t, threads, projections, all);
        vote(task, threads, all);
    }
    free(projections);
    free(all.high);
    free(all.low);
    free(all.highest);
    free(all.lowest);
}

static void whole(const Task *task) {
    run(task, false);
}

static void by_block(const Task *task) {
    run(task, true);
}

const Peer peers[] = {{"OpenBLAS, one product, then arg-max", "ppi", 0, whole},
                      {"OpenBLAS and arg-max, block by block", "ppi", 0, by_block},
                      {0}};
