#include "sobel_5_words.cl"
