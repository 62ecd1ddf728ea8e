/*
 * The sites' editors write only simple, well-formed HTML. Spaces are kept, since code needs them.
 */
#include "submissions/pasted.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"

enum { NO_BREAK_SPACE = 0xA0, LAST_CODE = 0x10FFFF };

enum element { ELEMENT_INLINE, ELEMENT_BREAK, ELEMENT_BLOCK, ELEMENT_CODE, ELEMENT_HIDDEN };

/* Canvas heads the page with the student's name, in <h1>. */
static const struct {
    const char *name;
    enum element element;
} elements[] = {
    {"br", ELEMENT_BREAK},    {"p", ELEMENT_BLOCK},      {"div", ELEMENT_BLOCK},
    {"li", ELEMENT_BLOCK},    {"tr", ELEMENT_BLOCK},     {"pre", ELEMENT_CODE},
    {"head", ELEMENT_HIDDEN}, {"style", ELEMENT_HIDDEN}, {"h1", ELEMENT_HIDDEN},
};

static const struct {
    const char *written;
    const char *meant;
} entities[] = {
    {"&lt;", "<"},   {"&gt;", ">"},   {"&amp;", "&"},    {"&quot;", "\""},
    {"&apos;", "'"}, {"&nbsp;", " "}, {"\xC2\xA0", " "}, {"&rarr;", "\xE2\x86\x92"},
};

struct reader {
    struct buffer text;
    bool only_code;
    bool in_code;
    bool hidden;
};

static bool is_at_line_start(const struct buffer *text)
{
    return text->length == 0 || text->data[text->length - 1] == '\n';
}

static void emit(struct reader *reader, const char *bytes, size_t length)
{
    if (!reader->hidden && (reader->in_code || !reader->only_code))
        buffer_append(&reader->text, bytes, length);
}

static enum element element_of(const char *name)
{
    size_t length = strcspn(name, " \t\r\n/>");
    for (size_t i = 0; i < LENGTH_OF(elements); i++)
        if (strlen(elements[i].name) == length && strncasecmp(name, elements[i].name, length) == 0)
            return elements[i].element;
    return ELEMENT_INLINE;
}

/* These return where the reading goes on. */
static const char *read_tag(struct reader *reader, const char *tag)
{
    bool closes = tag[1] == '/';
    enum element element = element_of(tag + 1 + closes);
    if (element == ELEMENT_BREAK || (element != ELEMENT_INLINE && !is_at_line_start(&reader->text)))
        emit(reader, "\n", 1);
    if (element == ELEMENT_CODE)
        reader->in_code = !closes;
    if (element == ELEMENT_HIDDEN)
        reader->hidden = !closes;
    const char *end = tag + strcspn(tag, ">");
    return end + (*end != '\0');
}

static const char *read_number(struct reader *reader, const char *entity)
{
    bool hex = entity[2] == 'x' || entity[2] == 'X';
    char *end, bytes[4];
    unsigned long code = strtoul(entity + 2 + hex, &end, hex ? 16 : 10);
    if (*end != ';' || code == 0 || code > LAST_CODE) {
        emit(reader, entity, 1);
        return entity + 1;
    }
    emit(reader, bytes, text_encode(code == NO_BREAK_SPACE ? ' ' : (uint32_t)code, bytes));
    return end + 1;
}

static const char *read_text(struct reader *reader, const char *at)
{
    for (size_t i = 0; i < LENGTH_OF(entities); i++)
        if (*at == entities[i].written[0] && text_skip_prefix(&at, entities[i].written)) {
            emit(reader, entities[i].meant, strlen(entities[i].meant));
            return at;
        }
    /* A line end after <br> or </p>, and any indentation up to a tag, only lay out the HTML. */
    if (*at == '\n' && !reader->in_code && is_at_line_start(&reader->text)) {
        const char *next = at + strspn(at, " \t\r\n");
        return *next == '<' && element_of(next + 1) != ELEMENT_INLINE ? next
                                                                      : at + strspn(at, "\r\n");
    }
    if (*at != '\r')
        emit(reader, at, 1);
    return at + 1;
}

static bool is_tag(const char *at)
{
    return at[0] == '<' && (isalpha((unsigned char)at[1]) || at[1] == '/' || at[1] == '!');
}

char *pasted_from_page(const char *html)
{
    struct reader reader = {.only_code = strcasestr(html, "<pre") != NULL};
    for (const char *at = html; *at;)
        at = is_tag(at)                     ? read_tag(&reader, at)
             : at[0] == '&' && at[1] == '#' ? read_number(&reader, at)
                                            : read_text(&reader, at);
    const char *text = buffer_string(&reader.text);
    text += strspn(text, " \t\n");
    char *trimmed = *text ? memory_strdup(text) : NULL;
    buffer_deinit(&reader.text);
    return trimmed;
}

char *pasted_from_receipt(const char *receipt)
{
    const char *field = strstr(receipt, "\nSubmission Field:");
    if (!field || strstr(field, "There is no student submission text data"))
        return NULL;
    field = strchr(field, ':') + 1;
    const char *end = strstr(field, "\nComments:");
    char *html = memory_string(field, end ? (size_t)(end - field) : strlen(field));
    char *text = pasted_from_page(html);
    free(html);
    return text;
}
