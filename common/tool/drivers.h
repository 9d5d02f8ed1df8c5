// The known faults of particular drivers.
#ifndef DRIVERS_H
#define DRIVERS_H

#include "../device.h"

// PoCL reads its settings from the environment, so call this before the first call of OpenCL.
void provide_pocl_cache(void);
void warn_of_driver(const Device *device);
bool has_excess_precision(const Device *device);

#endif
