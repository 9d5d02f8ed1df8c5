// The parts of read_text(). None of this is OpenCL, and a first reading can leave it out.
#ifndef READER_H
#define READER_H

#include "numbers.h"
#include "raw.h"

#include <float.h>
#include <iconv.h>

// text.c: a window that slides over the file, so that the text is never held whole.
#ifndef LOOK_AHEAD // the fuzzer sets a small one, so that its short texts slide too
#define LOOK_AHEAD (1 << 20)
#endif
typedef struct {
    const char *path;
    FILE *file;         // NULL once it has all been read
    char *window, *end; // a 0 byte stands at the end
    const char *at;
    size_t line;          // of `at`, from 1
    size_t numbers, idle; // the count of numbers at the last slide, and the bytes since it grew
    iconv_t utf16;        // or NULL
    size_t waiting;       // the bytes of a character that the last slide cut in two
} Text;

Text text_open(const char *path);
void text_slide(Text *text, size_t numbers);
#define text_fail(t, ...) fail("%s: line %zu: %s", (t)->path, (t)->line, format_text(__VA_ARGS__))

// Makes sure that LOOK_AHEAD bytes follow `at`, or all that is left. Returns whether any is.
static inline bool text_ahead(Text *text, size_t numbers) {
    if (text->file && text->end - text->at < LOOK_AHEAD)
        text_slide(text, numbers);
    return *text->at;
}

// The kinds of character. Round brackets are no padding, since (5) means -5 in accounts.
enum { DIGIT = 1, SPACE = 2, TAB = 4, COMMA = 8, SEMICOLON = 16, BRACKET = 32, QUOTE = 64 };
enum { LINE_END = 128, BLANK = SPACE | TAB, SEPARATOR = COMMA | SEMICOLON };
enum { PADDING = BLANK | BRACKET | QUOTE };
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

// numeral.c: one word. Each returns its end, or NULL if the word at `at` is something else.
typedef struct {
    enum { WHOLE, FRACTION, WHOLE_TOO_LARGE, OUT_OF_RANGE } kind;
    int64_t whole;
    double value; // of a whole number too, which may be rounded, and keeps the sign of -0
} Numeral;
const char *scan_plain(const char *at, Numeral *numeral);               // -1234.5e6
const char *scan_marked(const char *at, Comma comma, Numeral *numeral); // -1.234,5 or -1,234.5
const char *scan_name(const char *at, const char *const *names);        // in any letter case
const char *scan_missing(const char *at);                               // NA, n/a or #N/A
bool is_ambiguous(const char *at); // whether the word is one number, if its commas do not separate

// One rule serves 1,234 and 1.234: the first word that has two readings makes the text
// ambiguous, and any word that has only the usual one settles the question for the whole text.
typedef struct {
    size_t line; // of the first ambiguous word, or 0 once the question is settled
    bool settled;
} Ambiguity;

static inline void note_word(Ambiguity *ambiguity, bool is_unclear, size_t line) {
    ambiguity->settled |= !is_unclear;
    ambiguity->line = ambiguity->settled ? 0 : ambiguity->line ? ambiguity->line : line;
}

// list.c: the list so far.
typedef struct {
    Text text;
    Format format;
    bool quotes_cells; // with marks in numbers, as in "1,5","2,5": a bare comma then separates
    List list;
    size_t room;                  // in the list
    size_t rounded_line;          // the first with an integer that no double equals, or 0
    size_t title_line;            // the last that was skipped, or 0
    size_t missing, missing_line; // how many values were left out, and where the first was
    Ambiguity commas, points;
    size_t fractions;
    bool has_decimal_commas, has_trailing_zero; // as in 1,5 and in 1.200
    int cut;                                    // the kind of character between a row's cells
    bool has_labels;                            // most rows start with a word
    size_t column, heading;                     // the chosen one from 1, and the heading's cells
} Reader;

// Adds the number at `at` to the list and returns its end, or exits. A number is `enclosed` by
// quotes, or by a cell that was not cut at commas.
const char *take_number(Reader *reader, const char *at, bool enclosed);
void leave_out(Reader *reader);
_Noreturn void ask_about_commas(const Reader *reader);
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
bool skip_titles(Reader *reader); // returns whether a heading names several cells of the next row
void read_column(Reader *reader);

#endif
