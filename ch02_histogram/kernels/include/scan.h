// The kernel `scan` of histogram_3_scan.cl, for a step that brings its own `count` and `map`.
#define SCAN_ONLY
#include "histogram_3_scan.cl"
