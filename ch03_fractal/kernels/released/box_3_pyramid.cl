#include "box_4_pyramid.cl"
