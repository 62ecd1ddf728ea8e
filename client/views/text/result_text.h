#pragma once

#include <jansson.h>
#include <stdbool.h>

/* Judged programs, on stdout. A result may also be {path, error}, for one that was never sent. */

/* Each test, and all that is known about the first failure. */
void result_text_print_one(const json_t *result);

/* The same in two parts. Only the second, the cause and the score, can change with a search. */
void result_text_print_tests(const json_t *result);
void result_text_print_cause(const json_t *result);

/* False if the assignment tells this reader only the verdict. */
bool result_text_shows_details(const json_t *result);

/* An array of results: a row for each, then the reasons to review any, and a summary. */
void result_text_print_table(const json_t *results);
void result_text_print_csv(const json_t *results);

int result_text_exit_code(const json_t *result);

size_t result_text_count_passed(const json_t *results);

/* True if any of an array of results has a score. */
bool result_text_are_scored(const json_t *results);

/* The smallest test that fails, or NULL. */
const json_t *result_text_first_failure(const json_t *result);

/* The notes of the program and of its tests, each once, as a new array. */
json_t *result_text_gather_notes(const json_t *result);

/* What a table of tests shows, besides the columns that it always has. */
struct result_columns {
    bool has_group, has_step;
    bool has_own_input; /* so tests are named, and not only numbered by their disks */
    bool has_values;    /* so its figures are answers, and not only numbers of moves */
};

struct result_columns result_text_choose_columns(const json_t *tests);

/* Which test it is, what it gave and what was wanted: values, or numbers of moves. */
struct result_cells {
    char test[48], found[48], expected[48];
};

struct result_cells result_text_fill_cells(const json_t *test, struct result_columns columns);
