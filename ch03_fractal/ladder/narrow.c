#include "narrow.h"

// From 160 pixels on, a row's 60 bytes and its mask are half its size. 65,536 rows cost only 4 MiB.
bool is_narrow(const Image *image) {
    return image->width < 160 && image->height > 65536;
}

Figure transposed(const Figure *figure) {
    Figure turned = *figure;
    turned.image = (Image){figure->image.height, figure->image.width, figure->image.maxval};
    turned.centre[0] = figure->centre[1];
    turned.centre[1] = figure->centre[0];
    return turned;
}

static bool is_foreground(const Figure *figure, size_t pixel) {
    return (image_get(&figure->image, pixel) >= figure->threshold) != figure->dark;
}

uint32_t *transposed_mask(const Figure *figure) {
    size_t width = figure->image.width, height = figure->image.height;
    size_t words = divide_up(height, 32);
    uint32_t *mask = allocate(width * words, sizeof *mask);
    for (size_t word = 0; word < words; word++) {
        for (size_t x = 0; x < width; x++) {
            uint32_t bits = 0;
            for (size_t y = 32 * word; y < MIN(32 * word + 32, height); y++)
                bits |= (uint32_t)is_foreground(figure, y * width + x) << y % 32;
            mask[x * words + word] = bits;
        }
    }
    return mask;
}

// Of pixels that are equally near, the one with the least x was the highest in the image.
uint32_t transposed_nearest(const Row *rows, uint32_t height, const uint32_t *x,
                            const Survey *all) {
    Centroid centroid = centroid_of(all->sums, all->count);
    uint32_t best = nearest_row(rows, height, x, all);
    for (uint32_t y = best + 1; y < height; y++)
        if (rows[y].count && x[y] < x[best] && !is_nearer(&centroid, x[best], best, x[y], y))
            best = y;
    return best;
}

// The walk goes pixel by pixel here: seeds->y is a pixel's number, and seeds->above the foreground
// pixels before it.
size_t transposed_seeds(const Figure *figure, Seeds *seeds, size_t most, uint32_t (*places)[2]) {
    size_t count = MIN(most, seeds->count - seeds->next);
    for (size_t i = 0; i < count; i++) {
        uint64_t number = (2 * seeds->next++ + 1) * seeds->foreground / (2 * seeds->count);
        while (seeds->above <= number)
            seeds->above += is_foreground(figure, seeds->y++);
        places[i][0] = (seeds->y - 1) / figure->image.width;
        places[i][1] = (seeds->y - 1) % figure->image.width;
    }
    return count;
}
