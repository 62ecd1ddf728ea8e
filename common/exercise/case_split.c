#include "exercise/case_split.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"

static bool is_space(struct slice text, size_t at)
{
    return at < text.length && isspace((unsigned char)text.bytes[at]);
}

static bool is_digit(struct slice text, size_t at)
{
    return at < text.length && isdigit((unsigned char)text.bytes[at]);
}

static bool is_letter(struct slice text, size_t at)
{
    return at < text.length && (isalpha((unsigned char)text.bytes[at]) || !isascii(text.bytes[at]));
}

static bool has(struct slice text, bool (*is)(struct slice, size_t))
{
    for (size_t at = 0; at < text.length; at++)
        if (is(text, at))
            return true;
    return false;
}

static size_t skip(struct slice text, size_t at, bool (*is)(struct slice, size_t))
{
    while (is(text, at))
        at++;
    return at;
}

/* The next line that is not blank, without the spaces around it. Its length is 0 at the end. */
static struct slice take_line(struct slice text, size_t *at)
{
    size_t start = skip(text, *at, is_space);
    const char *feed = memchr(text.bytes + start, '\n', text.length - start);
    size_t end = *at = feed ? (size_t)(feed + 1 - text.bytes) : text.length;
    while (end > start && is_space(text, end - 1))
        end--;
    return (struct slice){text.bytes + start, end - start};
}

static int count_lines(struct slice text, size_t at)
{
    int count = 0;
    while (take_line(text, &at).length)
        count++;
    return count;
}

bool case_split_by_lines(struct slice output, int count, size_t ends[])
{
    size_t at = 0, first_words = 0;
    if (count < 2) /* one line may as well hold two answers */
        return false;
    for (int i = 0; i < count; i++) {
        size_t words = slice_count_tokens(take_line(output, &at));
        if (!words || (i && words != first_words))
            return false;
        first_words = words;
        ends[i] = at;
    }
    ends[count - 1] = output.length;
    return !take_line(output, &at).length;
}

size_t case_split_by_model(struct slice output, size_t start, bool by_lines, struct slice model)
{
    struct slice (*take)(struct slice *) = by_lines ? slice_take_line : slice_take_token;
    struct slice rest = {output.bytes + start, output.length - start};
    while (by_lines ? model.length > 0 : !slice_is_blank(model)) {
        take(&model);
        take(&rest);
    }
    struct slice after_line = rest;
    if (!by_lines && !slice_take_line(&after_line).length)
        rest = after_line;
    return output.length - rest.length;
}

/* Past a number, or past a letter that stands alone, as the name of a peg does. */
static size_t skip_value(struct slice line, size_t at)
{
    size_t digits = at + (at < line.length && line.bytes[at] == '-');
    if (is_digit(line, digits))
        return skip(line, digits, is_digit);
    return at + (is_letter(line, at) && !is_letter(line, at + 1) && !is_letter(line, at - 1));
}

static bool is_value(struct slice line, size_t at)
{
    return skip_value(line, at) > at;
}

/* Whether two lines are the same but for their values and their spacing. */
static bool have_same_form(struct slice one, struct slice other)
{
    size_t a = 0, b = 0;
    while (a < one.length && b < other.length) {
        bool values = is_value(one, a) && is_value(other, b);
        if (!values && one.bytes[a] != other.bytes[b])
            return false;
        a = skip(one, values ? skip_value(one, a) : a + 1, is_space);
        b = skip(other, values ? skip_value(other, b) : b + 1, is_space);
    }
    return a == one.length && b == other.length;
}

/* `marks` ends with NULL. */
static bool has_mark(struct slice line, const char *const *marks)
{
    while (*marks && !memmem(line.bytes, line.length, *marks, strlen(*marks)))
        marks++;
    return *marks != NULL;
}

/* Such as "Took 3 ms", which is not the same in any two runs. */
static bool tells_time(struct slice line)
{
    static const char *const marks[] = {" 0.", " ms", " ns", "seconds", "Time", "lapsed", NULL};
    return has_mark(line, marks);
}

static bool are_same_line(struct slice one, struct slice other)
{
    return slice_equal(one, other) ||
           (have_same_form(one, other) && tells_time(one) && tells_time(other));
}

