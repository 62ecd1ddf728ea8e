#pragma once

#include <jansson.h>
#include <stdbool.h>

/* What went wrong in a class. `rows` is an array of results or of grades. */

/* A new [{code, count}], commonest first: by the diagnosis, or else by the verdict. */
json_t *mistakes_text_count(const json_t *rows);

/* Whether a result or a grade has a fix. */
bool mistakes_text_has_fix(const json_t *row);

#define MISTAKES_TEXT_FIXABLE "One small fix would make these pass"

/* Prints the commonest mistakes, and the field `key` of each row that has a fix. */
void mistakes_text_print(const json_t *rows, const char *key);
