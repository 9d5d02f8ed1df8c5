// Text as rows: the titles above the data, and one column of a table.
//
// Cells are cut at semicolons, else at tabs, else at commas, else at blanks. A cell in double
// quotes may hold any of those, and line ends. Cells outside the column may hold anything.
#include "reader.h"

#include <ctype.h>
#include <strings.h>

enum { TELLING_ROWS = 1000 }; // how many rows show what kind of table this is

typedef struct {
    const char *start, *end; // without its padding
} Cell;

typedef struct {
    const char *start, *end; // a separator or a line end stands at `end`
    size_t cells, filled;    // all so far, and those up to the last that is not empty
    Cell latest, chosen;
    uint32_t gaps; // a bit for each of the first cells that is empty
    bool has_quotes;
} Row;

// The quote that closes a cell which opens at `at`, or else `at` itself, as in: a 5" pipe.
static const char *closing_quote(const char *at, Row *row) {
    if (*at != '"' || (at > row->start && !is(BLANK | BRACKET | SEPARATOR, at[-1])))
        return at;
    const char *quote = strchr(at + 1, '"');
    while (quote && quote[1] == '"') // "" stands for a quote
        quote = strchr(quote + 2, '"');
    row->has_quotes = true;
    return quote && is(BLANK | BRACKET | SEPARATOR | LINE_END, quote[1]) ? quote : at;
}

static inline bool next_cell(Row *row, int cut) {
    while (!row->end || !is(LINE_END, *row->end)) {
        const char *at = row->end ? row->end + 1 : row->start, *first = at, *end = at;
        while (!is(cut | LINE_END, *end))
            end = closing_quote(end, row) + 1;
        row->end = end;
        while (first < end && is(PADDING, *first))
            first++;
        while (first < end && is(PADDING | SEPARATOR, end[-1]))
            end--;
        if (first < end || cut != BLANK || *at == '"') { // several blanks cut once
            row->latest = (Cell){first, end};
            row->gaps |= (uint32_t)(first == end && row->cells < 32) << row->cells % 32;
            row->cells++;
            row->filled = first < end ? row->cells : row->filled;
            return true;
        }
    }
    return false;
}

static inline Row cut_row(const char *at, int cut, size_t column) {
    Row row = {at};
    while (next_cell(&row, cut))
        if (row.cells == column)
            row.chosen = row.latest;
    return row;
}

static const char *after(const Row *row) {
    return row->end + (*row->end != 0) + (*row->end == '\r' && row->end[1] == '\n');
}

static void pass_row(Text *text, const Row *row) {
    if (!*row->end && text->file)
        text_fail(text, "a title or a table's row has more than %d characters", LOOK_AHEAD);
    text->at = after(row);
    for (const char *at = row->has_quotes ? row->start : row->end; at < text->at; at++)
        text->line += breaks_line(at);
}

// A missing value is no word, nor is a spreadsheet's #DIV/0!: "NA,5" is data, and "NA,EU" a title.
// A byte from 0xC0 on may start a letter, but three of them start signs, dashes and wide digits.
static bool starts_with_word(const char *at) {
    for (const char *end; (end = scan_missing(at = skip(PADDING | SEPARATOR, at)));)
        at = end;
    unsigned char c = *at;
    if (c == '#')
        return strspn(at + strspn(at, "#/0ABCDEFGHIJKLMNOPQRSTUVWXYZ"), "!?") == 0;
    return (isalpha(c) || c == '_' || (c >= 0xC0 && !strchr("\xC2\xE2\xEF", c))) &&
           !scan_plain(at, &(Numeral){0});
}

