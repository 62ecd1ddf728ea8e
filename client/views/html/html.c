#include "views/html/html.h"

#include <stdlib.h>

#include "base/memory.h"
#include "system/paths.h"
#include "views/html/class_table.h"
#include "views/html/document.h"
#include "views/html/markup.h"
#include "views/html/page_name.h"
#include "views/html/report_html.h"
#include "views/html/result_html.h"
#include "wire/value.h"

bool html_write_report(const char *path, const char *title, const json_t *report,
                       struct error *error)
{
    struct buffer out = {0};
    document_begin(&out, title);
    markup_add(&out, "<header><div><p class='context'>");
    report_html_add_puzzle(&out, report);
    markup_add(&out, "</p><h1>%s</h1></div></header>\n", title);
    report_html_add_verdict(&out, report);
    markup_diagnosis(&out, report);
    markup_notes(&out, json_object_get(report, "notes"));
    markup_add(&out, "<div class='card'>");
    report_html_add_evidence(&out, report);
    markup_add(&out, "</div>\n");
    return document_finish(&out, path, error);
}

static const char *course_of(const json_t *grades)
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
    document_begin(&out, only ? value_text(only, "path") : "Submissions");
    if (only)
        result_html_add_result(&out, only, RESULT_HTML_EVERY_TEST);
    else
        add_batch(&out, results);
    return document_finish(&out, path, error);
}

bool html_write_grades(const char *path, const json_t *grades, struct error *error)
{
    struct buffer out = {0};
    document_begin(&out, course_of(grades));
    markup_add(&out, "<section class='overview'>");
    class_table_add_grades(&out, course_of(grades), grades);
    size_t i;
    const json_t *grade;
    json_array_foreach (json_object_get(grades, "grades"), i, grade) {
        begin_entry(&out, i);
        result_html_add_grade(&out, course_of(grades), grade, RESULT_HTML_FIRST_FAILURE);
    }
    markup_add(&out, "</section>\n");
    return document_finish(&out, path, error);
}

static bool write_feedback(const char *path, const char *course, const json_t *grade,
                           struct error *error)
{
    struct buffer out = {0};
    char *title = memory_printf("%s: %s", course, value_text(grade, "user"));
    document_begin(&out, title);
    free(title);
    result_html_add_grade(&out, course, grade, RESULT_HTML_EVERY_TEST);
    return document_finish(&out, path, error);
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
        written = write_feedback(path, course_of(grades), grade, error);
        free(path);
        free(name);
    }
    return written;
}
