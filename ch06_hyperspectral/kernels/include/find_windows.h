// The first kernel of amee_1_original.cl, which the document shares with KPPI (section 5.3).
#include "windows.h"

kernel void find_windows(Strip strip, global const uchar *valid, global int *windows) {
    size_t w = get_global_id(0);
    if (w >= strip.end - strip.begin)
        return;
    for (int place = 0; place < PLACES; place++)
        windows[w * PLACES + place] = window_pixel(strip, valid, strip.begin + w, place);
}
