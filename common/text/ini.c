/* inih would cut lines at 200 bytes and values at " ;", and join indented lines. */
#include "text/ini.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "text/decoder.h"

struct reader {
    ini_callback *callback;
    void *context;
    const char *section;
    int line;
};

static char *trim(char *text)
{
    size_t length = strlen(text);
    while (length > 0 && isspace((unsigned char)text[length - 1]))
        text[--length] = '\0';
    return text + strspn(text, " \t\f\v");
}

/* Text copied from a web page has no-break spaces, which look like any other. */
static void replace_odd_spaces(char *line)
{
    static const char *const spaces[] = {"\u00A0", "\u202F", "\u3000", "\uFEFF"};
    for (size_t i = 0; i < LENGTH_OF(spaces); i++) {
        size_t length = strlen(spaces[i]);
        for (char *at = line; (at = strstr(at, spaces[i]));) {
            memmove(at + 1, at + length, strlen(at + length) + 1);
            *at = ' ';
        }
    }
}

static bool is_remark(const char *text)
{
    return text[0] == '\0' || text[0] == '#' || text[0] == ';';
}

static bool read_heading(struct reader *reader, char *line, struct error *error)
{
    char *close = strchr(line, ']');
    if (!close || !is_remark(trim(close + 1)))
        return error_set(error, ERROR_USAGE, "a heading is '[name]', alone on its line");
    *close = '\0';
    reader->section = trim(line + 1);
    return reader->callback(reader->context, reader->section, NULL, NULL, reader->line, error);
}

static bool read_pair(struct reader *reader, char *line, struct error *error)
{
    size_t length = strcspn(line, "=:");
    const char *remark = strstr(line, " ;");
    if (length == 0 || !line[length] || (remark && remark < line + length))
        return error_set(error, ERROR_USAGE, "expected 'key = value', not '%.60s'", line);
    line[length] = '\0';
    text_lower(line);
    return reader->callback(reader->context, reader->section, trim(line), trim(line + length + 1),
                            reader->line, error);
}

static bool read_lines(struct reader *reader, char *text, const char *end, struct error *error)
{
    for (char *next; text < end; text = next, reader->line++) {
        char *stop = text + strcspn(text, "\r\n");
        if (stop < end && *stop == '\0')
            return error_set(error, ERROR_USAGE, "this is not a text file");
        next = stop + (stop[0] == '\r' && stop[1] == '\n' ? 2 : 1);
        *stop = '\0';
        replace_odd_spaces(text);
        text = trim(text);
        if (!is_remark(text) && !(text[0] == '[' ? read_heading : read_pair)(reader, text, error))
            return false;
    }
    return true;
}

bool ini_read(const char *name, const char *bytes, size_t length, ini_callback *callback,
              void *context, struct error *error)
{
    struct buffer text = {0};
    decoder_read(NULL, bytes, length, &text);

    struct reader reader = {.callback = callback, .context = context, .section = "", .line = 1};
    char *start = buffer_string(&text);
    bool ok = read_lines(&reader, start, start + text.length, error);
    buffer_deinit(&text);
    if (ok)
        return true;
    snprintf(error->code, sizeof error->code, "%s", ERROR_USAGE);
    return error_prefix(error, "%s:%d", name, reader.line);
}

size_t ini_length_before_comment(const char *value)
{
    size_t length = 0;
    for (size_t spaces; value[length]; length += spaces ? spaces : 1) {
        spaces = strspn(value + length, " \t");
        if (spaces && is_remark(value + length + spaces))
            break;
    }
    return length;
}
