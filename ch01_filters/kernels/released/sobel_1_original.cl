#include "sobel_1_original.cl"

#include "magnitudes.h"
