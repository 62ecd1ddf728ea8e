#pragma once

#include <jansson.h>

#include "base/buffer.h"
#include "system/output_file.h"
#include "views/html/answers_html.h"

/* Web pages, each one file that needs no other. docs/pages.md says what they show. */

extern const struct output_file_kind html_page;

/* `report` may also have an "excerpt", and "labels": an array of the pegs' names. */
bool html_write_report(const char *path, const char *title, const json_t *report,
                       struct error *error);

/* Many texts, with their summary. */
bool html_write_answers(const char *path, const char *title, const json_t *summary,
                        const struct answers_html *rows, struct error *error);

/* An array of results, any of which may be {path, error}. One alone gets a page of its own. */
bool html_write_results(const char *path, const json_t *results, struct error *error);

/* The whole class. */
bool html_write_grades(const char *path, const json_t *grades, struct error *error);

/* Appends the whole page of one of those grades. */
void html_add_feedback(struct buffer *out, const json_t *grades, const json_t *grade);

/* Creates the folder, with a page for each student that shows nothing of the others. */
bool html_write_feedback(const char *folder, const json_t *grades, struct error *error);
