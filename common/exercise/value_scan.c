#include "exercise/value_scan.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"

#define DIGITS "0123456789"

enum { GROUP_DIGITS = 3, LARGEST_EXPONENT = 400, SHORTEST_LIST = 3, MOST_SHAPES = 64 };

static const char *const group_marks[] = {",", ".", "_", "'", "\u00A0", "\u202F"};
static const char *const operators[] = {"^", "**", "*", "+", "<<"};
static const char *const words_before_aside[] = {"case", "test", "scenario", "time", "elapsed"};
static const char *const words_after_aside[] = {
    "s",       "ms",    "us",   "ns",    "sec",          "secs",         "second",     "seconds",
    "minutes", "hours", "days", "years", "milliseconds", "microseconds", "nanoseconds"};

/* Where a scan stands in one line, which ends with a NUL. */
struct cursor {
    struct value_scan *scan;
    const struct value_scan_options *options;
    uint64_t line;
    const char *start, *at;
    const char *last_equals; /* of the line, or NULL */
    struct slice word;       /* the last one, unless a value came after it */
    struct value *number;    /* the last value, if it is a number and no word came after it */
    const char *operand_end; /* of the last number or single letter, or NULL */
    bool in_formula;         /* that operand is part of one */
    size_t numbers;
};

static bool is_one_of(struct slice word, const char *const *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (strlen(words[i]) == word.length && strncasecmp(words[i], word.bytes, word.length) == 0)
            return true;
    return false;
}

static bool is_letter(char byte)
{
    return isalpha((unsigned char)byte);
}

static struct value *add_value(struct cursor *cursor, const char *text, size_t length, bool is_peg)
{
    struct value_scan *scan = cursor->scan;
    if (scan->count == MOST_VALUES) {
        for (size_t i = 0; i < MOST_VALUES / 2; i++)
            free(scan->values[i].text);
        scan->count = MOST_VALUES / 2;
        memcpy(scan->values, scan->values + scan->count, scan->count * sizeof *scan->values);
    }
    cursor->number = NULL;
    cursor->word.length = 0;
    scan->values[scan->count] =
        (struct value){.text = memory_string(text, length), .line = cursor->line, .is_peg = is_peg};
    return &scan->values[scan->count++];
}

static size_t take_digits(const char **at, struct buffer *digits)
{
    size_t length = strspn(*at, DIGITS);
    buffer_append(digits, *at, length);
    *at += length;
    return length;
}

/* 7.000 is seven, but 1.023 is how much of the world writes 1023. */
static bool starts_group(const char *at, const char *mark, bool is_first)
{
    if (!text_skip_prefix(&at, mark) || strspn(at, DIGITS) != GROUP_DIGITS)
        return false;
    bool is_fraction = text_starts_with(at, "000") || tolower(at[GROUP_DIGITS] & 0xFF) == 'e';
    return !is_first || mark[0] != '.' || !is_fraction || at[GROUP_DIGITS] == '.';
}

static void take_whole_part(const char **at, struct buffer *digits)
{
    if (take_digits(at, digits) > GROUP_DIGITS || digits->data[0] == '0')
        return;
    for (size_t i = 0; i < LENGTH_OF(group_marks) && digits->length <= GROUP_DIGITS; i++) {
        while (starts_group(*at, group_marks[i], digits->length <= GROUP_DIGITS)) {
            *at += strlen(group_marks[i]);
            take_digits(at, digits);
        }
    }
}

static long take_exponent(const char **at)
{
    if (**at != 'e' && **at != 'E')
        return 0;
    const char *digits = *at + 1 + ((*at)[1] == '+' || (*at)[1] == '-');
    if (!isdigit((unsigned char)*digits))
        return 0;
    long exponent = strtol(*at + 1, NULL, 10);
    if (exponent < -LARGEST_EXPONENT || exponent > LARGEST_EXPONENT)
        return 0;
    *at = digits + strspn(digits, DIGITS);
    return exponent;
}

