// The kernels that all steps share. They are one program, since PoCL takes 60 ms to load each.
#include "bluestein.h"
#include "gain.h"
