#include "answers/json_lines.h"

#include <ctype.h>
#include <errno.h>
#include <unistd.h>

#include "base/text.h"
#include "text/decoder.h"

enum { MAX_BYTES = JSON_LINES_MAX_MIB << 20, READ_SIZE = 64 << 10, MOST_HUGE_INTEGERS = 16 };

#define BLANKS " \t\r"

void json_lines_deinit(struct json_lines *lines)
{
    buffer_deinit(&lines->line);
}

static void insert_quote(struct buffer *line, size_t place)
{
    buffer_reserve(line, 1);
    memmove(line->data + place + 1, line->data + place, line->length++ - place);
    line->data[place] = '"';
}

/* Jansson refuses an integer past 2^63, such as a seed or a hash. As a string it loses no digit. */
static bool quote_huge_integer(struct buffer *line, const json_error_t *failure)
{
    if (json_error_code(failure) != json_error_numeric_overflow)
        return false;
    size_t end = (size_t)failure->position, start = end;
    while (start > 0 && isdigit((unsigned char)line->data[start - 1]))
        start--;
    start -= start > 0 && line->data[start - 1] == '-';
    if (start == 0 || !strchr(":,[" BLANKS, line->data[start - 1]))
        return false;
    insert_quote(line, end);
    insert_quote(line, start);
    return true;
}

static json_t *parse(struct buffer *line, json_error_t *failure)
{
    for (int quoted = 0;; quoted++) {
        json_t *value =
            json_loadb(line->data, line->length, JSON_DECODE_ANY | JSON_ALLOW_NUL, failure);
        if (value || quoted == MOST_HUGE_INTEGERS || !quote_huge_integer(line, failure))
            return value;
    }
}

static json_t *parse_row(struct buffer *line, struct error *error)
{
    json_error_t failure;
    json_auto_t *value = NULL;
    if (line->length > MAX_BYTES)
        error_set(error, ERROR_BAD_ROW, "the line is longer than %d MiB", JSON_LINES_MAX_MIB);
    else if (!text_is_utf8(line->data, line->length))
        error_set(error, ERROR_BAD_ROW,
                  "the line is not valid UTF-8; if the file has another encoding, give --encoding");
    else if (!(value = parse(line, &failure)))
        error_set(error, ERROR_BAD_ROW, "the line is not JSON: %s (column %d)", failure.text,
                  failure.column);
    else if (!json_is_object(value))
        error_set(error, ERROR_BAD_ROW,
                  "the line is not a JSON object, such as {\"text\": \"...\"}");
    return json_is_object(value) ? json_incref(value) : NULL;
}

/* A first line that is refused may show that the file is plain JSON. */
static void explain_plain_json(struct json_lines *lines, struct error *error)
{
    const char *start = buffer_string(&lines->line);
    start += strspn(start, BLANKS);
    const char *next = start[0] ? start + 1 + strspn(start + 1, BLANKS) : start;
    if (start[0] == '[' && (*next == '{' || !*next))
        error_set(error, ERROR_BAD_ROW,
                  "this is one JSON array, but --jsonl needs an object on each line; convert it "
                  "with: jq -c '.[]' FILE");
    else if (start[0] == '{' && !*next)
        error_set(error, ERROR_BAD_ROW,
                  "this object takes several lines, but --jsonl needs an object on each line; "
                  "convert it with: jq -c . FILE");
    else
        return;
    const char *end = lines->line.data + lines->line.length;
    while (end > start && strchr(BLANKS, end[-1]))
        end--;
    lines->is_one_value = end[-1] != ']';
}

static void end_line(struct json_lines *lines)
{
    struct buffer *line = &lines->line;
    lines->lines++;
    /* Each of several files that were joined may have had a mark. */
    if (line->length <= MAX_BYTES && text_starts_with(buffer_string(line), "\xEF\xBB\xBF"))
        buffer_consume(line, 3);
    if (line->length > MAX_BYTES || strspn(buffer_string(line), BLANKS) < line->length) {
        struct error error;
        json_auto_t *row = parse_row(line, &error);
        if (lines->rows++ == 0 && !row)
            explain_plain_json(lines, &error);
        lines->on_row(lines->context, lines->lines, row, row ? NULL : &error);
    }
    line->length = 0;
}

void json_lines_feed(struct json_lines *lines, const char *text, size_t length)
{
    while (length > 0 && !lines->is_one_value) {
        const char *end = memchr(text, '\n', length);
        size_t part = end ? (size_t)(end - text) : length;
        size_t room = MAX_BYTES + 1 - lines->line.length;
        buffer_append(&lines->line, text, part < room ? part : room);
        if (!end)
            return;
        end_line(lines);
        text += part + 1;
        length -= part + 1;
    }
}

void json_lines_finish(struct json_lines *lines)
{
    if (lines->line.length > 0)
        end_line(lines);
}

/* Not stdio, which would wait for more while a row from a pipe could be answered. */
static ssize_t read_some(int fd, char bytes[READ_SIZE])
{
    ssize_t got;
    while ((got = read(fd, bytes, READ_SIZE)) < 0 && errno == EINTR)
        continue;
    return got;
}

static struct decoder *open_decoder(const char *encoding, const char *start, size_t length,
                                    struct error *error)
{
    char marked[ENCODING_SIZE] = "UTF-8";
    if (encoding_mark_length(start, length) == 2)
        encoding_detect(start, length, marked);
    return decoder_new(encoding ? encoding : marked, error);
}

bool json_lines_read(struct json_lines *lines, int fd, const char *encoding, struct error *error)
{
    char bytes[READ_SIZE];
    ssize_t got = read_some(fd, bytes);
    struct decoder *decoder = got < 0 ? NULL : open_decoder(encoding, bytes, (size_t)got, error);
    size_t length;
    for (; decoder && got > 0 && !lines->is_one_value; got = read_some(fd, bytes)) {
        length = (size_t)got;
        const char *text = decoder_convert(decoder, bytes, &length);
        json_lines_feed(lines, text, length);
    }
    bool whole = got < 0 ? error_from_errno(error, "cannot read the file") : decoder != NULL;
    if (whole) {
        const char *rest = decoder_finish(decoder, &length);
        json_lines_feed(lines, rest, length);
        json_lines_finish(lines);
    }
    decoder_free(decoder);
    return whole;
}
