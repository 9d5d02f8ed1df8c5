// The document's "calculo de ventanas", the first kernel of both KPPI and AMEE (section 5.3). One
// work-item a window lists its PLACES pixels in `windows`, the document's ventana_vector.
#include "windows.h"

kernel void find_windows(Strip strip, global const uchar *valid, global int *windows) {
    size_t w = get_global_id(0);
    if (w >= strip.end - strip.begin)
        return;
    for (int place = 0; place < PLACES; place++)
        windows[w * PLACES + place] = window_pixel(strip, valid, strip.begin + w, place);
}
