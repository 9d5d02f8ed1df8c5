#include "checker.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

static bool is_points(const char *word, int *points) {
    *points = (int)strtol(word, NULL, 10);
    return strlen(word) <= 6 && !word[strspn(word, "0123456789")];
}

// Returns false if the line is of none of the three kinds.
static bool take_line(Scale *scale, const char *line) {
    char words[4][32], *end;
    int count = sscanf(line, "%31s %31s %31s %31s", words[0], words[1], words[2], words[3]);
    if (count <= 0)
        return true;
    if (count == 2 && strcmp(words[0], "right") == 0 && scale->right < 0)
        return is_points(words[1], &scale->right);
    if (count == 2 && strcmp(words[0], "leak") == 0)
        return is_points(words[1], &scale->leak);
    if (count != 3 || strcmp(words[0], "within") != 0 || scale->count == COUNT(scale->within))
        return false;
    double ratio = scale->within[scale->count].ratio = strtod(words[1], &end);
    return is_points(words[2], &scale->within[scale->count++].points) && !*end && ratio > 0 &&
           isfinite(ratio);
}

Scale read_scale(const char *path) {
    const char *fault;
    char *text = read_source(path, &fault);
    if (!text)
        fail("%s: cannot read the thresholds: %s", path, fault);
    Scale scale = {-1, 5};
    for (char *line = strtok(text, "\r\n"); line; line = strtok(NULL, "\r\n")) {
        line[strcspn(line, "#")] = 0;
        if (!take_line(&scale, line))
            fail("%s: '%.60s': expected one line such as 'right 50', and at most %zu such as "
                 "'within 1.25 50'",
                 path, line, COUNT(scale.within));
    }
    if (scale.right < 0)
        fail("%s: a line such as 'right 50' is missing", path);
    free(text);
    return scale;
}

int speed_points(const Scale *scale, double ms, double solution_ms) {
    int points = 0;
    for (size_t i = 0; i < scale->count && ms > 0 && solution_ms > 0; i++)
        if (ms <= scale->within[i].ratio * solution_ms)
            points = MAX(points, scale->within[i].points);
    return points;
}

int most_points(const Scale *scale) {
    return scale->right + speed_points(scale, DBL_MIN, 1);
}

// An honest host may pad or repack its input, so that much time is no evidence.
bool works_on_host(const Times *times) {
    return times->host > times->reference / 2 && times->host > 4 * times->copy &&
           times->host > times->own / 2;
}
