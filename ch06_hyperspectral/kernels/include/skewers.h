// What the steps of PPI share. strip.h has the other arguments and the macros.
//
// Arguments  skewers      in panels of PANEL, so that the same band of neighbours lies together
//            count        how many there are: a whole number of panels, and of the step's tiles
//            parts        parts[p * count + s] gets the extremes of skewer s among part p of the
//                         pixels. The result is part 0
//            part_pixels  the length of a part: a whole number of the step's tiles
//
//   skewers:  | band 0 of skewers 0..15 | band 1 of 0..15 | ... | band 0 of 16..31 | ...
#include "extremes.h"

#define PANEL 16

size_t skewer_index(Strip strip, uint skewer, uint band) {
    return ((size_t)(skewer / PANEL) * strip.bands + band) * PANEL + skewer % PANEL;
}

// The extremes of two sets of pixels, whichever comes first in the image.
Extremes merged(Extremes a, Extremes b) {
    bool higher = b.high > a.high || (b.high == a.high && b.highest < a.highest);
    bool lower = b.low < a.low || (b.low == a.low && b.lowest < a.lowest);
    return (Extremes){higher ? b.high : a.high, lower ? b.low : a.low,
                      higher ? b.highest : a.highest, lower ? b.lowest : a.lowest};
}

// The last launch of a step that has several parts. One work-item a skewer.
kernel void merge_parts(Strip strip, uint count, global Extremes *parts, uint part_pixels) {
    uint skewer = get_global_id(0);
    if (skewer >= count)
        return;
    Extremes all = parts[skewer];
    for (size_t part = 1; part * part_pixels < strip.end; part++)
        all = merged(all, parts[part * count + skewer]);
    parts[skewer] = all;
}
