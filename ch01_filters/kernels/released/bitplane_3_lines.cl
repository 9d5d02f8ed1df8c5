#include "bitplane_2_words.cl"
