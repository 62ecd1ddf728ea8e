#include "views/html/cause_html.h"

#include "views/html/markup.h"
#include "views/text/cause_text.h"
#include "wire/value.h"

static void add_row(void *out, const struct cause_row *row)
{
    const char *tone = row->mark == '-' ? "bad" : row->mark == '+' ? "good" : "fair";
    if (row->heading)
        markup_add(out, "<tr><th colspan='3'>%s", row->heading);
    markup_add(out, "<tr class='%s%s'><td>%s<td>", row->mark == ' ' ? "" : "marked ",
               row->mark == ' ' ? "" : tone, (char[]){row->mark, '\0'});
    if (row->number)
        markup_add(out, "%lld", row->number);
    markup_add(out, "<td>%s</td>\n", row->text);
}

static void open_listing(struct buffer *out, const char *caption)
{
    markup_add(out, "<figure class='quote'><figcaption>%s</figcaption><table class='listing'>",
               caption);
}

static void add_piece(struct buffer *out, const char *caption, const json_t *piece,
                      json_int_t marked)
{
    if (json_array_size(json_object_get(piece, "lines")) == 0)
        return;
    open_listing(out, caption);
    cause_text_each_line(piece, marked, add_row, out);
    markup_add(out, "</table></figure>");
}

static void add_fix(struct buffer *out, const json_t *result)
{
    char proof[CAUSE_TEXT_SIZE];
    open_listing(out, "The fix");
    cause_text_each_change(result, add_row, out);
    markup_add(out, "</table></figure><p class='proof good'>%s",
               cause_text_describe_proof(json_object_get(result, "fix"), proof));
}

void cause_html_add(struct buffer *out, const json_t *judged)
{
    char place[CAUSE_TEXT_SIZE];
    const json_t *diagnosis = json_object_get(judged, "diagnosis");
    const json_t *source = json_object_get(judged, "source");
    if (!json_is_object(diagnosis))
        return;
    markup_add(out, "<aside class='diagnosis'><b>Probable bug</b> <code>%s</code> %s<p>%s</p>",
               value_text(diagnosis, "code"), cause_text_describe_place(diagnosis, place),
               value_text(diagnosis, "message"));
    add_piece(out, cause_text_describe_part(source, place), source,
              value_integer(diagnosis, "line"));
    if (value_has(judged, "fix"))
        add_fix(out, judged);
    markup_add(out, "</aside>\n");
}

void cause_html_add_output(struct buffer *out, const json_t *test)
{
    const json_t *output = json_object_get(test, "output");
    if (!json_is_object(output))
        return;
    markup_add(out, "<dl class='facts printed'>");
    markup_fact(out, "You printed", value_text(output, "printed"));
    markup_fact(out, value_has(output, "printed") ? "Expected" : "Expected next",
                value_text(output, "expected"));
    markup_add(out, "</dl>");
    add_piece(out, "Its output", output, value_integer(output, "line"));
}