// Most of the first rows that have a digit decide, so that a stray semicolon in a name does not.
static void survey(Reader *reader) {
    const int cuts[] = {BLANK, COMMA, TAB, SEMICOLON}; // the last that is common wins
    size_t rows = 0, words = 0, widest = 99, having[COUNT(cuts)] = {0};
    for (const char *at = reader->text.at; *at && rows < TELLING_ROWS;) {
        Row row = cut_row(at, LINE_END, 0);
        bool has_digit = at + strcspn(at, "0123456789\r\n") < row.end;
        rows += has_digit;
        words += has_digit && starts_with_word(at);
        for (size_t i = 0; has_digit && i < COUNT(cuts); i++) {
            size_t cells = cut_row(at, cuts[i], 0).cells;
            having[i] += cells > 1;
            widest = MAX(widest, cells);
        }
        at = after(&row);
    }
    reader->has_labels = reader->format.column && 2 * words > rows;
    bool commas_separate = reader->format.comma >= COMMA_SEPARATOR || reader->quotes_cells;
    for (size_t i = 0; i < COUNT(cuts); i++)
        if (i == 0 || (2 * having[i] >= MAX(rows, 1) && (cuts[i] != COMMA || commas_separate)))
            reader->cut = cuts[i];
    // A number far past the last column, such as 2024, is a heading's text.
    const char *name = reader->format.column;
    if (name && !*skip(DIGIT, name) && strtoull(name, NULL, 10) <= widest)
        reader->column = strtoul(name, NULL, 10);
}

// The column that has the name of --column in this row, or 0. NumPy writes # before its heading.
static size_t find_heading(const Reader *reader) {
    const char *name = reader->format.column;
    size_t column = 0;
    for (Row row = {reader->text.at + (*reader->text.at == '#')}; next_cell(&row, reader->cut);) {
        size_t length = row.latest.end - row.latest.start;
        if (length != strlen(name) || strncasecmp(row.latest.start, name, length) != 0)
            continue;
        if (column)
            text_fail(&reader->text, "two columns are headed '%s'; give --column a number", name);
        column = row.cells;
    }
    return column;
}

// Whether the row has an empty corner cell and the next has none, as pandas and R write a heading.
static bool has_corner(const Row *row, int cut) {
    return cut != BLANK && is(cut, *skip(QUOTE | SPACE, row->start)) &&
           !is(cut | LINE_END, *skip(QUOTE | SPACE, after(row)));
}

static bool is_year(Cell cell) {
    return cell.end - cell.start == 4 && skip(DIGIT, cell.start) == cell.end &&
           (strncmp(cell.start, "19", 2) == 0 || strncmp(cell.start, "20", 2) == 0);
}

static bool is_data(const Reader *reader, const Row *row, bool below_heading) {
    Cell cell = row->chosen;
    if (!row->filled || (reader->column && !below_heading && has_corner(row, reader->cut)))
        return false;
    if (!starts_with_word(row->start))
        return true;
    if (!cell.start || *row->start == '#')
        return false;
    if (cell.start == cell.end || starts_with_word(cell.start)) // a title, or a label's bad value
        return reader->has_labels && below_heading && row->filled == reader->heading;
    // A word and then a number: "Ana,171" is data, and "id,2024" above rows of numbers a heading.
    bool is_heading =
        is_year(cell) && !is_year(cut_row(after(row), reader->cut, reader->column).chosen);
    if (!below_heading && is_heading == reader->has_labels)
        text_fail(&reader->text, "may be a heading or data. If it is a heading, remove it or give "
                                 "its text to --column; if it is data, put a heading above it");
    return below_heading || !is_heading;
}

bool skip_titles(Reader *reader) {
    Text *text = &reader->text;
    survey(reader);
    Row row = {0};
    for (bool below_heading = false; text_ahead(text, 0); pass_row(text, &row)) {
        size_t found = reader->format.column && !reader->column ? find_heading(reader) : 0;
        row = cut_row(text->at + (found && *text->at == '#'), reader->cut, reader->column);
        if (!found && is_data(reader, &row, below_heading))
            break;
        reader->column += found;
        reader->title_line = row.filled ? text->line : reader->title_line;
        bool is_heading = row.filled >= MAX(reader->column, 1) && *row.start != '#';
        reader->heading = is_heading ? row.filled : reader->heading;
        below_heading = row.filled && (is_heading || below_heading);
    }
    return *text->at && reader->heading > 1 && row.cells == reader->heading;
}

