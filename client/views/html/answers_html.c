#include "views/html/answers_html.h"

#include "base/memory.h"
#include "views/html/markup.h"
#include "views/text/answers_text.h"
#include "views/text/report_text.h"
#include "wire/value.h"

enum { MOST_ANSWERS = 2000, MOST_ERRORS = 200 };

/* The plot, in the units of its view box. */
enum {
    WIDTH = 560,
    HEIGHT = 300,
    LEFT = 56,
    RIGHT = 548,
    TOP = 16,
    BOTTOM = 248,
    MOST_LABELS = 16
};

void answers_html_deinit(struct answers_html *rows)
{
    buffer_deinit(&rows->answers);
    buffer_deinit(&rows->errors);
}

static void add_answer(struct buffer *out, const char *name, const json_t *row)
{
    markup_add(out, "<tr><td class='who'>%s", name);
    markup_number_cell(out, value_integer(row, "disks"));
    markup_add(out, "<td>");
    markup_badge(out, row);
    markup_number_cell(out, value_integer(row, "moves"));
    markup_add(out, "<td class='problem'>%s ", report_text_message(row));
    markup_review_badges(out, row);
    markup_add(out, "\n");
}

void answers_html_keep(struct answers_html *rows, const json_t *row, bool with_path)
{
    char name[ANSWERS_TEXT_SIZE];
    if (value_has(row, "error") && rows->error_count < MOST_ERRORS) {
        markup_add(&rows->errors, "<tr><td class='who'>%s<td class='problem'>%s\n",
                   answers_text_name(row, with_path, name), report_text_message(row));
        rows->error_count++;
    } else if (!value_has(row, "error") && rows->answer_count < MOST_ANSWERS) {
        add_answer(&rows->answers, answers_text_name(row, with_path, name), row);
        rows->answer_count++;
    }
}

/* The sizes that the plot spans. An unknown size is left out. */
struct axis {
    const json_t *sizes;
    size_t count;
    json_int_t first, last;
};

static double x_of(const struct axis *axis, json_int_t disks)
{
    double steps = (double)(axis->last - axis->first + 1);
    return LEFT + (RIGHT - LEFT) * ((double)(disks - axis->first) + 0.5) / steps;
}

static double y_of(double share)
{
    return BOTTOM - (BOTTOM - TOP) * share;
}

static void add_axes(struct buffer *out, const struct axis *axis)
{
    for (int percent = 0; percent <= 100; percent += 25) {
        double y = y_of(percent / 100.0);
        markup_add(out, "<path class='grid' d='M%d %gH%d'/><text x='%d' y='%g'>%d%s</text>", LEFT,
                   y, RIGHT, LEFT / 2, y + 4, percent, "%");
    }
    json_int_t step = (axis->last - axis->first) / MOST_LABELS + 1;
    for (json_int_t disks = axis->first; disks <= axis->last; disks += step)
        markup_add(out, "<text x='%g' y='%d'>%lld</text>", x_of(axis, disks), BOTTOM + 22, disks);
    markup_add(out, "<text x='%d' y='%d'>Disks</text>\n", (LEFT + RIGHT) / 2, HEIGHT - 6);
}

/* `key` is the count that is drawn, and also the class of its line. */
static void add_series(struct buffer *out, const struct axis *axis, const char *key, int radius)
{
    SCOPED(buffer) dots = {0};
    markup_add(out, "<g class='%s'><polyline points='", key);
    for (size_t i = 0; i < axis->count; i++) {
        const json_t *size = json_array_get(axis->sizes, i);
        json_int_t disks = value_integer(size, "disks");
        double x = x_of(axis, disks);
        double y = y_of(value_number(size, key) / value_number(size, "answers"));
        markup_add(out, "%g,%g ", x, y);
        markup_add(
            &dots,
            "<circle cx='%g' cy='%g' r='%d'><title>Size %lld: %lld of %lld %s</title></circle>", x,
            y, radius, disks, value_integer(size, key), value_integer(size, "answers"), key);
    }
    buffer_printf(out, "'/>%s</g>\n", buffer_string(&dots));
}

