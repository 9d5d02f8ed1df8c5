// Text as rows: the titles above the data, and one column of a table.
//
// Cells are cut at semicolons, else at tabs, else at commas, else at blanks. A cell in double
// quotes may hold any of those, and line ends. Cells outside the column may hold anything.
#include "reader.h"

#include <ctype.h>
#include <string.h>

enum { TELLING_ROWS = 1000 }; // how many rows show what kind of table this is

typedef struct {
    const char *start, *end;     // without the line end
    const char *cell, *cell_end; // the wanted one without its padding, or NULL if there is none
    size_t cells, filled;        // all, and those up to the last that is not empty
    int cut;                     // the kinds of character that it is cut at
    bool has_quotes;
} Row;

// The quote that closes a cell which opens at `at`, or else `at` itself, as in: a 5" pipe.
static const char *closing_quote(const char *at, const Row *row) {
    if (*at != '"' || (at > row->start && !is(BLANK | BRACKET | SEPARATOR, at[-1])))
        return at;
    const char *quote = strchr(at + 1, '"');
    while (quote && quote[1] == '"') // "" stands for a quote
        quote = strchr(quote + 2, '"');
    return quote && is(BLANK | BRACKET | SEPARATOR | LINE_END, quote[1]) ? quote : at;
}

// The next character of these kinds outside quotes, or the row's end.
static inline const char *next_of(int kinds, const char *at, const Row *row, int *seen) {
    for (;; at = closing_quote(at, row) + 1) {
        for (; !is(kinds | QUOTE | LINE_END, *at); at++)
            *seen |= character_kinds[(unsigned char)*at];
        if (!is(QUOTE, *at))
            return at;
        *seen |= QUOTE;
    }
}

static int choose_cut(const Reader *reader, const Row *row) {
    int seen = 0;
    next_of(LINE_END, row->start, row, &seen);
    bool may_separate = reader->comma >= COMMA_SEPARATOR || reader->quotes_cells;
    int cut = seen & SEMICOLON               ? SEMICOLON
              : seen & TAB                   ? TAB
              : seen & COMMA && may_separate ? COMMA
                                             : BLANK;
    return reader->comma == COMMA_SEPARATOR && cut != BLANK ? cut | COMMA : cut;
}

// Cuts the row at `at` as `cut` says. If that is BLANK, the row itself may show a better way.
static void cut_row(const Reader *reader, const char *at, int cut, size_t column, Row *row) {
    *row = (Row){at};
    row->cut = cut = cut == BLANK ? choose_cut(reader, row) : cut;
    int seen = 0;
    do {
        const char *first = at, *end = row->end = next_of(cut, at, row, &seen);
        while (first < end && is(PADDING, *first))
            first++;
        while (first < end && is(PADDING | SEPARATOR, end[-1]))
            end--;
        if (first < end || cut != BLANK || *at == '"') { // several blanks cut once
            if (++row->cells == column) {
                row->cell = first;
                row->cell_end = end;
            }
            row->filled = first < end ? row->cells : row->filled;
        }
        at = row->end + 1;
    } while (!is(LINE_END, *row->end));
    row->has_quotes = seen & QUOTE;
}

static const char *next_row(const Row *row) {
    return row->end + (*row->end != 0);
}

static const char *first_word(const char *row) {
    return skip(PADDING | SEPARATOR, row);
}

// A byte from 0xC0 on may start a letter, but three of them start signs, dashes and wide digits.
static bool starts_with_word(const char *row) {
    const char *at = first_word(row);
    unsigned char c = *at;
    bool letter = isalpha(c) || c == '#' || c == '_' || (c >= 0xC0 && !strchr("\xC2\xE2\xEF", c));
    return letter && !scan_plain(at, &(Numeral){0});
}

static bool has_number(const Reader *reader, const Row *row) {
    Numeral numeral;
    return row->cell && row->cell < row->cell_end &&
           (scan_plain(row->cell, &numeral) == row->cell_end || is_doubtful(row->cell) ||
            scan_marked(row->cell, reader->comma, &numeral) == row->cell_end);
}

static void pass_row(Text *text, const Row *row) {
    if (!*row->end && text->file)
        text_fail(text, "a title or a table's row has more than %d characters", LOOK_AHEAD);
    for (const char *at = row->has_quotes ? row->start : row->end; at <= row->end; at++)
        text->line += breaks_line(at);
    text->at = next_row(row);
}

void skip_titles(Reader *reader) {
    Row row;
    for (Text *text = &reader->text; text_ahead(text); pass_row(text, &row)) {
        if (starts_with_word(text->at))
            reader->title_line = text->line;
        else if (!is(LINE_END, *first_word(text->at)))
            return;
        cut_row(reader, text->at, BLANK, 0, &row);
    }
}

