#include "views/html/html.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "system/embedded.h"
#include "system/io.h"
#include "system/paths.h"
#include "views/html/class_table.h"
#include "views/html/markup.h"
#include "views/html/page_name.h"
#include "views/html/policy.h"
#include "views/html/report_html.h"
#include "views/html/result_html.h"
#include "wire/value.h"

#define DOCTYPE "<!doctype html>"

extern const struct embedded_file page_files[];

/* What comes before every page's content: the policy, the stylesheet and the script. */
static void begin_page(struct buffer *out, const char *title)
{
    markup_add(out,
               DOCTYPE "\n<html lang='en'>\n<meta charset='utf-8'>\n"
                       "<meta http-equiv='Content-Security-Policy' content=\"" POLICY "\">\n"
                       "<meta name='viewport' content='width=device-width, initial-scale=1'>\n"
                       "<title>%s</title>\n",
               title);
    buffer_printf(out, "<style>%s</style>\n<script>%s</script>\n<main>\n",
                  embedded_find(page_files, "page.css")->bytes,
                  embedded_find(page_files, "page.js")->bytes);
}

static bool starts_as_page(const char *path)
{
    char start[sizeof DOCTYPE - 1];
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    bool page =
        fread(start, sizeof start, 1, file) == 1 && memcmp(start, DOCTYPE, sizeof start) == 0;
    fclose(file);
    return page;
}

/* With the page's name forgotten, `--html *.c` would otherwise replace a student's program. */
static bool check_replaceable(const char *path, struct error *error)
{
    const char *ending = strrchr(path, '.');
    struct stat old;
    if (ending && (strcasecmp(ending, ".html") == 0 || strcasecmp(ending, ".htm") == 0))
        return true;
    if (stat(path, &old) != 0 || !S_ISREG(old.st_mode) || old.st_size == 0 || starts_as_page(path))
        return true;
    return error_set(error, ERROR_USAGE,
                     "%s is not a page, so it was not replaced; give a name that ends in .html",
                     path);
}

/* Ends the page, writes it, and frees the buffer. */
static bool finish_page(struct buffer *out, const char *path, struct error *error)
{
    markup_add(out, "</main>\n<footer>Judged by hanoi %s</footer>\n</html>\n", HANOI_VERSION);
    bool written =
        check_replaceable(path, error) && io_write_file(path, out->data, out->length, error);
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
    markup_diagnosis(&out, report);
    markup_notes(&out, json_object_get(report, "notes"));
    markup_add(&out, "<div class='card'>");
    report_html_add_evidence(&out, report);
    markup_add(&out, "</div>\n");
    return finish_page(&out, path, error);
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
    begin_page(&out, course_of(grades));
    markup_add(&out, "<section class='overview'>");
    class_table_add_grades(&out, course_of(grades), grades);
    size_t i;
    const json_t *grade;
    json_array_foreach (json_object_get(grades, "grades"), i, grade) {
        begin_entry(&out, i);
        result_html_add_grade(&out, course_of(grades), grade, RESULT_HTML_FIRST_FAILURE);
    }
    markup_add(&out, "</section>\n");
    return finish_page(&out, path, error);
}

static bool write_feedback(const char *path, const char *course, const json_t *grade,
                           struct error *error)
{
    struct buffer out = {0};
    char *title = memory_printf("%s: %s", course, value_text(grade, "user"));
    begin_page(&out, title);
    free(title);
    result_html_add_grade(&out, course, grade, RESULT_HTML_EVERY_TEST);
    return finish_page(&out, path, error);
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