static void add_plot(struct buffer *out, const json_t *sizes)
{
    struct axis axis = {.sizes = sizes, .first = value_integer(json_array_get(sizes, 0), "disks")};
    for (; value_has(json_array_get(sizes, axis.count), "disks"); axis.count++)
        axis.last = value_integer(json_array_get(sizes, axis.count), "disks");
    if (axis.count == 0)
        return;
    markup_add(out,
               "<figure class='card plot'><h2>Accuracy by size</h2><svg viewBox='0 0 %d %d' "
               "role='img' aria-label='The share solved at each size, as in the table below'>",
               WIDTH, HEIGHT);
    add_axes(out, &axis);
    add_series(out, &axis, "solved", 5);
    add_series(out, &axis, "optimal", 3);
    markup_add(out, "</svg><figcaption><span class='solved'>solved</span> "
                    "<span class='optimal'>solved optimally</span></figcaption></figure>\n");
}

static void add_sizes(struct buffer *out, const json_t *sizes)
{
    static const char *const headings[ANSWERS_TEXT_COLUMNS] = {
        "Disks",          "Answers", "Solved", "Share", "Optimal", "First fault at move (median)",
        "Commonest fault"};
    markup_add(out, "<div class='sheet'><table class='sizes'><thead><tr>");
    for (int column = 0; column < ANSWERS_TEXT_COLUMNS; column++)
        markup_add(out, "<th>%s", headings[column]);
    markup_add(out, "<tbody>\n");
    size_t i;
    const json_t *size;
    json_array_foreach (sizes, i, size) {
        char cells[ANSWERS_TEXT_COLUMNS][ANSWERS_TEXT_SIZE];
        answers_text_cells(size, cells);
        markup_add(out, "<tr>");
        for (int column = 0; column < ANSWERS_TEXT_COLUMNS; column++)
            markup_add(out, "<td>%s", cells[column]);
    }
    markup_add(out, "</table></div>\n");
}

static void add_heading(struct buffer *out, const char *heading, json_int_t kept, json_int_t all)
{
    markup_add(out, "<h2>%s</h2>", heading);
    if (kept < all)
        markup_add(
            out,
            "<p class='note'>These are the first %lld of %lld. <code>--csv</code> lists all.</p>",
            kept, all);
}

static void add_rows(struct buffer *out, const struct buffer *rows)
{
    buffer_append(out, rows->data, rows->length);
    markup_add(out, "</table></div>\n");
}

void answers_html_add(struct buffer *out, const char *title, const json_t *summary,
                      const struct answers_html *rows)
{
    json_auto_t *notes = answers_text_notes(summary);
    markup_add(out,
               "<header><div><p class='context'>Tower of Hanoi</p><h1>%s</h1></div>"
               "<p class='score'><b>%lld</b> of %lld solved</p></header>\n",
               title, value_integer(summary, "solved"), value_integer(summary, "answers"));
    add_plot(out, json_object_get(summary, "sizes"));
    if (rows->answer_count > 0)
        add_sizes(out, json_object_get(summary, "sizes"));
    markup_notes(out, notes, NULL);
    if (rows->error_count > 0) {
        add_heading(out, "Not judged", rows->error_count, value_integer(summary, "errors"));
        markup_add(
            out, "<div class='sheet'><table class='answers'><thead><tr><th>Where<th>Why<tbody>\n");
        add_rows(out, &rows->errors);
    }
    if (rows->answer_count > 0) {
        add_heading(out, "Answers", rows->answer_count, value_integer(summary, "answers"));
        markup_add(out, MARKUP_FILTER
                   "<div class='sheet'><table class='answers sortable'><thead><tr>"
                   "<th><button>Answer</button><th class='number'><button>Disks</button>"
                   "<th><button>Verdict</button><th class='number'><button>Legal moves</button>"
                   "<th><button>Message</button><tbody>\n");
        add_rows(out, &rows->answers);
    }
}
