// The parts of read_text(). None of this is OpenCL, and a first reading can leave it out.
#ifndef READER_H
#define READER_H

#include "comma.h"
#include "kth.h"

#include <float.h>

// text.c: a window that slides over the file, so that the text is never held whole.
#ifndef LOOK_AHEAD // the fuzzer sets a small one, so that its short texts slide too
#define LOOK_AHEAD (1 << 20)
#endif
typedef struct {
    const char *path;
    FILE *file; // NULL once it has all been read
    enum { BYTES, UTF16_LITTLE, UTF16_BIG } encoding;
    char *window, *end; // a 0 byte stands at the end
    const char *at;
    size_t line; // of `at`, from 1
} Text;

Text text_open(const char *path);
void text_slide(Text *text);
PRINTF(2) _Noreturn void text_fail(const Text *text, const char *format, ...); // names the line

// Makes sure that LOOK_AHEAD bytes follow `at`, or all that is left. Returns whether any is.
static inline bool text_ahead(Text *text) {
    if (text->file && text->end - text->at < LOOK_AHEAD)
        text_slide(text);
    return *text->at;
}

// The kinds of character. Round brackets are no padding, since (5) means -5 in accounts.
enum {
    DIGIT = 1,
    SPACE = 2,
    TAB = 4,
    COMMA = 8,
    SEMICOLON = 16,
    BRACKET = 32,
    QUOTE = 64,
    LINE_END = 128
};
enum { BLANK = SPACE | TAB, SEPARATOR = COMMA | SEMICOLON, PADDING = BLANK | BRACKET | QUOTE };
extern const unsigned char character_kinds[256];

static inline bool is(int kinds, char c) {
    return character_kinds[(unsigned char)c] & kinds;
}

static inline const char *skip(int kinds, const char *at) {
    while (is(kinds, *at))
        at++;
    return at;
}

static inline bool breaks_line(const char *at) {
    return *at == '\n' || (*at == '\r' && at[1] != '\n');
}

// numeral.c: one number. Both return its end, or NULL if the word at `at` is not a number.
typedef struct {
    enum { WHOLE, FRACTION, WHOLE_TOO_LARGE, OUT_OF_RANGE } kind;
    int64_t whole;
    double value; // of a whole number too, which may be rounded, and keeps the sign of -0
} Numeral;
const char *scan_plain(const char *at, Numeral *numeral);               // -1234.5e6
const char *scan_marked(const char *at, Comma comma, Numeral *numeral); // -1.234,5 or -1,234.5

bool is_doubtful(const char *at); // whether the word is one number, if its commas do not separate
bool may_be_grouped(const char *at); // whether it is a whole number, if its point marks thousands

// list.c: the list so far.
typedef struct {
    Text text;
    Comma comma;
    bool quotes_cells; // with marks in numbers, as in "1,5","2,5": a bare comma then separates
    List list;
    size_t room;             // in the list
    size_t minus_zeros;      // among its integers
    size_t rounded_line;     // the first with an integer that no double equals, or 0
    size_t doubtful_line;    // the first with a comma that may be part of a number, or 0
    bool commas_separate;    // some other comma showed that they do
    size_t grouped_line;     // the first with a number such as 1.234, or 0
    bool points_are_decimal; // some other fraction showed that they are
    size_t title_line;       // the last that was skipped, or 0
} Reader;

// Adds the number at `at` to the list and returns its end, or exits. A number is `enclosed` by
// quotes, or by a cell that was not cut at commas.
const char *take_number(Reader *reader, const char *at, bool enclosed);
_Noreturn void ask_about_commas(Text text, size_t line);
_Noreturn void refuse_word(const Reader *reader, const char *at, const char *end);

// As take_number(), but quicker, for a short integer before one of the kinds `ends`. For anything
// else, -0 too, it returns NULL.
static inline const char *take_short_integer(Reader *reader, const char *at, int ends) {
    List *list = &reader->list;
    bool minus = *at == '-';
    const char *first = at + minus, *end = first;
    int64_t whole = 0;
    for (; is(DIGIT, *end) && end - first < DBL_DIG; end++)
        whole = 10 * whole + (*end - '0');
    if (end == first || !is(ends, *end) || minus > whole || list->type != I64 ||
        list->count == reader->room)
        return NULL;
    ((int64_t *)list->values)[list->count++] = whole * (1 - 2 * minus);
    return end;
}

// table.c: rows.
void skip_titles(Reader *reader);
void read_column(Reader *reader, size_t column);

#endif
