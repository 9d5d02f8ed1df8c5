#include "compare.h"

#include "peer.h"

#include <dlfcn.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// The turns spread a busy machine's noise over all. Each candidate keeps its best median.
enum { TURNS = 5, REPEATS = 11, MAX_PEERS = 32 };

static const Peer *loaded[MAX_PEERS];
static size_t peer_count;
static Run *peer_run;
static int wrong;

uint32_t compare_start(int argc, char **argv) {
    if (argc == 2 && (strcmp(argv[1], "--kind") == 0 || strcmp(argv[1], "--name") == 0)) {
        device = device_open(NULL);
        puts(strcmp(argv[1], "--kind") == 0 ? device->kind : device->name);
        exit(compare_finish());
    }
    check_start(argc, argv);
    drop_profiling(device);
    poison_buffers = false;
    for (int i = 1; i < argc; i++) {
        void *adapter = dlopen(argv[i], RTLD_NOW);
        const Peer *peer = adapter ? dlsym(adapter, "peers") : NULL;
        if (!peer)
            fail("%s", dlerror());
        while (peer->name && peer_count < MAX_PEERS)
            loaded[peer_count++] = peer++;
    }
    return device->is_cpu ? 8192 : 16384;
}

static bool again(void) {
    return run_again(peer_run);
}

static void pause_clock(bool paused) {
    run_phase(peer_run, paused ? IDLE : COMPUTE);
}

static double largest_difference(const void *a, const void *b, size_t values, size_t size) {
    long long largest = 0;
    for (size_t i = 0; i < values; i++)
        largest =
            MAX(largest, size == 1 ? abs(((uint8_t *)a)[i] - ((uint8_t *)b)[i])
                                   : llabs((long long)((uint32_t *)a)[i] - ((uint32_t *)b)[i]));
    return (double)largest;
}

typedef struct {
    const Peer *peer; // NULL for `fast`
    double ms;
    double difference;
} Candidate;

static Candidate all[MAX_PEERS + 1]; // of the last comparison, with `fast` first
static size_t count;

static void take_turn(const Comparison *comparison, Candidate *who, const void *expected, void *out,
                      void *spare) {
    const Image *in = comparison->in;
    poison(out, image_count(in));
    nanosleep(&(struct timespec){0, 50000000}, NULL); // the last one's threads may still spin
    Run *run = peer_run = new_run(who->peer ? NULL : ladder_fast(comparison->ladder, device));
    run->repeat = comparison->repeats ? comparison->repeats : REPEATS;
    run->queued = MAX(comparison->queued, 1);
    bool copies = who->peer && strcmp(who->peer->work, "copy") == 0;
    if (who->peer)
        who->peer->run(&(Task){in->pixels, out, (int)in->width, (int)in->height, again, pause_clock,
                               comparison->rank, comparison->axes, run->queued, spare, device->id,
                               device->context, comparison->skewers, comparison->skewer_count,
                               comparison->ranks, (int)comparison->values});
    else
        comparison->ours(run, in, out);
    who->ms = fmin(who->ms, run->ms[COMPUTE] / run->queued);
    double difference;
    if (copies)
        difference = largest_difference(in->pixels, out, image_count(in), 1);
    else if (comparison->error)
        difference = comparison->error(expected, out);
    else
        difference = largest_difference(expected, out, comparison->values, comparison->value_size);
    who->difference = isnan(difference) ? INFINITY : fmax(who->difference, difference);
}

void compare(const Comparison *comparison) {
    all[0] = (Candidate){NULL, INFINITY};
    count = 1;
    for (size_t i = 0; i < peer_count; i++)
        if (strcmp(loaded[i]->work, comparison->work) == 0 || strcmp(loaded[i]->work, "copy") == 0)
            all[count++] = (Candidate){loaded[i], INFINITY};
    void *expected = allocate(image_count(comparison->in), 1),
         *out = allocate(image_count(comparison->in), 1);
    void *spare = allocate(image_count(comparison->in), 1);
    comparison->ours(new_run(NULL), comparison->in, expected);
    for (int turn = 0; turn < TURNS; turn++)
        for (size_t i = 0; i < count; i++)
            take_turn(comparison, &all[i], expected, out, spare);
    free(spare);
    free(expected);
    free(out);

    char size[32];
    snprintf(size, sizeof size, "%u x %u", comparison->in->width, comparison->in->height);
    printf("\n%s, %s, on %s\n  %-44s %9s %12s  %s\n", comparison->work,
           comparison->input ? comparison->input : size, device->name, "", "ms", "time / fast",
           comparison->error ? "relative difference" : "largest difference");
    for (const Candidate *who = all; who < all + count; who++) {
        bool right = who->difference <= (who->peer ? who->peer->tolerance : 0);
        printf("  %-44s %9.4f %12.2f  %.3g%s\n", who->peer ? who->peer->name : "fast", who->ms,
               who->ms / all[0].ms, who->difference, right ? "" : "  WRONG RESULT");
        wrong += !right;
    }
}

double compare_ratio(const char *library) {
    double best = INFINITY;
    for (const Candidate *who = all + 1; who < all + count; who++)
        if (strncmp(who->peer->name, library, strlen(library)) == 0)
            best = fmin(best, who->ms);
    return best / all[0].ms;
}

int compare_finish(void) {
    programs_release();
    device_close(device);
    return wrong > 0;
}
