// Text as rows: the titles above the data, and one column of a table.
//
// Cells are cut at semicolons, else at tabs, else at commas, else at blanks. A cell in double
// quotes may hold any of those, and line ends. Cells outside the column may hold anything.
#include "reader.h"

#include <ctype.h>

enum { TELLING_ROWS = 1000 }; // how many rows show what kind of table this is

typedef struct {
    const char *start, *end, *next; // a line end stands at `end`
    const char *cell, *cell_end;    // the wanted one without its padding, or NULL if there is none
    size_t cells, filled;           // all, and those up to the last that is not empty
    int cut;                        // the kinds of character that it is cut at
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
    bool may_separate = reader->format.comma >= COMMA_SEPARATOR || reader->quotes_cells;
    int cut = seen & SEMICOLON               ? SEMICOLON
              : seen & TAB                   ? TAB
              : seen & COMMA && may_separate ? COMMA
                                             : BLANK;
    return reader->format.comma == COMMA_SEPARATOR && cut != BLANK ? cut | COMMA : cut;
}

// Cuts the row at `at` as `cut` says. If that is BLANK, the row itself may show a better way.
static void cut_row(const Reader *reader, const char *at, int cut, Row *row) {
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
            if (++row->cells == reader->format.column) {
                row->cell = first;
                row->cell_end = end;
            }
            row->filled = first < end ? row->cells : row->filled;
        }
        at = row->end + 1;
    } while (!is(LINE_END, *row->end));
    row->has_quotes = seen & QUOTE;
    row->next = row->end + (*row->end != 0) + (*row->end == '\r' && row->end[1] == '\n');
}

// A byte from 0xC0 on may start a letter, but three of them start signs, dashes and wide digits.
static bool starts_with_word(const char *at) {
    unsigned char c = *(at = skip(PADDING | SEPARATOR, at));
    bool letter = isalpha(c) || c == '#' || c == '_' || (c >= 0xC0 && !strchr("\xC2\xE2\xEF", c));
    return letter && !scan_plain(at, &(Numeral){0});
}

// A missing value is no word here: "NA,5" is data, and "NA,EU" a heading.
static bool is_title(const char *at) {
    for (const char *end; (end = scan_missing(skip(PADDING | SEPARATOR, at)));)
        at = end;
    return starts_with_word(at);
}

static bool has_number(const Reader *reader, const Row *row) {
    Numeral numeral;
    return row->cell && row->cell < row->cell_end &&
           (scan_plain(row->cell, &numeral) == row->cell_end || is_ambiguous(row->cell) ||
            scan_marked(row->cell, reader->format.comma, &numeral) == row->cell_end);
}

static void pass_row(Text *text, const Row *row) {
    if (!*row->end && text->file)
        text_fail(text, "a title or a table's row has more than %d characters", LOOK_AHEAD);
    for (const char *at = row->has_quotes ? row->start : row->end; at < row->next; at++)
        text->line += breaks_line(at);
    text->at = row->next;
}

// Whether the row has an empty corner cell and the next has none, as pandas and R write a heading.
static bool has_corner(const Row *row) {
    return row->cut != BLANK && is(row->cut, *skip(QUOTE | SPACE, row->start)) &&
           !is(row->cut | LINE_END, *skip(QUOTE | SPACE, row->next));
}

// Where rows have labels, as in "Ana,171", a first word cannot mark a title. The data then starts
// at the first value in the column, or at the row below its heading, whatever that holds.
void skip_titles(Reader *reader, int cut, bool labelled) {
    Row row;
    size_t heading = 0; // the cells of the last heading, unless an empty row came after it
    for (Text *text = &reader->text; text_ahead(text, 0); pass_row(text, &row)) {
        cut_row(reader, text->at, cut, &row);
        if (!row.filled) {
            heading = 0;
            continue;
        }
        bool is_comment = *row.start == '#';
        bool is_below = heading && row.cell && !is_comment &&
                        (row.filled == heading || !starts_with_word(row.cell));
        bool is_data = labelled ? has_number(reader, &row) || is_below : !is_title(row.start);
        if (is_data && !(reader->format.column && !heading && has_corner(&row)))
            return;
        reader->title_line = text->line;
        if (row.cell && row.cell < row.cell_end && !is_comment)
            heading = row.filled;
    }
}

