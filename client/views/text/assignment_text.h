#pragma once

#include <jansson.h>

/* Assignments for people, on stdout. */

/* Its terms, and for each test exactly what a program gets and must print. */
void assignment_text_print(const json_t *assignment);

/* An array of them, a row for each. */
void assignment_text_print_table(const json_t *assignments);
