// Sobel's last move, as in sobel_1_original.cl: magnitude() for one pixel, and those for vectors.
#include "magnitudes.h"

DEFINE_MAGNITUDE()
