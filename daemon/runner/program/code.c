#include "program/code.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "text/decoder.h"

#define COMMENT_GAP "..."

enum { MAX_TEXT_BYTES = 1 << 20, LONGEST_WORD = 128, DOS_END_OF_FILE = 0x1A };

static size_t without_padding(const char *text, size_t length)
{
    while (length > 0 && (text[length - 1] == DOS_END_OF_FILE || text[length - 1] == '\0'))
        length--;
    return length;
}

static void append_with_line_feeds(struct buffer *out, const char *text, size_t length)
{
    length = without_padding(text, length);
    char *end = buffer_reserve(out, length + 1);
    for (size_t at = 0; at < length; at++)
        if (text[at] != '\r')
            *end++ = text[at];
        else if (at + 1 == length || text[at + 1] != '\n')
            *end++ = '\n';
    out->length = (size_t)(end - out->data);
}

/* Even UTF-16 never has three zero bytes in a row. This saves a slow search for an encoding. */
static bool is_binary(const char *bytes, size_t length)
{
    return memmem(bytes, without_padding(bytes, length), "\0\0\0", 3) != NULL;
}

bool code_normalize(struct buffer *data)
{
    const char *bytes = buffer_string(data);
    if (data->length > MAX_TEXT_BYTES || is_binary(bytes, data->length) ||
        text_starts_with(bytes, "%PDF") || text_starts_with(bytes, "{\\rtf"))
        return false;
    struct buffer text = {0}, out = {0};
    decoder_read(NULL, bytes, data->length, &text);
    append_with_line_feeds(&out, text.data, text.length);
    buffer_deinit(&text);

    bool is_text = strlen(buffer_string(&out)) == out.length;
    buffer_deinit(is_text ? data : &out);
    if (is_text)
        *data = out;
    return is_text;
}

static char *blank(char *from, const char *to)
{
    for (; from < to; from++)
        if (*from != '\n')
            *from = ' ';
    return from;
}

/* A quote that nothing closes, such as a lifetime in Rust, costs only the rest of its line. */
static char *skip_string(char *start, bool masks)
{
    bool triple = start[1] == start[0] && start[2] == start[0];
    bool spans_lines = triple || start[0] == '`';
    size_t width = triple ? 3 : 1;
    char *end = start + width;
    while (*end && strncmp(end, start, width) != 0 && (spans_lines || *end != '\n'))
        end += end[0] == '\\' && end[1] ? 2 : 1;
    end += *end == *start ? width : 0;
    return masks ? blank(start + 1, end) : end;
}

/* `mark` is one word of a recipe's `comments`. NULL unless that kind of comment starts at `at`. */
static const char *end_of_comment(const char *at, const char *mark, size_t length)
{
    const char *gap = memmem(mark, length, COMMENT_GAP, strlen(COMMENT_GAP));
    size_t opening = gap ? (size_t)(gap - mark) : length;
    if (!opening || strncmp(at, mark, opening) != 0)
        return NULL;
    if (!gap)
        return strchrnul(at, '\n');
    size_t closing = length - opening - strlen(COMMENT_GAP);
    for (at += opening; *at; at++)
        if (strncmp(at, gap + strlen(COMMENT_GAP), closing) == 0)
            return at + closing;
    return at;
}

static const char *end_of_any_comment(const char *at, const char *marks)
{
    const char *end = NULL;
    for (size_t length; !end && *(marks += strspn(marks, " ")); marks += length) {
        length = strcspn(marks, " ");
        end = end_of_comment(at, marks, length);
    }
    return end;
}

/* In other languages, ' may be part of a name, and only "text" and 'c' are sure to be quoted. */
static bool starts_string(const char *at, bool has_usual_quotes)
{
    if (has_usual_quotes)
        return strchr("\"'`", *at);
    if (*at != '\'' || !at[1])
        return *at == '"';
    return at[2] == '\'' || (at[1] == '\\' && at[2] && at[3] == '\'');
}

static char *mask(const char *text, const char *comments, bool strings_too)
{
    char *code = memory_strdup(text);
    if (!comments)
        return code;
    bool is_like_c = strcmp(comments, "//") == 0, is_like_python = strcmp(comments, "#") == 0;
    for (char *at = code; *at;) {
        const char *end = end_of_any_comment(at, is_like_c ? "// /*...*/" : comments);
        if (end)
            at = blank(at, end);
        else if (starts_string(at, is_like_c || is_like_python))
            at = skip_string(at, strings_too);
        else
            at++;
    }
    return code;
}

char *code_mask(const char *text, const char *comments)
{
    return mask(text, comments, true);
}

char *code_without_comments(const char *text, const char *comments)
{
    return mask(text, comments, false);
}

char *code_top_level(const char *code)
{
    char *outline = memory_strdup(code);
    size_t depth = 0;
    for (char *at = outline; *at; at++) {
        depth -= *at == '}' && depth > 0;
        bool inside = depth > 0;
        depth += *at == '{';
        if (inside)
            blank(at, at + 1);
    }
    return outline;
}

bool code_is_word_part(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_' || !isascii(letter);
}

const char *code_find_word(const char *text, const char *at, const char *word)
{
    size_t length = strlen(word);
    for (; length > 0 && (at = strstr(at, word)); at += length)
        if ((at == text || !code_is_word_part(at[-1])) && !code_is_word_part(at[length]))
            return at;
    return NULL;
}

bool code_has_word(const char *text, const char *word)
{
    return code_find_word(text, text, word) != NULL;
}

bool code_name_has(const char *name, const char *words)
{
    for (const char *at = name; *at;) {
        char word[LONGEST_WORD];
        size_t length = 0;
        for (; isalpha((unsigned char)*at) && length + 1 < sizeof word; at++) {
            if (length && isupper((unsigned char)*at) && islower((unsigned char)at[-1]))
                break;
            word[length++] = (char)tolower((unsigned char)*at);
        }
        word[length] = '\0';
        if (code_has_word(words, word))
            return true;
        at += !length;
    }
    return false;
}

const char *code_find_line(const char *text, uint64_t line)
{
    for (; line > 1 && *text; line--) {
        text += strcspn(text, "\n");
        text += *text == '\n';
    }
    return text;
}