// The cut that most of the first rows show, so that a stray semicolon in a name does not decide.
static int usual_cut(const Reader *reader) {
    int votes[(SEPARATOR | BLANK) + 1] = {0}, cut = BLANK;
    const char *at = reader->text.at;
    for (int rows = 0; *at && rows < TELLING_ROWS; rows++) {
        Row row;
        cut_row(reader, at, BLANK, 0, &row);
        if (row.filled && ++votes[row.cut] >= votes[cut])
            cut = row.cut;
        at = next_row(&row);
    }
    return cut;
}

// Whether the rows have labels, as in "Ana,171": most of the first ones then start with a word, and
// that cannot mark a title.
static bool is_labelled(const Reader *reader, int cut, size_t column) {
    int lead = 0;
    const char *at = reader->text.at;
    for (int rows = 0; *at && rows < TELLING_ROWS; rows++) {
        Row row;
        cut_row(reader, at, cut, column, &row);
        if (has_number(reader, &row))
            lead += starts_with_word(at) ? 1 : -1;
        at = next_row(&row);
    }
    return lead > 0;
}

// A row cut at commas proves that they separate if one of its words is no number with a comma in
// it, or if it would otherwise be too short for the column.
static void weigh_commas(Reader *reader, const Row *row, size_t column) {
    size_t words = 0;
    for (const char *at = skip(PADDING, row->start); at < row->end;
         at = skip(PADDING, at), words++) {
        const char *word = at++;
        while (at < row->end && !is(BLANK, *at))
            at++;
        if (!memchr(word, ',', at - word))
            continue;
        if (!is_doubtful(word))
            reader->commas_separate = true;
        else if (!reader->doubtful_line)
            reader->doubtful_line = reader->text.line;
    }
    reader->commas_separate |= words < column;
}

// Skips what stands above the first row with a number in the column. Below the column's heading,
// only another word may be skipped: 12kg is a fault in the data.
static void skip_to_labelled_row(Reader *reader, int cut, size_t column) {
    Row row;
    bool headed = false;
    for (Text *text = &reader->text; text_ahead(text); pass_row(text, &row)) {
        cut_row(reader, text->at, cut, column, &row);
        bool has_text = row.cell && row.cell < row.cell_end;
        bool has_word = has_text && starts_with_word(row.cell);
        if (has_number(reader, &row) || (headed && row.filled && row.cell && !has_word))
            break;
        headed |= has_text;
        reader->title_line = row.filled ? text->line : reader->title_line;
    }
    if (!reader->title_line)
        notice("%s: line %zu is taken as data, not as a title, since most rows start with a word",
               reader->text.path, reader->text.line);
}

// Rows of unlike length are refused, since a stray or missing separator moves the column.
static void check_row(const Text *text, const Row *row, const Row *first, size_t column) {
    const char *inner = skip(BLANK | BRACKET, row->start);
    if (is(BRACKET, *row->start) && inner < row->end &&
        memchr(inner, *row->start, row->end - inner))
        text_fail(text, "holds several lists in brackets; --column needs a line for each row");
    if (!row->cell)
        text_fail(text, "has no column %zu, only %zu", column, row->cells);
    if (column > 1 && row->cells != first->cells && row->filled != first->filled)
        text_fail(text,
                  "has %zu cells and the first row of data has %zu, so column %zu "
                  "may be the wrong one; give the rows one length",
                  row->cells, first->cells, column);
}

static void take_cell(Reader *reader, const Row *row) {
    bool quoted = row->cell > row->start && row->cell[-1] == '"';
    const char *end = quoted ? NULL : take_short_integer(reader, row->cell, row->cut | LINE_END);
    if ((end ? end : take_number(reader, row->cell, quoted || !(row->cut & COMMA))) ==
        row->cell_end)
        return;
    if (reader->doubtful_line && !reader->commas_separate) // the row may have been cut wrongly
        ask_about_commas(reader->text, reader->doubtful_line);
    refuse_word(reader, row->cell, row->cell_end);
}

void read_column(Reader *reader, size_t column) {
    int cut = usual_cut(reader);
    bool labelled = is_labelled(reader, cut, column);
    if (labelled)
        skip_to_labelled_row(reader, cut, column);
    else
        skip_titles(reader);

    Text *text = &reader->text;
    Row row, first = {0};
    size_t empty = 0, first_empty = 0;
    for (; text_ahead(text); pass_row(text, &row)) {
        cut_row(reader, text->at, cut, column, &row);
        if (!row.filled)
            continue;
        if (!first.filled)
            first = row;
        if (column > 1 && !labelled && starts_with_word(row.start))
            text_fail(text,
                      "starts with a word, unlike the rows above; remove it if it is no data");
        check_row(text, &row, &first, column);
        if (row.cut == COMMA && reader->comma == COMMA_UNKNOWN && !reader->commas_separate)
            weigh_commas(reader, &row, column);
        if (row.cell < row.cell_end)
            take_cell(reader, &row);
        else if (empty++ == 0)
            first_empty = text->line;
    }
    if (empty > 0 && reader->list.count > 0)
        notice("%s: empty cells are left out: %zu, the first in line %zu", text->path, empty,
               first_empty);
}
