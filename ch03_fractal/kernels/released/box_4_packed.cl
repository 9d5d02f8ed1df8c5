#include "box_5_packed.cl"
