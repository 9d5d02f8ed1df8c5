#include "ppi_6_vectors.cl"
