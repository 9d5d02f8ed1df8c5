#include "ppi_5_registers.cl"
