#include "histogram_8_private.cl"
