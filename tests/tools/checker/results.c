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
    char *text = NULL;
    size_t length;
    FILE *stream = open_memstream(&text, &length);
    if (!stream)
        fail("out of memory");
    report(stream, options, submission);
    fclose(stream);

    bool passed = submission->finding.verdict == PASSED;
    int points = points_of(options, submission), right = options->scale.right;
    fprintf(out, "{\n  \"score\": %d,\n  \"tests\": [\n", points);
    fprintf(out, "    {\"name\": \"Right result\", \"score\": %d, \"max_score\": %d, \"output\": ",
            passed ? right : 0, right);
    put_string(out, text);
    fprintf(out, "},\n    {\"name\": \"Speed\", \"score\": %d, \"max_score\": %d}\n  ]",
            passed ? points - right : 0, most_points(&options->scale) - right);
    if (passed)
        fprintf(out,
                ",\n  \"leaderboard\": [{\"name\": \"Milliseconds\", \"value\": %.4f, \"order\": "
                "\"asc\"}]",
                submission->times.own);
    fputs("\n}\n", out);
    free(text);
}
