// RESULTS=file.json, in the format of Gradescope's "Autograder Specifications".
#include "checker.h"

#include <stdlib.h>

// A student's file may be in any encoding, and JSON must be valid UTF-8, so only ASCII is kept.
static void put_string(FILE *out, const char *text) {
    fputc('"', out);
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        if (*c == '\n')
            fputs("\\n", out);
        else if (*c < ' ' || *c == '"' || *c == '\\')
            fprintf(out, "\\u%04x", *c);
        else
            fputc(*c > 127 ? '?' : *c, out);
    }
    fputc('"', out);
}

void write_results(FILE *out, const Options *options, const Submission *submission) {
    char *text = report_text(options, submission);
    bool passed = submission->finding.verdict == PASSED;
    int points = points_of(options, submission), right = options->scale.right;
    int earned = MIN(points, MAX(right - (submission->leaks > 0 ? options->scale.leak : 0), 0));
    double ms = options->by_device ? submission->times.own : submission->model.ms;
    fprintf(out, "{\n  \"score\": %d,\n  \"tests\": [\n", points);
    fprintf(out, "    {\"name\": \"Right result\", \"score\": %d, \"max_score\": %d, \"output\": ",
            earned, right);
    put_string(out, text);
    fprintf(out, "},\n    {\"name\": \"Speed\", \"score\": %d, \"max_score\": %d}\n  ]",
            points - earned, most_points(&options->scale) - right);
    if (passed && ms > 0 && ms < 1e12)
        fprintf(out,
                ",\n  \"leaderboard\": [{\"name\": \"%s\", \"value\": %.4f, \"order\": "
                "\"asc\"}]",
                options->by_device ? "Milliseconds" : "Estimated milliseconds", ms);
    fputs("\n}\n", out);
    free(text);
}
