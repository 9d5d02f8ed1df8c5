// Which pixels are the figure, where the user has not said so.
#ifndef FOREGROUND_H
#define FOREGROUND_H

#include "fractal.h"

// Sets figure->dark unless `has_kind`, and tests the default threshold unless `has_threshold`.
// Exits if either is doubtful.
void settle_foreground(const char *path, Figure *figure, bool has_kind, bool has_threshold);

#endif
