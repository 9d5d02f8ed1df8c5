// Idea: counting runs of packed bits. A disc cuts each row in one run of pixels, its chord. On a
// packed mask (bits.h), popcount counts the chord 32 pixels at a time, and no pixel needs a
// distance of its own.
// Launch: `nearest` has a work-item a row, and `count_mass` one for each row and size.
// bits.h lists the macros.
#include "bits.h"
#include "sum.h"

// A row's foreground pixel nearest to x = sum_x / count. That is the last one at or before x, or
// the first one after.
kernel void nearest(global const uint *mask, uint width, uint height, ulong sum_x, ulong count,
                    global uint *nearest_x) {
    size_t y = get_global_id(0), words = divide_up(width, 32);
    if (y >= height)
        return;
    global const uint *row = mask + y * words;
    uint x = sum_x / count, left = UINT_MAX, right = UINT_MAX;
    for (int word = x / 32; word >= 0 && left == UINT_MAX; word--) {
        uint bits = between(row[word], word, 0, x);
        left = bits ? 32 * word + highest_bit(bits) : UINT_MAX;
    }
    for (uint word = (x + 1) / 32; word < words && right == UINT_MAX; word++) {
        uint bits = between(row[word], word, x + 1, width - 1);
        right = bits ? 32 * word + lowest_bit(bits) : UINT_MAX;
    }
    bool left_wins =
        right == UINT_MAX || (left != UINT_MAX && sum_x - count * left <= count * right - sum_x);
    nearest_x[y] = left_wins ? left : right;
}

// The square root, rounded down. A float has too few digits, so this sets one bit at a time.
long whole_root(long square) {
    long root = 0;
    for (long bit = 1L << (63 - clz(square | 1)) / 2; bit > 0; bit /= 2)
        root += (root + bit) * (root + bit) <= square ? bit : 0;
    return root;
}

// A size is a diameter.
kernel void count_mass(global const uint *mask, uint width, uint height, uint2 centre,
                       global const uint *sizes, global uint *masses) {
    local uint sums[GROUP];
    long y = get_global_id(0), dy = y - centre.y, size = sizes[get_global_id(1)];
    uint mass = 0;
    if (y < height && dy * dy <= size * size / 4) {
        long reach = whole_root(size * size / 4 - dy * dy);
        uint first = max(centre.x - reach, 0L), last = min(centre.x + reach, width - 1L);
        global const uint *row = mask + y * divide_up(width, 32);
        for (uint word = first / 32; word <= last / 32; word++)
            mass += popcount(between(row[word], word, first, last));
    }
    add_group_sum(mass, sums, &masses[get_global_id(1)]);
}
