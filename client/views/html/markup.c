#include "views/html/markup.h"

#include <assert.h>
#include <stdarg.h>
#include <string.h>

#include "base/escape.h"
#include "base/text.h"
#include "views/text/report_text.h"
#include "views/text/review_text.h"
#include "wire/value.h"

static void add_decimal(struct buffer *out, double number)
{
    buffer_printf(out, "%.2f", number);
    while (out->data[out->length - 1] == '0')
        out->length--;
    if (out->data[out->length - 1] == '.')
        out->length--;
}

void markup_add(struct buffer *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    while (*format) {
        size_t plain = strcspn(format, "%");
        buffer_append(out, format, plain);
        format += plain;
        if (text_skip_prefix(&format, "%s"))
            escape_xml(out, va_arg(arguments, const char *), ESCAPE_ANYWHERE);
        else if (text_skip_prefix(&format, "%d"))
            buffer_printf(out, "%d", va_arg(arguments, int));
        else if (text_skip_prefix(&format, "%lld"))
            buffer_printf(out, "%lld", va_arg(arguments, long long));
        else if (text_skip_prefix(&format, "%zu"))
            buffer_printf(out, "%zu", va_arg(arguments, size_t));
        else if (text_skip_prefix(&format, "%g"))
            add_decimal(out, va_arg(arguments, double));
        else
            assert(!*format);
    }
    va_end(arguments);
}

const char *markup_tone(const json_t *judged)
{
    static const char *const classes[] = {
        [TONE_FAINT] = "quiet", [TONE_GOOD] = "good", [TONE_FAIR] = "fair", [TONE_BAD] = "bad"};
    return classes[report_text_tone(judged)];
}

const char *markup_verdict(const json_t *judged)
{
    bool is_grade = json_object_get(judged, "attempts");
    return report_text_verdict(
        judged, is_grade && value_integer(judged, "attempts") == 0 ? "no submission" : "hidden");
}

void markup_number_cell(struct buffer *out, json_int_t number)
{
    markup_add(out, "<td class='number' data-value='%lld'>%lld", number, number);
}

void markup_badge(struct buffer *out, const json_t *judged)
{
    markup_add(out, "<span class='badge %s'>%s</span>", markup_tone(judged),
               markup_verdict(judged));
}

void markup_fact(struct buffer *out, const char *label, const char *text)
{
    if (text[0])
        markup_add(out, "<div><dt>%s</dt><dd>%s</dd></div>", label, text);
}

void markup_quote(struct buffer *out, const char *label, const char *text)
{
    /* A browser drops the line end that follows <pre>, which must not be the text's own. */
    if (text[0])
        markup_add(out, "<figure class='quote'><figcaption>%s</figcaption><pre>\n%s</pre></figure>",
                   label, text);
}

void markup_review(struct buffer *out, const json_t *reviewed)
{
    if (!review_text_is_marked(reviewed))
        return;
    markup_add(out, "<aside class='review fair'><b>For review</b>");
    size_t i;
    const json_t *entry;
    json_array_foreach (json_object_get(reviewed, "review"), i, entry)
        markup_add(out, "<p><code>%s</code> %s", value_text(entry, "code"),
                   value_text(entry, "message"));
    markup_add(out, "</aside>\n");
}

void markup_review_badges(struct buffer *out, const json_t *reviewed)
{
    size_t i;
    const json_t *entry;
    json_array_foreach (json_object_get(reviewed, "review"), i, entry)
        markup_add(out, "<span class='badge fair' title='%s'>%s</span> ",
                   value_text(entry, "message"), value_text(entry, "code"));
}

void markup_description(struct buffer *out, const json_t *assignment)
{
    if (value_has(assignment, "description"))
        markup_add(out, "<p class='description'>%s</p>\n", value_text(assignment, "description"));
    size_t i;
    const json_t *group;
    json_array_foreach (json_object_get(assignment, "groups"), i, group)
        if (value_has(group, "task"))
            markup_add(out, "<p class='note'><b>Group %s</b> %s</p>\n", value_text(group, "name"),
                       value_text(group, "task"));
}

void markup_notes(struct buffer *out, const json_t *notes, const json_t *reviewed)
{
    size_t i;
    const json_t *note;
    json_array_foreach (notes, i, note)
        if (json_is_string(note) && !review_text_repeats(reviewed, note))
            markup_add(out, "<p class='note'><b>Note</b> %s</p>\n", json_string_value(note));
}