// A heading with commas proves that they separate. So does a word that is no number with a comma
// in it, and a row that would otherwise be too short for the column.
static void note_commas(Reader *reader, const Row *row) {
    Row words = {row->start};
    while (next_cell(&words, BLANK))
        if (memchr(words.latest.start, ',', words.latest.end - words.latest.start))
            note_word(&reader->commas, is_ambiguous(words.latest.start), reader->text.line);
    if (reader->heading > 1 || words.cells < reader->column)
        note_word(&reader->commas, false, 0);
}

// Spreadsheets put the name of a total in the first cell, and ImageJ in one that is else empty.
static void refuse_summary(const Reader *reader, const char *at, uint32_t places) {
    static const char *const names[] = {"total", "total:", "subtotal", "grand total",
                                        "sum",   "mean",   "average",  "median",
                                        "sd",    "std",    NULL};
    for (Row row = {at}; places && next_cell(&row, reader->cut); places >>= 1)
        if (places & 1 && scan_name(row.latest.start, names) >= row.latest.end)
            text_fail(&reader->text, "is a row of totals or means; remove it, or rename it");
}

// A stray or missing separator would move the column, so each row must be as long as the heading,
// or without one as the first row. A heading that is cut at blanks may have more words.
static void check_row(const Reader *reader, const Row *row, const Row *first) {
    const Text *text = &reader->text;
    bool has_word = starts_with_word(row->start);
    refuse_summary(reader, row->start, has_word | first->gaps);
    if (has_word && !reader->has_labels && reader->column > 1 && reader->list.count)
        text_fail(text, "starts with a word, unlike the rows above; remove it if it is no data");
    const char *inner = skip(BLANK | BRACKET, row->start);
    if (is(BRACKET, *row->start) && inner < row->end &&
        memchr(inner, *row->start, row->end - inner))
        text_fail(text, "holds several lists in brackets; --column needs a line for each row");
    if (!row->chosen.start)
        text_fail(text, "has no column %zu, only %zu", reader->column, row->cells);
    bool by_heading = reader->heading && (reader->cut != BLANK || row->filled > reader->heading ||
                                          *skip(DIGIT, reader->format.column));
    size_t most = by_heading ? reader->heading : first->cells;
    if (row->filled > most || row->cells < (by_heading ? reader->heading : first->filled))
        text_fail(text,
                  "has %zu cells and the %s has %zu, so the column may be the wrong one. Give "
                  "them one length, and put quotes round a cell that holds a separator",
                  row->cells, by_heading ? "heading" : "first row", most);
}

static void take_cell(Reader *reader, const Row *row) {
    const char *at = row->chosen.start;
    bool quoted = at > row->start && at[-1] == '"';
    const char *end = quoted ? NULL : take_short_integer(reader, at, reader->cut | LINE_END);
    end = end ? end : take_number(reader, at, quoted || reader->cut != COMMA);
    if (end != row->chosen.end)
        refuse_word(reader, at, row->chosen.end);
    for (Row cells = {row->start}; reader->points.line && next_cell(&cells, reader->cut);)
        reader->has_decimal_commas |=
            memchr(cells.latest.start, ',', cells.latest.end - cells.latest.start) != NULL &&
            is_ambiguous(cells.latest.start);
}

void read_column(Reader *reader) {
    Text *text = &reader->text;
    skip_titles(reader);
    if (!reader->column)
        fail("%s: no column is headed '%s'; give a heading's text, a number from 1, or all",
             text->path, reader->format.column);
    reader->has_decimal_commas = reader->cut == SEMICOLON; // which is why it has those
    for (Row row, first = {0}; text_ahead(text, reader->list.count); pass_row(text, &row)) {
        row = cut_row(text->at, reader->cut, reader->column);
        if (!row.filled)
            continue;
        if (!first.filled)
            first = row;
        check_row(reader, &row, &first);
        if (reader->cut == COMMA && reader->format.comma == COMMA_UNKNOWN &&
            !reader->commas.settled)
            note_commas(reader, &row);
        if (row.chosen.start < row.chosen.end)
            take_cell(reader, &row);
        else
            leave_out(reader);
    }
}
