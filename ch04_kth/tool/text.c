// A text file through a sliding window, as UTF-8, with typeset signs made plain.
#include "reader.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { WINDOW = 4 * LOOK_AHEAD, LONGEST_SIGN = 4, MOST_IDLE = 16 << 20 };

// clang-format off
const unsigned char character_kinds[256] = {
    ['0'] = DIGIT, DIGIT, DIGIT, DIGIT, DIGIT, DIGIT, DIGIT, DIGIT, DIGIT, DIGIT,
    [' '] = SPACE, ['\v'] = SPACE, ['\f'] = SPACE, [0x1A] = SPACE, // the last is DOS's end mark
    ['\t'] = TAB, [','] = COMMA, [';'] = SEMICOLON,
    ['{'] = BRACKET, ['}'] = BRACKET, ['['] = BRACKET, [']'] = BRACKET,
    ['"'] = QUOTE, ['\''] = QUOTE,
    ['\n'] = LINE_END, ['\r'] = LINE_END, [0] = LINE_END};

static const struct {
    const char *sign, *plain;
} signs[] = {
    {"\uFEFF", ""},                                                         // the byte-order mark
    {"\u2212", "-"}, {"\u221E", "inf"},                                     // minus, infinity
    {"\u201C", "\""}, {"\u201D", "\""}, {"\u2018", "'"}, {"\u2019", "'"},   // curly quotes
    {"\u00A0", " "}, {"\u202F", " "}, {"\u2009", " "}};                     // fixed spaces
// clang-format on

// The units are a third of the window's room at most, so their UTF-8 always fits.
static char *read_utf16(Text *text, char *to) {
    static char units[LOOK_AHEAD];
    char *from = units;
    text->waiting += fread(units + text->waiting, 1, LOOK_AHEAD - text->waiting, text->file);
    iconv(text->utf16, &from, &text->waiting, &to, &(size_t){text->window + WINDOW - to});
    if (text->waiting > (feof(text->file) ? 0 : 3))
        fail("%s: its UTF-16 is cut short or damaged; copy it again", text->path);
    memmove(units, from, text->waiting);
    return to;
}

// A fixed space between digits stays, to be refused: 1 234 is then one number, not two.
// A sign at the window's very end may be cut in two, and waits for the next slide.
static void make_plain(Text *text) {
    char *to = text->window + strcspn(text->window, "\xC2\xE2\xEF"); // the signs' first bytes
    for (const char *from = to; from < text->end;) {
        bool whole = *from & 0x80 && (!text->file || text->end - from > LONGEST_SIGN);
        size_t s = whole ? 0 : COUNT(signs);
        while (s < COUNT(signs) && strncmp(from, signs[s].sign, strlen(signs[s].sign)) != 0)
            s++;
        const char *after = s < COUNT(signs) ? from + strlen(signs[s].sign) : NULL;
        if (after && !(to > text->window && is(DIGIT, to[-1]) && is(DIGIT, *after))) {
            for (const char *plain = signs[s].plain; *plain;)
                *to++ = *plain++;
            from = after;
        } else {
            *to++ = *from++;
        }
    }
    *(text->end = to) = 0;
}

void text_slide(Text *text, size_t numbers) {
    do {
        size_t left = text->end - text->at;
        char *fresh = (char *)memmove(text->window, text->at, left) + left;
        text->at = text->window;
        text->end = text->utf16 ? read_utf16(text, fresh)
                                : fresh + fread(fresh, 1, WINDOW - left, text->file);
        *text->end = 0;
        text->idle = numbers > text->numbers ? 0 : text->idle + (text->end - fresh);
        text->numbers = numbers;
        if (text->idle > MOST_IDLE + WINDOW && input_left(text->file) < 0)
            text_fail(text, "a pipe may bring at most 16 MiB without a number; name a file");
        if (ferror(text->file))
            fail("%s: cannot read: %s", text->path, strerror(errno));
        if (text->window + strlen(text->window) < text->end)
            fail("%s: is not plain text; use --raw for binary numbers, or save it as CSV in UTF-8",
                 text->path);
        if (feof(text->file)) {
            fclose(text->file);
            text->file = NULL;
        }
        make_plain(text);
    } while (text->file && text->end - text->at < LOOK_AHEAD);
}

Text text_open(const char *path) {
    char *window = allocate(WINDOW + 1, 1);
    Text text = {path, input_open(path), window, .at = window, .line = 1};
    *(text.end = window + fread(window, 1, 2, text.file)) = 0;
    if (strcmp(window, "\xFF\xFE") == 0 || strcmp(window, "\xFE\xFF") == 0) {
        text.utf16 = iconv_open("UTF-8", *window == '\xFE' ? "UTF-16BE" : "UTF-16LE");
        if ((intptr_t)text.utf16 == -1)
            fail("%s: this system cannot read UTF-16; save it as UTF-8", path);
        text.at = text.end;
    }
    text_slide(&text, 0);
    return text;
}
