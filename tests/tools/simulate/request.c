// How memory serves one request of a warp. Global memory moves whole sectors of 32 bytes. Local
// memory, and the L1 cache too, is 32 banks, each of which gives one word of 4 bytes in a turn.
#include "counts.h"

#include <math.h>
#include <stddef.h>

// The L1 cache looks up four lines in a turn. The L2 cache takes longer over a write than over a
// read: so many turns for a sector, for a line, and for an atomic. These are from validate/.
#define LINES_IN_A_TURN 4
#define WRITE_SECTOR 1.3
#define WRITE_LINE 2.3
#define ATOMIC_SECTOR 1.9

// The place of `value` in the list, to which it is added if it is new.
static unsigned place_of(uint64_t value, uint64_t *list, unsigned *count) {
    unsigned place = *count;
    while (place > 0 && list[place - 1] != value)
        place--;
    if (place == 0)
        list[(*count)++] = value;
    return place ? place - 1 : *count - 1;
}

// Lanes that read one address get a broadcast. But atomics on one address take turns, unless they
// are merged.
Service serve_request(const Request *request, bool is_merged) {
    Service service = {0};
    uint64_t addresses[WARP], lines[WARP], words[BANKS][WARP];
    unsigned address_count = 0, repeats[WARP] = {0}, word_counts[BANKS] = {0}, turns[BANKS] = {0};
    bool take_turns = request->operation == ATOMIC && !is_merged;
    for (unsigned lane = 0; lane < WARP; lane++) {
        if (!(request->lanes >> lane & 1))
            continue;
        uint64_t at = request->at[lane];
        unsigned repeat = ++repeats[place_of(at, addresses, &address_count)];
        service.same_address = repeat > service.same_address ? repeat : service.same_address;
        if (repeat > 1 && !take_turns)
            continue;
        unsigned *ways =
            &service.ways[place_of(at / SECTOR, service.sectors, &service.sector_count)];
        *ways = repeat > *ways ? repeat : *ways;
        place_of(at / CACHE_LINE, lines, &service.line_count);
        for (uint64_t word = at / 4; word <= (at + request->bytes - 1) / 4; word++) {
            unsigned bank = word % BANKS, known = word_counts[bank];
            turns[bank] += place_of(word, words[bank], &word_counts[bank]) == known || take_turns;
            service.turns = fmax(service.turns, turns[bank]);
        }
    }
    service.ideal_sectors = (address_count * request->bytes + SECTOR - 1) / SECTOR;
    service.ideal_turns = ceil(fmax(address_count * request->bytes / 128.0, request->bytes / 8.0));
    service.turns = fmax(service.turns, service.ideal_turns);
    if (!request->is_local)
        service.turns = fmax(service.turns, (double)service.line_count / LINES_IN_A_TURN);
    return service;
}

double waste_of(const Request *request, const Service *service) {
    return request->is_local ? service->turns / service->ideal_turns
                             : (double)service->sector_count / service->ideal_sectors;
}

void count_service(const Request *request, const Service *service, double *counts) {
    if (request->operation == ATOMIC) {
        counts[ATOMICS]++;
        counts[ATOMIC_WAYS] += service->same_address;
    }
    if (request->is_local) {
        counts[LOCAL_REQUESTS]++;
        counts[LOCAL_TURNS] += service->turns;
        counts[IDEAL_TURNS] += service->ideal_turns;
        return;
    }
    counts[REQUESTS]++;
    counts[SECTORS] += service->sector_count;
    counts[IDEAL_SECTORS] += service->ideal_sectors;
    counts[L1_TURNS] += service->turns;
    if (request->operation == STORE)
        counts[L2_TURNS] +=
            fmax(WRITE_SECTOR * service->sector_count, WRITE_LINE * service->line_count);
    for (unsigned i = 0; request->operation == ATOMIC && i < service->sector_count; i++)
        counts[L2_TURNS] += ATOMIC_SECTOR * service->ways[i];
}
