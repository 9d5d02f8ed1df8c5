// A case for the GPU model. Oclgrind is far too slow for a GPU's input, so a case runs at small
// sizes that grow, and the model scales its counts up to the full one:
//
//     for (Scaling rows = {8, 2, 16384, 1}; grow(&rows);)
//         run the case with rows.size rows
#ifndef GROWTH_H
#define GROWTH_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    double executed, slots;
    double fewest_groups, main_groups; // of the launches that matter, and of the longest one
} Work;

typedef struct {
    size_t size, ratio; // the first size, and how many times larger each next one is
    double full_size;
    double copies;       // of the case at its full size that would make up the real input
    size_t result_bytes; // the case sets this: what the host must download at the present size
    Work work;           // of the latest run. This and the rest are grow()'s own
    double spent;
    int runs;
} Scaling;

bool is_modelled(void); // whether this run is on the model, and so wants this case and no other
bool grow(Scaling *scaling);

#endif
