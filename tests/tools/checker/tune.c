// `make tune`: a step's time with each size of work-group that it and the device can take.
#include "checker.h"

// Each size has a process of its own, since a driver may refuse a size by ending the program.
static const Submission *try_size(const Options *options, const Submission *given) {
    static Submission submission;
    submission = *given;
    examine(options, &submission);
    return &submission;
}

static bool is_refusal(Verdict verdict) {
    return verdict == GROUP_SIZE || verdict == LOCAL_MEMORY;
}

// The powers of 2. Tiles of under 16 or over 1,024 work-items would only make the table long.
static bool is_tried(const Submission *usual, size_t width, size_t height) {
    const Groups *groups = &usual->groups;
    size_t items = width * height;
    if (items > usual->max_group || (groups->most[0] && width > groups->most[0]) ||
        (groups->most[1] && height > groups->most[1]))
        return false;
    if (groups->dimensions == 1)
        return height == 1;
    return width >= MIN(4, usual->max_group) && height <= 32 &&
           items >= MIN(16, usual->max_group) && items <= 1024;
}

static void print_row(const char *size, const Submission *tried, double usual_ms) {
    const Finding *finding = &tried->finding;
    if (finding->verdict == PASSED)
        printf("  %-9s %10.4f %9.2f\n", size, tried->times.own, usual_ms / tried->times.own);
    else
        printf("  %-9s %s: %s\n", size, is_refusal(finding->verdict) ? "refused" : "FAILED",
               verdict_name(finding->verdict));
    fflush(stdout);
}

bool tune(Options options, Submission *submission) {
    static Submission usual;
    options.only_timed = true;
    usual = *try_size(&options, submission);
    if (usual.groups.dimensions == 0)
        fail("the design of %s fixes the size of its work-groups", usual.replaces);
    if (usual.finding.verdict != PASSED)
        fail("%s fails with its usual work-groups (%s); run make check on it first", usual.path,
             verdict_name(usual.finding.verdict));
    printf("%s, on %s\n%s\n  %-9s %10s %9s\n", usual.replaces, usual.device, usual.times.name,
           "group", "ms", "speed-up");
    print_row("usual", &usual, usual.times.own);

    bool right = true;
    double best_ms = 0;
    size_t best[2] = {0}, *group = options.group;
    char size[48], best_size[48] = "";
    for (group[1] = 1; group[1] <= usual.max_group; group[1] *= 2) {
        for (group[0] = 1; group[0] <= usual.max_group; group[0] *= 2) {
            if (!is_tried(&usual, group[0], group[1]))
                continue;
            const Submission *tried = try_size(&options, submission);
            snprintf(size, sizeof size, usual.groups.dimensions == 2 ? "%zux%zu" : "%zu", group[0],
                     group[1]);
            print_row(size, tried, usual.times.own);
            Verdict verdict = tried->finding.verdict;
            right &= verdict == PASSED || is_refusal(verdict);
            if (verdict == PASSED && (!best[0] || tried->times.own < best_ms)) {
                best_ms = tried->times.own;
                memcpy(best, group, sizeof best);
                memcpy(best_size, size, sizeof size);
            }
        }
    }
    if (!best[0])
        fail("%s passed with no other size", usual.path);

    // One large input has few edges, so the quickest size gets all the cases too.
    memcpy(group, best, sizeof best);
    options.only_timed = false;
    const Submission *checked = try_size(&options, submission);
    if (checked->finding.verdict == PASSED)
        printf("The quickest is --group %s, which passes all %d cases.\n", best_size,
               checked->cases);
    else
        printf("The quickest is --group %s, but it fails another case (%s): %s\n", best_size,
               verdict_name(checked->finding.verdict), checked->finding.name);
    return right && (checked->finding.verdict == PASSED || is_refusal(checked->finding.verdict));
}
