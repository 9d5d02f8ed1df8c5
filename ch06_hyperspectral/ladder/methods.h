// Each method takes a cube through the run's step, strip after strip: amee.c, kppi.c and ppi.c.
#ifndef METHODS_H
#define METHODS_H

#include "hyperspectral.h"

void amee_in_strips(Run *run, const Cube *cube, const Settings *settings, uint32_t *votes);
void kppi_in_strips(Run *run, const Cube *cube, const Settings *settings, uint32_t *votes);
void ppi_in_strips(Run *run, const Cube *cube, const Settings *settings, uint32_t *votes);

#endif
