#include "dft_8_local.cl"

typedef float2 cell;
#define reorder(floats) (floats)
