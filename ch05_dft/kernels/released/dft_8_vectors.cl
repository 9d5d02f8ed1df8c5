#include "dft_10_vectors.cl"
