#include "released/gauss_5_words.cl"
