// From the characters of one number to its value.
#include "reader.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <strings.h>

enum { MOST_DIGITS = 19, MOST_POWER = 300, MOST_GROUPS = 6, MOST_MARKED = 127 };

// A quote that runs on into a digit, as in 1'234 or 5'11", ends nothing.
static bool ends_word(const char *at) {
    return is(PADDING | SEPARATOR | LINE_END, *at) && !(is(QUOTE, *at) && is(DIGIT, at[1]));
}

// strtod() is exact, but slow. A long double has bits to spare, so its product lies within a known
// slack of the truth. If both ends of that round to one double, the truth does too.
static bool quick_double(uint64_t digits, long power, double *value) {
    static long double powers[2 * MOST_POWER + 1];
    if (labs(power) > MOST_POWER)
        return false;
    long double *scale = &powers[power + MOST_POWER];
    if (*scale == 0) {
        char text[16];
        snprintf(text, sizeof text, "1e%ld", power);
        *scale = strtold(text, NULL);
    }
    long double product = digits * *scale, slack = product * (4 * LDBL_EPSILON);
    *value = (double)(product - slack);
    return *value == (double)(product + slack) && isfinite(*value);
}

const char *scan_name(const char *at, const char *const *names) {
    for (; *names; names++)
        if ((*at | 32) == **names && strncasecmp(at, *names, strlen(*names)) == 0 &&
            ends_word(at + strlen(*names)))
            return at + strlen(*names);
    return NULL;
}

const char *scan_missing(const char *at) {
    return scan_name(at, (const char *const[]){"na", "n/a", "#n/a", NULL});
}

static const char *add_digits(const char *at, uint64_t *digits) {
    uint64_t sum = *digits;
    for (; is(DIGIT, *at); at++)
        sum = 10 * sum + (*at - '0');
    *digits = sum;
    return at;
}

// With a comma as its decimal `mark`, this gives up where it would need strtod().
static const char *scan(const char *at, char mark, Numeral *numeral) {
    bool minus = *at == '-';
    const char *first = at + (minus | (*at == '+'));
    uint64_t digits = 0;
    const char *point = add_digits(first, &digits);
    bool has_point = *point == mark && (mark == '.' || is(DIGIT, point[1]));
    const char *end = has_point ? add_digits(point + 1, &digits) : point;
    long power = end > point ? point + 1 - end : 0, count = point - first - power;
    if (count == 0) {
        end = scan_name(first, (const char *const[]){"inf", "infinity", "nan", NULL});
        *numeral = (Numeral){FRACTION, 0, end ? strtod(at, NULL) : 0};
        return end;
    }
    for (; count > MOST_DIGITS && (*first == '0' || *first == mark); first++)
        count -= *first == '0';

    if (*end == 'e' || *end == 'E') {
        const char *exponent = end + 1 + (end[1] == '-' || end[1] == '+');
        uint64_t size = 0;
        if ((end = add_digits(exponent, &size)) == exponent)
            return NULL;
        size = end - exponent > 9 ? 999999999 : size;
        power += exponent[-1] == '-' ? -(long)size : (long)size;
    }
    if (!ends_word(end))
        return NULL;

    if (end == point && (digits || !minus || count > MOST_DIGITS)) { // -0 is a double
        bool fits = count <= MOST_DIGITS && digits <= (uint64_t)INT64_MAX + minus;
        int64_t whole = (int64_t)(minus ? 0 - digits : digits);
        *numeral = (Numeral){fits ? WHOLE : WHOLE_TOO_LARGE, whole, (double)whole};
    } else if (count <= MOST_DIGITS && quick_double(digits, power, &numeral->value)) {
        numeral->kind = FRACTION;
    } else if (mark != '.') {
        return NULL;
    } else {
        errno = 0;
        numeral->value = strtod(at, NULL);
        bool lost = errno && (isinf(numeral->value) || numeral->value == 0);
        numeral->kind = lost ? OUT_OF_RANGE : FRACTION;
    }
    numeral->value = copysign(numeral->value, 1 - 2 * minus);
    return end;
}

const char *scan_plain(const char *at, Numeral *numeral) {
    return scan(at, '.', numeral);
}

// Copies the word without its thousands marks and with a point, and scans that.
static const char *scan_grouped(const char *at, char group, char point, Numeral *numeral) {
    const char *first = at + (*at == '-' || *at == '+'), *end = skip(DIGIT, first);
    if (end > first && end - first <= 3 && *first != '0')
        for (int n = 0; n < MOST_GROUPS && *end == group && skip(DIGIT, end + 1) == end + 4; n++)
            end += 4;
    if (*end == point && (point == '.' || is(DIGIT, end[1])))
        end++;
    while (!ends_word(end) && *end != group && *end != point)
        end++;
    if (*end == '.' || (*end == ',' && is(DIGIT, end[1])) || end - at > MOST_MARKED)
        return NULL;

    char plain[MOST_MARKED + 1] = "", *to = plain;
    for (; at < end; at++)
        if (*at != group)
            *to++ = (char)(*at == point ? '.' : *at);
    return scan_plain(plain, numeral) == to ? end : NULL;
}

const char *scan_marked(const char *at, Comma comma, Numeral *numeral) {
    char point = comma == COMMA_DECIMAL ? ',' : '.';
    const char *end = scan(at, point, numeral);
    if (end && !(*end == ',' && is(DIGIT, end[1])))
        return end;
    return scan_grouped(at, point == ',' ? '.' : ',', point, numeral);
}

bool is_ambiguous(const char *at) {
    Numeral numeral;
    for (Comma comma = COMMA_DECIMAL; comma <= COMMA_THOUSANDS; comma++) {
        const char *end = scan_marked(at, comma, &numeral);
        if (end && memchr(at, ',', end - at))
            return true;
    }
    return false;
}
