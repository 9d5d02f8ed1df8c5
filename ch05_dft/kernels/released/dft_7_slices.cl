#include "dft_9_slices.cl"
