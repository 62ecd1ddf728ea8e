/*
 * Most of inih's options are fixed when it is built: it cuts lines at 200 bytes and values at " ;",
 * joins indented lines, and passes over headings. So it is shown one line at a time, to find the
 * key, and the value is taken from the line itself.
 */
#include "text/ini.h"

#include <ctype.h>
#include <ini.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "text/decoder.h"
#include "text/encoding.h"

enum { KEY_SIZE = 128 };

static const char byte_order_mark[] = "\xEF\xBB\xBF";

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
    static const char *const spaces[] = {"\u00A0", "\u202F", "\u3000"};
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

static int keep_key(void *key, const char *section, const char *name, const char *value)
{
    (void)section;
    for (size_t i = 0; name[i]; i++)
        ((char *)key)[i] = (char)tolower((unsigned char)name[i]);
    return name[0] && value;
}

static bool read_pair(struct reader *reader, char *line, struct error *error)
{
    char head[KEY_SIZE], key[KEY_SIZE] = "";
    snprintf(head, sizeof head, "%s", line);
    if (ini_parse_string(head, keep_key, key) != 0 || !key[0])
        return error_set(error, ERROR_USAGE, "expected 'key = value', not '%.60s'", line);
    const char *value = trim(line + strcspn(line, "=:") + 1);
    return reader->callback(reader->context, reader->section, key, value, reader->line, error);
}

static bool read_lines(struct reader *reader, char *text, const char *end, struct error *error)
{
    for (char *next; text < end; text = next, reader->line++) {
        char *stop = text + strcspn(text, "\r\n");
        if (stop < end && *stop == '\0')
            return error_set(error, ERROR_USAGE, "this is not a text file");
        next = stop + (stop[0] == '\r' && stop[1] == '\n' ? 2 : 1);
        *stop = '\0';
        if (strncmp(text, byte_order_mark, strlen(byte_order_mark)) == 0)
            text += strlen(byte_order_mark);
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
    if (length == 0)
        return true;
    struct decoder *decoder = decoder_new(encoding_detect(bytes, length), error);
    if (!decoder)
        return error_prefix(error, "%s", name);
    struct buffer text = {0};
    bytes = decoder_convert(decoder, bytes, &length);
    buffer_append(&text, bytes, length);
    decoder_free(decoder);

    struct reader reader = {.callback = callback, .context = context, .section = "", .line = 1};
    char *start = buffer_string(&text);
    bool ok = read_lines(&reader, start, start + length, error);
    buffer_deinit(&text);
    if (ok)
        return true;
    snprintf(error->code, sizeof error->code, "%s", ERROR_USAGE);
    return error_prefix(error, "%s:%d", name, reader.line);
}
