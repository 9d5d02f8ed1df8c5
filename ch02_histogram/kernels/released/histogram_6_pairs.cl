#include "histogram_9_pairs.cl"
