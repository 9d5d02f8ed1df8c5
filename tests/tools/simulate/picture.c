// Draws one request as SVG: the warp's lanes above, and below the sectors or banks that they hit.
#include "simulate.h"

#include <ctype.h>

enum { LEFT = 20, CELL = 22, LANES_Y = 52, CELLS_Y = 150, WORD_HEIGHT = 4 };

static void box(FILE *out, double x, int y, double width, int height, const char *colour) {
    fprintf(out, "<rect x=\"%.1f\" y=\"%d\" width=\"%.1f\" height=\"%d\" fill=\"%s\"/>\n", x, y,
            width, height, colour);
}

static int ascending(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

// Returns where the lane's bytes lie. A sector is as wide as the room allows.
static double draw_bytes(FILE *out, const Request *request, const Service *service, int lane) {
    double width = (double)WARP * CELL / MAX(service->sector_count, 8);
    uint64_t at = request->at[lane];
    unsigned place = 0;
    while (service->sectors[place] != at / SECTOR)
        place++;
    double x = LEFT + place * width + (double)(at % SECTOR) * (width - 3) / SECTOR;
    box(out, x, CELLS_Y, request->bytes * (width - 3) / SECTOR, CELL, "#d9822b");
    return x + request->bytes * (width - 3) / SECTOR / 2;
}

// Each further word of a bank lies on the pile of those before it.
static double draw_words(FILE *out, const Request *request, int lane, int piles[BANKS]) {
    uint64_t at = request->at[lane];
    bool is_new = true;
    for (int before = 0; before < lane && request->operation != ATOMIC; before++)
        is_new &= !(request->lanes >> before & 1) || request->at[before] / 4 != at / 4;
    for (uint64_t word = at / 4; is_new && word <= (at + request->bytes - 1) / 4; word++)
        box(out, LEFT + (double)(word % BANKS) * CELL,
            CELLS_Y + CELL + 2 + WORD_HEIGHT * piles[word % BANKS]++, CELL - 3, WORD_HEIGHT - 1,
            "#d9822b");
    return LEFT + (double)(at / 4 % BANKS) * CELL + (CELL - 3) / 2.0;
}

void draw_request(FILE *out, const Record *line) {
    const Request *request = &line->worst;
    Service service = serve_request(request, line->is_merged);
    qsort(service.sectors, service.sector_count, sizeof *service.sectors, ascending);
    unsigned cells = request->is_local ? BANKS : service.sector_count;
    int bottom = CELLS_Y + CELL + 24 + (request->is_local ? WORD_HEIGHT * (int)service.turns : 0),
        piles[BANKS] = {0};
    fprintf(out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"744\" height=\"%d\" "
            "font-family=\"sans-serif\" font-size=\"13\">\n",
            bottom + 10);
    box(out, 0, 0, 744, bottom + 10, "white");
    fprintf(out, "<text x=\"%d\" y=\"20\" font-weight=\"bold\">One warp's %s in ", LEFT,
            (const char *[]){"load", "store", "atomic"}[request->operation]);
    for (const char *c = line->kernel; *c; c++)
        fputc(isalnum((unsigned char)*c) ? *c : '_', out);
    fprintf(out,
            ", line %u</text>\n<text x=\"%d\" y=\"44\">Its 32 lanes. A grey one takes no "
            "part.</text>\n",
            line->line, LEFT);
    double width = (double)WARP * CELL / MAX(cells, 8);
    for (unsigned i = 0; i < cells; i++)
        box(out, LEFT + i * width, CELLS_Y, width - 3, CELL, "#dde3ea");
    for (int lane = 0; lane < WARP; lane++) {
        bool is_active = request->lanes >> lane & 1;
        double x = LEFT + lane * CELL + (CELL - 3) / 2.0;
        box(out, LEFT + lane * CELL, LANES_Y, CELL - 3, CELL, is_active ? "#27578a" : "#ccc");
        fprintf(out,
                "<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\" font-size=\"10\" "
                "fill=\"white\">%d</text>\n",
                x, LANES_Y + 15, lane);
        if (!is_active)
            continue;
        double to = request->is_local ? draw_words(out, request, lane, piles)
                                      : draw_bytes(out, request, &service, lane);
        fprintf(out, "<path d=\"M%.1f %dL%.1f %d\" stroke=\"#27578a\" opacity=\"0.6\"/>\n", x,
                LANES_Y + CELL, to, CELLS_Y);
    }
    fprintf(out, "<text x=\"%d\" y=\"%d\">", LEFT, bottom);
    if (request->is_local)
        fprintf(
            out,
            "The 32 banks. Each orange bar is a turn, so the warp takes %.0f where %.0f would do.",
            service.turns, service.ideal_turns);
    else if (request->operation == ATOMIC)
        fprintf(out,
                "Atomics on one address take turns, those of other warps too. The most lanes at "
                "one address here: %u.",
                service.same_address);
    else
        fprintf(out,
                "The sectors of 32 bytes that must move: %u, where %u would do. Only the orange "
                "bytes are wanted.",
                service.sector_count, service.ideal_sectors);
    fputs("</text>\n</svg>\n", out);
}
