// Reads a list of numbers, from raw binary or from text.
//
// Text is cut into words at white space, semicolons, braces, brackets and quotes. A comma is
// harder, since "1,234" may be one number or two. Unless --comma says, a word like that is refused,
// except where another, such as "1,2,3", shows that this file's commas separate.
#include "kth.h"
#include "raw.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

List read_raw(const char *path, Type type) {
    size_t bytes, size = type_size(type);
    void *values = read_all(path, INT32_MAX * size, &bytes);
    if (bytes == 0)
        fail("%s: holds no numbers", path);
    if (bytes % size)
        fail("%s: its %zu bytes are no whole number of %zu-byte values; check --raw", path, bytes,
             size);
    return (List){type, bytes / size, values};
}

// Round brackets are not among these, since (5) means -5 in accounts.
static const char word_ends[] = " \t\r\n\v\f;{}[]\"'", digits[] = "0123456789";
enum { MAX_WORD = 512 };

typedef struct {
    const char *path;
    Comma comma;
    List list;
    size_t line;
    size_t title_line;              // the line that was skipped, or 0
    size_t on_line, lines_of_many;  // numbers on this line, and lines with more than one
    size_t doubtful_line;           // the first with a comma that may be part of a number, or 0
    bool commas_separate, fraction; // what has been seen
} Parser;

// Whether a word is one number with `mark` between its thousands and `point` before any fraction.
static bool is_grouped(const char *word, size_t length, char mark, char point) {
    const char *at = word + (*word == '-' || *word == '+');
    size_t first = strspn(at, digits);
    at += first;
    if (first > 3 && *at == mark)
        return false;
    while (*at == mark && strspn(at + 1, digits) == 3)
        at += 4;
    if (*at == point)
        at += 1 + strspn(at + 1, digits);
    if (*at == 'e' || *at == 'E') {
        at += 1 + (at[1] == '-' || at[1] == '+');
        at += strspn(at, digits);
    }
    return first > 0 && at >= word + length;
}

static void append(Parser *p, const void *value) {
    if (p->list.count == INT32_MAX)
        fail("%s: holds more than the limit of %d numbers", p->path, INT32_MAX);
    memcpy((char *)p->list.values + 8 * p->list.count++, value, 8);
    p->lines_of_many += ++p->on_line == 2;
}

// Adds a number to the list, or returns false if the text is none.
static bool take_number(Parser *p, const char *text) {
    char *end;
    errno = 0;
    long long whole = strtoll(text, &end, 10);
    bool is_whole = end > text && !*end;
    if (is_whole && errno)
        fail("%s: line %zu: %s does not fit in 64 bits", p->path, p->line, text);
    if (is_whole && p->list.type == I64) {
        append(p, &whole);
        return true;
    }
    errno = 0;
    double value = strtod(text, &end);
    if (end == text || *end || strpbrk(text, "xX"))
        return false;
    if (errno && (isinf(value) || value == 0))
        fail("%s: line %zu: %s is out of a double's range", p->path, p->line, text);
    if (is_whole && (value >= 0x1p63 || (long long)value != whole))
        fail("%s: line %zu: %s would be rounded, since fractions make this a list of doubles",
             p->path, p->line, text);
    p->fraction = true;
    append(p, &value);
    return true;
}

// Takes the numbers of a word that neither starts nor ends with a comma.
static bool take_word(Parser *p, const char *word, size_t length) {
    bool joined = false; // its commas are part of one number
    if (memchr(word, ',', length)) {
        bool decimal = is_grouped(word, length, '.', ',');
        bool thousands = is_grouped(word, length, ',', '.');
        joined = p->comma == COMMA_DECIMAL ? decimal : p->comma == COMMA_THOUSANDS && thousands;
        if (!joined && p->comma < COMMA_SEPARATOR)
            return false;
        p->commas_separate |= !decimal && !thousands && !isalpha((unsigned char)*word);
        if ((decimal || thousands) && !p->doubtful_line)
            p->doubtful_line = p->line;
    } else if (p->comma == COMMA_DECIMAL && memchr(word, '.', length)) {
        joined = is_grouped(word, length, '.', ',');
        if (!joined)
            return false;
    }

    char text[MAX_WORD + 1], mark = p->comma == COMMA_DECIMAL ? '.' : ',';
    for (size_t i = 0, used = 0; i <= length; i++) {
        if (i == length || (word[i] == ',' && !joined)) {
            text[used] = 0;
            if (used > 0 && !take_number(p, text))
                return false;
            used = 0;
        } else if (used == MAX_WORD) {
            return false;
        } else if (!joined || word[i] != mark) {
            text[used++] = (char)(word[i] == ',' ? '.' : word[i]);
        }
    }
    return true;
}

static void parse(Parser *p, const char *text) {
    while (*text && !(p->fraction && p->list.type == I64)) {
        if (*text == '\n' || (*text == '\r' && text[1] != '\n')) {
            p->line++;
            p->on_line = 0;
        }
        size_t length = *text == ',' ? 0 : strcspn(text, word_ends);
        while (length > 0 && text[length - 1] == ',')
            length--;
        if (length > 0 && !take_word(p, text, length)) {
            // A byte above 127 may start a word in another script, or a typeset minus or digit.
            unsigned char first = *text;
            if (p->list.count > 0 || !(isalpha(first) || first == '#' ||
                                       (first > 127 && first != 0xE2 && first != 0xEF)))
                fail("%s: line %zu: '%.*s' is not a number%s", p->path, p->line,
                     (int)MIN(length, 40), text,
                     p->comma < COMMA_SEPARATOR ? " with this --comma" : "");
            p->title_line = p->line;
            length = strcspn(text, "\r\n");
        }
        text += MAX(length, 1);
    }
}

List read_text(const char *path, Comma comma) {
    size_t bytes;
    char *text = read_all(path, PTRDIFF_MAX, &bytes);
    if (memchr(text, 0, bytes))
        fail("%s: is not plain text; use --raw for binary numbers, or save UTF-16 as UTF-8", path);
    const char *start = text + (strncmp(text, "\xEF\xBB\xBF", 3) ? 0 : 3);
    void *values = allocate(MIN(bytes / 2 + 1, INT32_MAX), 8); // only what is filled takes memory

    Parser p = {path, comma, {I64, 0, values}, .line = 1};
    parse(&p, start);
    if (p.fraction) { // not all are integers: start again
        p = (Parser){path, comma, {F64, 0, values}, .line = 1};
        parse(&p, start);
    }
    free(text);

    if (p.list.count == 0)
        fail("%s: holds no numbers", path);
    if (comma == COMMA_UNKNOWN && p.doubtful_line && !p.commas_separate)
        fail("%s: line %zu: a comma may be part of a number or stand between two; say which with "
             "--comma decimal|thousands|separator",
             path, p.doubtful_line);
    if (p.title_line)
        notice("%s: the text down to line %zu is taken as a title, and skipped", path,
               p.title_line);
    if (p.lines_of_many > 1)
        notice("%s: has several rows of several numbers; they are taken as one list", path);
    return p.list;
}
