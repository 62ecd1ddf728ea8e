#include "views/html/html.h"

#include <stdlib.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"
#include "system/embedded.h"
#include "system/paths.h"
#include "views/html/cause_html.h"
#include "views/html/class_table.h"
#include "views/html/markup.h"
#include "views/html/page_name.h"
#include "views/html/policy.h"
#include "views/html/report_html.h"
#include "views/html/result_html.h"
#include "wire/value.h"

/* By this we know our pages, those of earlier releases too, from any that a student handed in. */
#define OPENING                                                   \
    "<!doctype html>\n<html lang='en'>\n<meta charset='utf-8'>\n" \
    "<meta http-equiv='Content-Security-Policy' content=\""

extern const struct embedded_file page_files[];

/* What comes before every page's content: the policy, the stylesheet and the script. */
static void begin_page(struct buffer *out, const char *title)
{
    markup_add(out,
               OPENING POLICY
               "\">\n"
               "<meta name='viewport' content='width=device-width, initial-scale=1'>\n"
               "<title>%s</title>\n",
               title);
    buffer_printf(out, "<style>%s</style>\n<script>%s</script>\n<main>\n",
                  embedded_find(page_files, "page.css")->bytes,
                  embedded_find(page_files, "page.js")->bytes);
}

static bool is_page(const char *start, size_t length)
{
    (void)length;
    return text_starts_with(start, OPENING);
}

const struct output_file_kind html_page = {.noun = "a page that hanoi wrote", .recognise = is_page};

static void end_page(struct buffer *out)
{
    markup_add(out, "</main>\n<footer>Judged by hanoi %s</footer>\n</html>\n", HANOI_VERSION);
}

/* Ends the page, writes it, and frees the buffer. */
static bool finish_page(struct buffer *out, const char *path, struct error *error)
{
    end_page(out);
    bool written = output_file_write(path, &html_page, out->data, out->length, error);
    buffer_deinit(out);
    return written;
}

bool html_write_report(const char *path, const char *title, const json_t *report,
                       struct error *error)
{
    struct buffer out = {0};
    begin_page(&out, title);
    markup_add(&out, "<header><div><p class='context'>");
    report_html_add_puzzle(&out, report);
    markup_add(&out, "</p><h1>%s</h1></div></header>\n", title);
    report_html_add_verdict(&out, report);
    cause_html_add(&out, report);
    markup_review(&out, report);
    markup_notes(&out, json_object_get(report, "notes"), report);
    markup_add(&out, "<div class='card'>");
    report_html_add_evidence(&out, report);
    markup_add(&out, "</div>\n");
    return finish_page(&out, path, error);
}

bool html_write_answers(const char *path, const char *title, const json_t *summary,
                        const struct answers_html *rows, struct error *error)
{
    struct buffer out = {0};
    begin_page(&out, title);
    answers_html_add(&out, title, summary, rows);
    return finish_page(&out, path, error);
}

static const char *title_of(const json_t *grades)
{
    return value_text(grades, value_text(grades, "title")[0] ? "title" : "assignment");
}

/* Ends the section before. The stylesheet shows only the entry that the address names. */
static void begin_entry(struct buffer *out, size_t index)
{
    markup_add(out,
               "</section>\n<section class='entry' id='entry-%zu'>"
               "<nav><a href='#row-%zu'>← Back to the table</a></nav>\n",
               index, index);
}

static void add_batch(struct buffer *out, const json_t *results)
{
    markup_add(out, "<section class='overview'>");
    class_table_add_results(out, results);
    size_t i;
    const json_t *result;
    json_array_foreach (results, i, result) {
        begin_entry(out, i);
        result_html_add_result(out, result, RESULT_HTML_FIRST_FAILURE);
    }
    markup_add(out, "</section>\n");
}

bool html_write_results(const char *path, const json_t *results, struct error *error)
{
    const json_t *only = json_array_size(results) == 1 ? json_array_get(results, 0) : NULL;
    struct buffer out = {0};
    begin_page(&out, only ? value_text(only, "path") : "Submissions");
    if (only)
        result_html_add_result(&out, only, RESULT_HTML_EVERY_TEST);
    else
        add_batch(&out, results);
    return finish_page(&out, path, error);
}

bool html_write_grades(const char *path, const json_t *grades, struct error *error)
{
    struct buffer out = {0};
    begin_page(&out, title_of(grades));
    markup_add(&out, "<section class='overview'>");
    class_table_add_grades(&out, title_of(grades), grades);
    size_t i;
    const json_t *grade;
    json_array_foreach (json_object_get(grades, "grades"), i, grade) {
        begin_entry(&out, i);
        result_html_add_grade(&out, title_of(grades), NULL, grade, RESULT_HTML_FIRST_FAILURE);
    }
    markup_add(&out, "</section>\n");
    return finish_page(&out, path, error);
}

void html_add_feedback(struct buffer *out, const json_t *grades, const json_t *grade)
{
    char *title = memory_printf("%s: %s", title_of(grades), value_text(grade, "user"));
    begin_page(out, title);
    free(title);
    result_html_add_grade(out, title_of(grades), grades, grade, RESULT_HTML_EVERY_TEST);
    end_page(out);
}

bool html_write_feedback(const char *folder, const json_t *grades, struct error *error)
{
    const json_t *rows = json_object_get(grades, "grades");
    json_auto_t *taken = json_object();
    /* Closed to others, because the class may have accounts on this machine. */
    bool written = paths_make_directories(folder, 0700, error);
    for (size_t i = 0; written && i < json_array_size(rows); i++) {
        const json_t *grade = json_array_get(rows, i);
        char *name = page_name_choose(value_text(grade, "user"), taken);
        char *path = memory_printf("%s/%s", folder, name);
        SCOPED(buffer) page = {0};
        html_add_feedback(&page, grades, grade);
        written = output_file_write(path, &html_page, page.data, page.length, error);
        free(path);
        free(name);
    }
    return written;
}