/* `point` is how many of the digits come before the decimal point. */
static void spell(struct buffer *digits, long point, bool negative, struct buffer *out)
{
    const char *at = buffer_string(digits);
    long zeros = (long)strspn(at, "0"), length = (long)digits->length;
    while (length > zeros && at[length - 1] == '0')
        length--;
    buffer_append_string(out, negative && length > zeros ? "-" : "");
    if (point <= zeros || length == zeros)
        buffer_append_string(out, "0");
    for (long i = point < zeros ? point : zeros; length > zeros && (i < length || i < point); i++) {
        buffer_append_string(out, i == point ? "." : "");
        buffer_append(out, i >= 0 && i < length ? &at[i] : "0", 1);
    }
}

/* A dash that follows a word, a number or a colon is no sign: 3-7, disk-2, moves:-7. */
static bool has_sign(const struct cursor *cursor)
{
    const char *at = cursor->at;
    if (at == cursor->start || at[-1] != '-')
        return false;
    return at - 1 == cursor->start || !(isalnum((unsigned char)at[-2]) || strchr("-:)", at[-2]));
}

/* Whether only an operator stands between the last operand and the one that starts here. */
static bool continues_formula(const struct cursor *cursor)
{
    if (!cursor->operand_end)
        return false;
    const char *at = cursor->operand_end + strspn(cursor->operand_end, " )");
    struct slice sign = {at, strspn(at, "^*+<-/")};
    if (sign.length == 0 || at + sign.length + strspn(at + sign.length, " (") != cursor->at)
        return false;
    bool is_working = cursor->in_formula || (cursor->last_equals && cursor->last_equals > at);
    return is_one_of(sign, operators, LENGTH_OF(operators)) ||
           (is_working && sign.length == 1 && strchr("-/", *at));
}

static void begin_operand(struct cursor *cursor)
{
    cursor->in_formula = continues_formula(cursor);
    if (cursor->in_formula && cursor->number)
        cursor->number->is_aside = true;
}

static void take_number(struct cursor *cursor)
{
    SCOPED(buffer) digits = {0};
    SCOPED(buffer) text = {0};
    bool negative = has_sign(cursor);
    bool is_named = is_one_of(cursor->word, words_before_aside, LENGTH_OF(words_before_aside));
    begin_operand(cursor);
    take_whole_part(&cursor->at, &digits);
    long point = (long)digits.length;
    if (cursor->at[0] == '.' && isdigit((unsigned char)cursor->at[1])) {
        cursor->at++;
        take_digits(&cursor->at, &digits);
    }
    spell(&digits, point + take_exponent(&cursor->at), negative, &text);
    struct value *number = add_value(cursor, text.data, text.length, false);
    number->is_aside = cursor->in_formula || is_named || strchr(number->text, '.');
    cursor->number = number;
    cursor->operand_end = cursor->at;
    cursor->numbers++;
}

static bool take_label(struct cursor *cursor)
{
    for (int peg = 0; cursor->options->labels && peg < cursor->options->pegs; peg++) {
        const char *name = labels_name(cursor->options->labels, peg);
        size_t length = strlen(name);
        if (!name[strspn(name, DIGITS)] || strncasecmp(cursor->at, name, length) != 0 ||
            (isalnum((unsigned char)name[length - 1]) && isalnum(cursor->at[length] & 0xFF)))
            continue;
        add_value(cursor, name, length, true);
        cursor->at += length;
        cursor->operand_end = NULL;
        return true;
    }
    return false;
}

static bool is_run_of_labels(struct slice word, const struct value_scan_options *options)
{
    size_t known = 0;
    for (size_t i = 0; options->labels && i < word.length && known == i; i++)
        for (int peg = 0; peg < options->pegs; peg++)
            known += strcmp(labels_name(options->labels, peg), (char[]){word.bytes[i], '\0'}) == 0;
    return known == word.length;
}

static void take_word(struct cursor *cursor)
{
    struct slice word = {cursor->at, 0};
    while (is_letter(word.bytes[word.length]))
        word.length++;
    if (word.length == 1)
        begin_operand(cursor);
    if (cursor->number && is_one_of(word, words_after_aside, LENGTH_OF(words_after_aside)))
        cursor->number->is_aside = true;
    cursor->at += word.length;
    cursor->operand_end = word.length == 1 ? cursor->at : NULL;
    cursor->number = NULL;
    cursor->word = word;
    size_t each = cursor->options->has_position ? word.length : 1;
    if (is_run_of_labels(word, cursor->options))
        for (size_t i = 0; i < word.length; i += each)
            add_value(cursor, word.bytes + i, each, true);
}

