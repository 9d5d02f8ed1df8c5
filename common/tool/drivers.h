// The known faults of particular drivers.
#ifndef DRIVERS_H
#define DRIVERS_H

#include "../device.h"

void provide_pocl_cache(void);                       // before the first call of OpenCL
Device *open_with_workarounds(const char *selector); // that, device_open(), and any warning
bool has_excess_precision(const Device *device);

#endif
