#pragma once

#include "submissions/submissions.h"

/* Reads every submission and prints whose it is and what it holds. Returns the exit code. */
int submissions_text_print(struct submissions *submissions, bool json);

/* On stderr, so that they are seen beside JSON and CSV too. */
void submissions_text_print_notes(const struct submissions *submissions);

/* Prints, after a table, each row's "file_notes": what was left out of its files, or assumed. */
void submissions_text_print_file_notes(const json_t *rows);

/* The names in what download_fetch() returns. */
void submissions_text_print_files(const json_t *list);
