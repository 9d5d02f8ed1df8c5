// Each command's whole ladder: its main line, and then its advanced steps.
#ifndef LADDERS_H
#define LADDERS_H

#include "ladder.h"

extern const Ladder ppi_ladder, kppi_ladder, amee_ladder, unmix_ladder;

bool has_tensor_cores(const Device *device);

#endif
