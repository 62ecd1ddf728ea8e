#include "views/html/report_html.h"

#include "base/text.h"
#include "views/html/markup.h"
#include "views/html/stepper.h"
#include "views/text/report_text.h"
#include "wire/codec.h"

static struct labels labels_of(const json_t *report)
{
    struct labels labels;
    for (int peg = 0; peg < MAX_PEGS; peg++) {
        const char *name =
            json_string_value(json_array_get(json_object_get(report, "labels"), (size_t)peg));
        text_format(labels.names[peg], LABEL_SIZE, "%s", name ? name : labels_name(NULL, peg));
    }
    return labels;
}

void report_html_add_verdict(struct buffer *out, const json_t *judged)
{
    char place[REPORT_TEXT_PLACE_SIZE];
    markup_add(out, "<div class='verdict %s'><p><strong>%s</strong>", markup_tone(judged),
               markup_verdict(judged));
    markup_add(out, "%s", report_text_describe_place(judged, place));
    if (value_integer(judged, "total") > 0)
        markup_add(out, " %lld of %lld test%s passed", value_integer(judged, "passed"),
                   value_integer(judged, "total"),
                   text_plural((uint64_t)value_integer(judged, "total")));
    markup_add(out, "<p class='message'>%s</div>\n", report_text_message(judged));
}

void report_html_add_puzzle(struct buffer *out, const json_t *report)
{
    struct labels labels = labels_of(report);
    char text[REPORT_TEXT_SIZE];
    markup_add(out, "%s", report_text_describe_puzzle(report, &labels, text, sizeof text));
}

static void add_figures(struct buffer *out, const json_t *report)
{
    markup_add(out, "<dl class='facts'><div><dt>Legal moves</dt><dd>%lld</dd></div>",
               value_integer(report, "moves"));
    markup_fact(out, value_flag(report, "proven") ? "Optimum" : "Best known",
                value_text(report, "optimum"));
    if (!value_is(report, "remaining", "0"))
        markup_fact(out, "Still needed", value_text(report, "remaining"));
    if (value_has(report, "first_wasted"))
        markup_add(out, "<div><dt>First wasted move</dt><dd>%lld</dd></div>",
                   value_integer(report, "first_wasted"));
    markup_fact(out, "Read as", value_text(report, "notation"));
    markup_add(out, "</dl>\n");
}

static void add_ignored(struct buffer *out, const json_t *ignored)
{
    char label[64];
    json_int_t lines = value_integer(ignored, "lines");
    text_format(label, sizeof label, "Text ignored on %lld line%s", lines,
                text_plural((uint64_t)lines));
    if (lines > 0)
        markup_quote(out, label, value_text(ignored, "sample"));
}

void report_html_add_evidence(struct buffer *out, const json_t *report)
{
    struct labels labels = labels_of(report);
    if (!value_is(report, "exercise", "value")) {
        stepper_add(out, report, &labels);
        add_figures(out, report);
    }
    markup_quote(out, "Its input", value_text(report, "input"));
    add_ignored(out, json_object_get(report, "ignored"));
    markup_quote(out, "The end of its stderr", value_text(report, "stderr"));
}
