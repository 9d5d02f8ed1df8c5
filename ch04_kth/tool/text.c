// A text file through a sliding window, as UTF-8, with typeset signs made plain.
#include "raw.h"
#include "reader.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { WINDOW = 4 * LOOK_AHEAD, LONGEST_SIGN = 4 };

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

void text_fail(const Text *text, const char *format, ...) {
    char cause[512];
    va_list args;
    va_start(args, format);
    vsnprintf(cause, sizeof cause, format, args);
    va_end(args);
    fail("%s: line %zu: %s", text->path, text->line, cause);
}

static char *read_utf16(const Text *text, char *to, const char *limit) {
    for (int a; to + 3 <= limit && (a = getc_unlocked(text->file)) != EOF;) {
        int b = getc_unlocked(text->file);
        if (b == EOF)
            fail("%s: its UTF-16 is cut short; copy it again", text->path);
        int code = text->encoding == UTF16_BIG ? a << 8 | b : b << 8 | a;
        if (code >> 11 == 0xD800 >> 11) // half of a rare character, which is no part of a number
            code = 0xFFFD;
        int more = (code >= 0x80) + (code >= 0x800);
        *to++ = (char)("\x00\xC0\xE0"[more] | code >> 6 * more);
        while (more-- > 0)
            *to++ = (char)(0x80 | (code >> 6 * more & 0x3F));
    }
    return to;
}

// A fixed space between digits stays, to be refused: 1 234 is then one number, not two.
// A sign at the window's very end may be cut in two, and waits for the next slide.
static void make_plain(Text *text) {
    char *to = text->window;
    for (const char *from = to; from < text->end;) {
        if (*from & 0x80 && (!text->file || text->end - from > LONGEST_SIGN)) {
            size_t s = 0;
            while (s < COUNT(signs) && strncmp(from, signs[s].sign, strlen(signs[s].sign)) != 0)
                s++;
            const char *after = s < COUNT(signs) ? from + strlen(signs[s].sign) : NULL;
            if (after && !(to > text->window && is(DIGIT, to[-1]) && is(DIGIT, *after))) {
                to = mempcpy(to, signs[s].plain, strlen(signs[s].plain));
                from = after;
                continue;
            }
        }
        *to++ = *from++;
    }
    *(text->end = to) = 0;
}

static bool is_ascii(const char *at, const char *end) {
    uint64_t all = 0, eight;
    for (; end - at >= 8; at += 8) {
        memcpy(&eight, at, 8);
        all |= eight;
    }
    while (at < end)
        all |= (unsigned char)*at++;
    return !(all & 0x8080808080808080u);
}

void text_slide(Text *text) {
    do {
        size_t left = text->end - text->at;
        char *fresh = (char *)memmove(text->window, text->at, left) + left;
        text->at = text->window;
        text->end = text->encoding == BYTES ? fresh + fread(fresh, 1, WINDOW - left, text->file)
                                            : read_utf16(text, fresh, text->window + WINDOW);
        *text->end = 0;
        if (ferror(text->file))
            fail("%s: cannot read: %s", text->path, strerror(errno));
        if (text->window + strlen(text->window) < text->end)
            fail("%s: is not plain text; use --raw for binary numbers, or save it as CSV in UTF-8",
                 text->path);
        if (feof(text->file)) {
            fclose(text->file);
            text->file = NULL;
        }
        if (!is_ascii(text->window, text->end))
            make_plain(text);
    } while (text->file && text->end - text->at < LOOK_AHEAD);
}

Text text_open(const char *path) {
    Text text = {path, input_open(path), BYTES, allocate(WINDOW + 1, 1), .line = 1};
    text.at = text.window;
    text.end = text.window + fread(text.window, 1, 2, text.file);
    *text.end = 0;
    if (strcmp(text.window, "\xFF\xFE") == 0 || strcmp(text.window, "\xFE\xFF") == 0) {
        text.encoding = *text.window == '\xFE' ? UTF16_BIG : UTF16_LITTLE;
        text.at = text.end;
    }
    text_slide(&text);
    return text;
}
