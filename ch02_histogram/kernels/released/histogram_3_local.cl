#include "histogram_5_local.cl"
