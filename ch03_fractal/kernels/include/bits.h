// A mask with a bit a pixel, and the two kernels that every method starts with.
// Pixel x is bit x % 32 of word x / 32. Each row starts a new word, and its spare bits are 0.
//
// Macros  PIXEL_BITS  8 or 16
//         DARK        1 if the foreground is the pixels below the threshold, else 0
//         BLOCK       pixels to load at once: 64 from the host's own image; or 16 from a copy, in
//                     which `pitch`, the pixels from row to row, is a multiple of 16
//         GROUP       the work-items of one work-group, a power of 2
#include "figure.h"
#include "flags.h"

// The product moves the top bit of each of 8 bytes to a bit of its own in the top byte.
INLINE uint pack16(uint4 flags) {
    ulong2 halves = as_ulong2(flags) * 0x0002040810204081UL >> 56;
    return halves.x | halves.y << 8;
}

// One work-item a word. The image may be a strip, which starts at row `top` of the mask.
kernel void binarise(global const pixel *image, uint width, uint pitch, uint threshold,
                     global uint *mask, uint top) {
    size_t word = get_global_id(0), y = get_global_id(1), words = divide_up(width, 32);
    if (word >= words)
        return;
    global const pixel *pixels = image + y * pitch + 32 * word;
    uint bits = 0;
    if (32 * word + 32 <= width)
        bits = pack16(foreground4(pixels, threshold)) | pack16(foreground4(pixels + 16, threshold))
                                                            << 16;
    else
        for (uint i = 0; i < width % 32; i++)
            bits |= (uint)is_foreground(pixels[i], threshold) << i;
    mask[(top + y) * words + word] = bits;
}

// The positions of the lowest and the highest bit that is set.
INLINE uint lowest_bit(uint bits) {
    return 31 - clz(bits & -bits);
}

INLINE uint highest_bit(uint bits) {
    return 31 - clz(bits);
}

// The part of word number `word` that lies in the pixels from `first` to `last`, inclusive.
INLINE uint between(uint bits, uint word, uint first, uint last) {
    if (word == first / 32)
        bits &= UINT_MAX << first % 32;
    if (word == last / 32)
        bits &= UINT_MAX >> (31 - last % 32);
    return bits;
}

// The positions of the set bits, added up one binary digit at a time.
INLINE uint sum_of_positions(uint bits) {
    return popcount(bits & 0xAAAAAAAA) + 2 * popcount(bits & 0xCCCCCCCC) +
           4 * popcount(bits & 0xF0F0F0F0) + 8 * popcount(bits & 0xFF00FF00) +
           16 * popcount(bits & 0xFFFF0000);
}

// One work-item a row. The host adds up the rows to get the bounding box and the centroid.
kernel void survey(global const uint *mask, uint width, uint height, global Row *rows) {
    size_t y = get_global_id(0), words = divide_up(width, 32);
    if (y >= height)
        return;
    Row row = {.left = UINT_MAX};
    for (uint word = 0; word < words; word++) {
        uint bits = mask[y * words + word];
        row.count += popcount(bits);
        row.sum_x += 32UL * word * popcount(bits) + sum_of_positions(bits);
        row.left = min(row.left, bits ? 32 * word + lowest_bit(bits) : UINT_MAX);
        row.right = max(row.right, bits ? 32 * word + highest_bit(bits) : 0);
    }
    rows[y] = row;
}
