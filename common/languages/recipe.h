#pragma once

#include <jansson.h>

#include "base/error.h"

/*
 * A recipe says how one language is recognised, built and run: docs/languages.md lists the keys. It
 * is held as an object that maps each key, and "name", to the array of that key's lines.
 */

/* A new object of recipes by name: ours, then the site's from `path`, which need not exist. */
json_t *recipe_load_all(const char *path, struct error *error);

/* One line of a key. NULL past the last. */
const char *recipe_line(const json_t *recipe, const char *key, size_t index);

/* The first line of a key, or NULL. */
const char *recipe_value(const json_t *recipe, const char *key);

/* A new array of the words on all lines of a key. Double quotes keep a word together. */
json_t *recipe_words(const json_t *recipe, const char *key);

bool recipe_has_word(const json_t *recipe, const char *key, const char *word);

/* Whether any line of a key, as a regular expression, matches the text. */
bool recipe_matches(const json_t *recipe, const char *key, const char *text);

/* Cuts "LEFT => RIGHT" at its first arrow. Returns a copy of LEFT; `right` points into `rule`. */
char *recipe_split_rule(const char *rule, const char **right);