// Most of the first rows decide the cut, so that a stray semicolon in a name does not, and whether
// the rows have labels.
static int survey(const Reader *reader, bool *labelled) {
    int votes[(SEPARATOR | BLANK) + 1] = {0}, cut = BLANK, lead = 0, rows = 0;
    Row row;
    for (const char *at = reader->text.at; *at && rows++ < TELLING_ROWS; at = row.next) {
        cut_row(reader, at, BLANK, &row);
        if (row.filled && ++votes[row.cut] >= votes[cut])
            cut = row.cut;
        if (has_number(reader, &row))
            lead += starts_with_word(at) ? 1 : -1;
    }
    *labelled = lead > 0;
    return cut;
}

// A row cut at commas proves that they separate if one of its words is no number with a comma in
// it, or if it would otherwise be too short for the column.
static void note_commas(Reader *reader, const Row *row) {
    size_t words = 0;
    for (const char *at = row->start; (at = skip(PADDING, at)) < row->end; words++) {
        const char *word = at++;
        while (at < row->end && !is(BLANK, *at))
            at++;
        if (memchr(word, ',', at - word))
            note_word(&reader->commas, is_ambiguous(word), reader->text.line);
    }
    if (words < reader->format.column)
        note_word(&reader->commas, false, 0);
}

// Rows of unlike length are refused, since a stray or missing separator moves the column.
static void check_row(const Reader *reader, const Row *row, const Row *first, bool labelled) {
    static const char *const totals[] = {"total", "total:", "subtotal", "grand total", "sum", NULL};
    const Text *text = &reader->text;
    size_t column = reader->format.column;
    const char *inner = skip(BLANK | BRACKET, row->start);
    bool has_word = starts_with_word(row->start);
    const char *label = has_word ? scan_name(skip(PADDING, inner), totals) : NULL;
    if (column > 1 && !labelled && has_word && is_title(row->start))
        text_fail(text, "starts with a word, unlike the rows above; remove it if it is no data");
    if (label && (row->cut == BLANK || is(row->cut, *skip(QUOTE | SPACE, label))))
        text_fail(text, "is a row of totals; remove it, or rename it if it is data");
    if (is(BRACKET, *row->start) && inner < row->end &&
        memchr(inner, *row->start, row->end - inner))
        text_fail(text, "holds several lists in brackets; --column needs a line for each row");
    if (!row->cell)
        text_fail(text, "has no column %zu, only %zu", column, row->cells);
    if ((column > 1 || reader->spaces.line) && row->cells != first->cells &&
        row->filled != first->filled)
        text_fail(text, "has %zu cells and the first row of data has %zu, so %s", row->cells,
                  first->cells,
                  reader->spaces.line
                      ? "a space may mark thousands; remove such spaces"
                      : "the column may be the wrong one; give the rows one length");
}

static void take_cell(Reader *reader, const Row *row) {
    bool quoted = row->cell > row->start && row->cell[-1] == '"';
    const char *end = quoted ? NULL : take_short_integer(reader, row->cell, row->cut | LINE_END);
    end = end ? end : take_number(reader, row->cell, quoted || !(row->cut & COMMA));
    if (end != row->cell_end)
        refuse_word(reader, row->cell, row->cell_end);
}

void read_column(Reader *reader) {
    Text *text = &reader->text;
    bool labelled;
    int cut = survey(reader, &labelled);
    skip_titles(reader, cut, labelled);
    if (labelled && !reader->title_line)
        notice("%s: line %zu is taken as data, not as a title, since most rows start with a word",
               text->path, text->line);

    for (Row row, first = {0}; text_ahead(text, reader->list.count); pass_row(text, &row)) {
        cut_row(reader, text->at, cut, &row);
        if (!row.filled)
            continue;
        if (!first.filled)
            first = row;
        if (row.cut == BLANK && row.cell && !reader->spaces.settled)
            note_space(reader, row.cell, row.cell_end);
        check_row(reader, &row, &first, labelled);
        if (row.cut == COMMA && reader->format.comma == COMMA_UNKNOWN && !reader->commas.settled)
            note_commas(reader, &row);
        if (row.cell < row.cell_end)
            take_cell(reader, &row);
        else
            leave_out(reader);
    }
}
