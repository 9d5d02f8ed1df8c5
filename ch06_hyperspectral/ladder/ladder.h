// The four ladders, and the way from a variant to its host.
#ifndef LADDER_H
#define LADDER_H

#include "hyperspectral.h"

typedef enum { PPI, KPPI, AMEE, UNMIX } Method;

extern const Ladder ppi_ladder, kppi_ladder, amee_ladder, unmix_ladder;

// The variant that `run` names, which must be of the method's ladder. `votes` has an entry for each
// pixel. UNMIX gives no votes; its way is passes.h.
void count_purity(Run *run, Method method, const Cube *cube, const Settings *settings,
                  uint32_t *votes);

#endif
