#ifndef ADVANCED_H
#define ADVANCED_H

#include "ladder.h"

extern const Ladder histogram_ladder; // the main line, and then the advanced steps

#endif
