// The random numbers of PPI and KPPI: their pinned values, and their statistics.
#include "cases.h"

#include "kernels/include/random.h"

// The values were worked out apart from this code, from the README's formulas.
void test_generator(void) {
    const struct {
        uint32_t seed, window, iteration, band;
        float uniform, gaussian;
    } pins[] = {{1, 0, 0, 0, 0.2642501f, 1.57362807f},
                {1, 0, 0, 1, -0.369341224f, -0.998816252f},
                {1, 0, 1, 0, -0.558470428f, 0.962744057f},
                {1, 1, 0, 0, -0.0850189105f, 1.57362807f},
                {2, 0, 0, 0, 0.211261392f, -1.15578842f},
                {UINT32_MAX, INT32_MAX - 1, 8999999, 16383, 0.900690377f, 0.460205466f}};
    for (size_t i = 0; i < COUNT(pins); i++)
        check(component(window_key(pins[i].seed, pins[i].window),
                        iteration_key(pins[i].seed, pins[i].iteration),
                        pins[i].band) == pins[i].uniform &&
                  skewer_component(pins[i].seed, pins[i].iteration, pins[i].band) ==
                      pins[i].gaussian,
              "the generator's pinned value %zu", i);

    // Moments, then products with the next window, iteration and band.
    const double expected[] = {0, 1 / 3.0, 1 / 5.0, 0, 1, 3, 0, 0, 0, 0, 0};
    double sums[COUNT(expected)] = {0}, count = 1 << 18;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t w = i >> 12, n = i >> 6 & 63, b = i & 63, key = window_key(1, w);
        double u = component(key, iteration_key(1, n), b), g = skewer_component(1, i >> 6, b);
        const double terms[] = {u,
                                u * u,
                                pow(u, 4),
                                g,
                                g * g,
                                pow(g, 4),
                                u * component(window_key(1, w + 1), iteration_key(1, n), b),
                                u * component(key, iteration_key(1, n + 1), b),
                                u * component(key, iteration_key(1, n), b + 1),
                                g * skewer_component(1, (i >> 6) + 1, b),
                                g * skewer_component(1, i >> 6, b + 1)};
        for (size_t k = 0; k < COUNT(terms); k++)
            sums[k] += terms[k] / count;
    }
    for (size_t k = 0; k < COUNT(expected); k++)
        check(close_to(expected[k], sums[k], 0.008 + 0.02 * expected[k]), "statistic %zu", k);
}
