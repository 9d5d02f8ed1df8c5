// The reading of a number, against the C library's.
#include "cases.h"
#include "reader.h"

#include <math.h>
#include <stdlib.h>

// With a decimal point, and again with a decimal comma.
static bool reads_as_strtod(char *text) {
    Numeral numeral = {0};
    double expected = strtod(text, NULL);
    bool same = scan_plain(text, &numeral) == text + strlen(text) && numeral.value == expected &&
                signbit(numeral.value) == signbit(expected);
    for (char *c = text; *c; c++)
        *c = (char)(*c == '.' ? ',' : *c);
    same = same && scan_marked(text, COMMA_DECIMAL, &numeral) == text + strlen(text) &&
           numeral.value == expected;
    if (!same)
        printf("%s reads as %a, not %a\n", text, numeral.value, expected);
    return same;
}

// Random doubles in every length, and the numbers next to halfway between two, which round worst.
void test_numerals(void) {
    uint64_t seed = 1;
    bool right = true;
    for (int i = 0; i < (exhaustive ? 200000 : 20000) && right; i++) {
        double value = ldexp(random_unit(&seed) - 0.5, (int)(random_bits(&seed) % 2100) - 1080);
        char text[64];
        snprintf(text, sizeof text, "%.*e", i % 25, value);
        right = reads_as_strtod(text);
        snprintf(text, sizeof text, "%.*Le", 16 + i % 12,
                 ((long double)value + nextafter(value, 0)) / 2);
        right &= reads_as_strtod(text);
        snprintf(text, sizeof text, "%.*f", 1 + i % 35, ldexp(random_unit(&seed), i % 64 - 20));
        right &= reads_as_strtod(text);
    }
    check(right, "fractions read as strtod() reads them");
}
