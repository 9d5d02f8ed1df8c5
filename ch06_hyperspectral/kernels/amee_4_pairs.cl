// Idea: reusing results. Neighbouring windows share most of their pairs, so find each pair's angle
// once. At WINDOW = 5 that is 40 angles a pixel, where the fused step has 300 and the original 600.
// Launch: one work-item for each pixel and partner. partners.h numbers them and has the last
// kernel, and strip.h lists the arguments.
#include "normalise.h"
#include "partners.h"

// A pixel's angles lie together.
size_t angle_index(Strip strip, size_t pixel, size_t partner) {
    return pixel * PARTNERS + partner;
}

kernel void pair_angles(Strip strip, global const float *units, global const uchar *valid,
                        global float *angles) {
    size_t pixel = get_global_id(0) / PARTNERS, partner = get_global_id(0) % PARTNERS;
    if (pixel >= strip.lines * strip.samples || !valid[pixel])
        return;
    int other = partner_of(strip, valid, pixel, partner);
    angles[angle_index(strip, pixel, partner)] =
        other == NO_PIXEL ? 0 : unit_angle(strip, units, pixel, other);
}