/*
 * Moves both places past the lines that the texts share. A line such as "Solving 3 cases" differs,
 * and is passed over if the next one agrees again.
 */
static void skip_shared_lines(struct slice longer, struct slice shorter, size_t *in_longer,
                              size_t *in_shorter)
{
    bool differed = false;
    for (size_t a = 0, b = 0;;) {
        struct slice one = take_line(longer, &a), other = take_line(shorter, &b);
        if (!one.length || !other.length)
            return;
        if (are_same_line(one, other)) {
            *in_longer = a;
            *in_shorter = b;
            differed = false;
        } else if (differed || !has(one, is_letter) || !has(other, is_digit)) {
            return;
        } else {
            differed = true;
        }
    }
}

static bool is_in_value(struct slice line, size_t at)
{
    return is_digit(line, at) || is_letter(line, at);
}

static bool ends_with_words(struct slice line, struct slice end)
{
    size_t start = line.length - end.length;
    return line.length > end.length && !is_in_value(line, start - 1) &&
           memcmp(line.bytes + start, end.bytes, end.length) == 0;
}

/* For answers that share a line, which both texts have next. A cut never falls within a number. */
static void cut_line(struct slice longer, struct slice shorter, size_t at,
                     struct case_split_cut *cut)
{
    size_t next = cut->end;
    struct slice one = take_line(longer, &next), other = take_line(shorter, &at);
    size_t same = slice_shared_length(one, other);
    if (is_in_value(one, same) || is_in_value(other, same))
        while (same > 0 && is_in_value(one, same - 1))
            same--;
    if (same > 0)
        cut->end = (size_t)(one.bytes - longer.bytes) + same;
    struct slice rest = {other.bytes + same, other.length - same};
    cut->has_number = (same > 0 || ends_with_words(one, rest)) && has(rest, is_digit);
}

struct case_split_cut case_split_compare(struct slice longer, struct slice shorter)
{
    struct case_split_cut cut = {0};
    size_t at = 0;
    skip_shared_lines(longer, shorter, &cut.end, &at);
    int left = count_lines(shorter, at);
    if (left > 0 && left == count_lines(longer, cut.end))
        cut_line(longer, shorter, at, &cut);
    else
        cut.closing_lines = left;
    return cut;
}

static bool is_number(struct slice line)
{
    return is_digit(line, line.length - 1) && skip_value(line, 0) == line.length;
}

static int count_same_form(struct slice text, struct slice model)
{
    int count = 0;
    size_t at = 0;
    for (struct slice line; (line = take_line(text, &at)).length;)
        count += have_same_form(line, model);
    return count;
}

/* Whether a line is such as "Case 4:", with that number and no other value. */
static bool is_title(struct slice line, int number)
{
    static const char *const prompts[] = {"?", "nter", "nput", NULL};
    char digits[16];
    size_t at = 0, length = strlen(text_format(digits, sizeof digits, "%d", number));
    while (at < line.length && !is_value(line, at))
        at++;
    size_t end = skip_value(line, at);
    return end - at == length && memcmp(line.bytes + at, digits, length) == 0 &&
           !has((struct slice){line.bytes + end, line.length - end}, is_value) &&
           !has_mark(line, prompts);
}

static bool is_like_answer(struct slice line, struct slice answers)
{
    return is_number(line) ||
           (has(line, is_value) && !tells_time(line) && count_same_form(answers, line) > 0);
}

struct slice case_split_find_extra(struct slice output, struct case_split_cut cut, int count)
{
    enum { MOST_COMPARED = 8 }; /* since each is compared with every line before them */
    struct slice last = {output.bytes, 0}, line;
    size_t at = 0;
    for (int left = count_lines(output, 0); left > cut.closing_lines; left--)
        if (has(line = take_line(output, &at), is_value))
            last = line;
    struct slice answers = {output.bytes, at};
    if (cut.has_number || !last.length)
        return last;
    for (int i = 0; i < MOST_COMPARED && (line = take_line(output, &at)).length; i++)
        if (is_like_answer(line, answers))
            return line;
    bool begins_case = is_title(last, count + 1) && count_same_form(answers, last) == count + 1;
    return (struct slice){last.bytes, begins_case ? last.length : 0};
}
