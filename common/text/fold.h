#pragma once

#include <stdbool.h>

/* Ways to compare what people type. Each takes UTF-8, and the first three return a new string. */

/* In lower case and otherwise as it is, for logins. */
char *fold_case(const char *text);

/* Its words in lower case and without accents, with one space between them. */
char *fold_words(const char *text);

/* The same with no spaces, except between digits: "HW 1" is "hw1", but "hw1.1" is not "hw11". */
char *fold_key(const char *text);

bool fold_equal(const char *left, const char *right);
