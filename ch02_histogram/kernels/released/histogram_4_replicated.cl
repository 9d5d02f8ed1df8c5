#include "histogram_7_replicated.cl"
