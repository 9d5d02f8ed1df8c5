// Adds one number after another to the list, and refuses a word that is none.
#include "reader.h"

#include <math.h>

static int shown_length(const char *at, const char *end) {
    size_t length = MIN(MIN((size_t)(end - at), 40), strcspn(at, "\r\n"));
    while (length > 0 && (at[length] & 0xC0) == 0x80) // within a character of UTF-8
        length--;
    return (int)length;
}

void ask_about_commas(const Reader *reader) {
    fail("%s: line %zu: a comma may be part of a number or stand between two; say which with "
         "--comma decimal|thousands|separator",
         reader->text.path, reader->commas.line ? reader->commas.line : reader->text.line);
}

void refuse_word(const Reader *reader, const char *at, const char *end) {
    if (reader->commas.line || (reader->format.comma == COMMA_UNKNOWN && is_ambiguous(at)))
        ask_about_commas(reader);
    int length = shown_length(at, end);
    bool has_marks = memchr(at, ',', length) || memchr(at, '.', length);
    text_fail(&reader->text, "'%.*s' is not a number%s", length, at,
              scan_missing(at) ? "; --skip-missing leaves out missing values"
              : has_marks && reader->format.comma != COMMA_UNKNOWN
                  ? " with this --comma"
                  : "; mend it, or choose a table's column of numbers with --column");
}

void leave_out(Reader *reader) {
    if (reader->missing++ == 0)
        reader->missing_line = reader->text.line;
}

static inline void append(Reader *reader, const Numeral *numeral) {
    List *list = &reader->list;
    if (numeral->kind == WHOLE && !reader->rounded_line &&
        (numeral->value >= 0x1p63 || (int64_t)numeral->value != numeral->whole))
        reader->rounded_line = reader->text.line;
    if (numeral->kind != WHOLE && list->type == I64) { // the first fraction
        for (int64_t *whole = list->values, i = 0; i < (int64_t)list->count; i++)
            memcpy(&whole[i], &(double){(double)whole[i]}, 8);
        list->type = F64;
    }
    if (list->count == reader->room) {
        if (list->count == INT32_MAX)
            fail("%s: holds more than the limit of %d numbers", reader->text.path, INT32_MAX);
        reader->room = MIN(MAX(2 * list->count, 1024), INT32_MAX);
        list->values = enlarge(list->values, 8 * list->count, 8 * reader->room);
    }
    memcpy((char *)list->values + 8 * list->count++,
           list->type == I64 ? (const void *)&numeral->whole : &numeral->value, 8);
}

const char *take_number(Reader *reader, const char *at, bool enclosed) {
    Numeral numeral, other;
    Comma comma = reader->format.comma;
    bool marked = comma < COMMA_SEPARATOR && (enclosed || !reader->quotes_cells);
    const char *end = marked ? scan_marked(at, comma, &numeral) : scan_plain(at, &numeral);
    if (reader->format.skip_missing && (end ? isnan(numeral.value) : scan_missing(at) != NULL)) {
        leave_out(reader);
        return end ? end : scan_missing(at);
    }
    if (!end || (!marked && comma == COMMA_DECIMAL && memchr(at, '.', end - at)))
        refuse_word(reader, at, at + strcspn(at, marked ? " \t;\"]}" : " \t;\"]},"));
    if (numeral.kind == WHOLE_TOO_LARGE || numeral.kind == OUT_OF_RANGE)
        text_fail(&reader->text, "%.*s %s", shown_length(at, end), at,
                  numeral.kind == OUT_OF_RANGE
                      ? "is out of a double's range"
                      : "does not fit in 64 bits; add a point to round it");
    if (!*end && reader->text.file)
        text_fail(&reader->text, "a number has more than %d characters", LOOK_AHEAD);
    if (numeral.kind == FRACTION && comma == COMMA_UNKNOWN && !reader->points.settled) {
        note_word(&reader->points, scan_marked(at, COMMA_DECIMAL, &other) && other.kind == WHOLE,
                  reader->text.line);
        reader->fractions++;
        reader->has_trailing_zero |= end[-1] == '0';
    }
    append(reader, &numeral);
    return end;
}
