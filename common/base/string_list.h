#pragma once

#include <stdbool.h>
#include <stddef.h>

/* A growing list of strings, which it owns. All zeros is an empty list. */
struct string_list {
    char **items; /* ends with NULL, once it holds anything */
    size_t count;
};

/* Frees the strings and leaves an empty list. */
void string_list_deinit(struct string_list *list);

/* Adds a copy. */
void string_list_add(struct string_list *list, const char *text);

/* Adds a string that came from malloc(). */
void string_list_take(struct string_list *list, char *text);

bool string_list_has(const struct string_list *list, const char *text);
bool string_list_has_any_case(const struct string_list *list, const char *text);
