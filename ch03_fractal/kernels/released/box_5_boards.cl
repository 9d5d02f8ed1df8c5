#include "box_6_boards.cl"