static void skip_colour(struct cursor *cursor)
{
    cursor->at += strspn(cursor->at, DIGITS ";");
    cursor->at += is_letter(*cursor->at);
}

/* Returns the line's shape: its first word, and how many numbers it has. 0 if it has no value. */
static uint64_t scan_line(struct value_scan *scan, struct slice line, uint64_t number,
                          const struct value_scan_options *options)
{
    char *text = memory_string(line.length ? line.bytes : "", line.length);
    for (size_t i = 0; i < line.length; i++)
        if (!text[i])
            text[i] = ' ';
    struct cursor cursor = {scan, options, number, text, text, .last_equals = strrchr(text, '=')};
    uint64_t shape = 0;
    while (*cursor.at) {
        if (take_label(&cursor))
            continue;
        if (text_skip_prefix(&cursor.at, "\033["))
            skip_colour(&cursor);
        else if (isdigit((unsigned char)*cursor.at))
            take_number(&cursor);
        else if (is_letter(*cursor.at))
            take_word(&cursor);
        else
            cursor.at++;
        if (!shape && cursor.word.length > 1)
            shape = text_digest(TEXT_DIGEST_START, cursor.word.bytes, cursor.word.length);
    }
    free(text);
    bool has_value = scan->count > 0 && scan->values[scan->count - 1].line == number;
    return has_value ? (shape + cursor.numbers) * 2 + 1 : 0;
}

/* The lines from the first to the last of a text's lists, such as its moves. */
struct lists {
    uint64_t first, last; /* 0 if there is none */
    size_t count;
    struct {
        uint64_t shape, first_line, lines;
    } shapes[MOST_SHAPES];
};

static void note_shape(struct lists *lists, uint64_t shape, uint64_t line)
{
    size_t i = 0;
    while (i < lists->count && lists->shapes[i].shape != shape)
        i++;
    if (i == MOST_SHAPES)
        return;
    if (i == lists->count) {
        lists->shapes[lists->count++].shape = shape;
        lists->shapes[i].first_line = line;
    }
    if (++lists->shapes[i].lines < SHORTEST_LIST)
        return;
    if (!lists->first || lists->shapes[i].first_line < lists->first)
        lists->first = lists->shapes[i].first_line;
    lists->last = line;
}

/* Scans lines `first` to `last` in place of what the scan had. */
static struct lists scan_lines(struct value_scan *scan, struct slice text, uint64_t first,
                               uint64_t last, const struct value_scan_options *options)
{
    struct lists lists = {0};
    value_scan_deinit(scan);
    for (uint64_t number = 1; text.length > 0 && number <= last; number++) {
        struct slice line = slice_take_line(&text);
        uint64_t shape = number >= first ? scan_line(scan, line, number, options) : 0;
        if (shape)
            note_shape(&lists, shape, number);
    }
    return lists;
}

static size_t count_plain(const struct value_scan *scan)
{
    size_t count = 0;
    for (size_t i = 0; i < scan->count; i++)
        count += !scan->values[i].is_aside;
    return count;
}

static void drop_asides(struct value_scan *scan)
{
    size_t kept = 0;
    for (size_t i = 0; i < scan->count; i++)
        if (scan->values[i].is_aside)
            free(scan->values[i].text);
        else
            scan->values[kept++] = scan->values[i];
    scan->count = kept;
}

void value_scan_init(struct value_scan *scan, struct slice text,
                     const struct value_scan_options *options)
{
    scan->count = 0;
    struct lists lists = scan_lines(scan, text, 1, UINT64_MAX, options);
    size_t wanted = options->wanted;
    if (wanted == 1 && lists.first) {
        scan_lines(scan, text, lists.last + 1, UINT64_MAX, options);
        if (!count_plain(scan))
            scan_lines(scan, text, 1, lists.first - 1, options);
        if (!count_plain(scan))
            scan_lines(scan, text, 1, UINT64_MAX, options);
    }
    if (wanted && count_plain(scan) >= wanted)
        drop_asides(scan);
}

void value_scan_deinit(struct value_scan *scan)
{
    while (scan->count > 0)
        free(scan->values[--scan->count].text);
}
