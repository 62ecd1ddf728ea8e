#pragma once

#include <stdbool.h>

/*
 * How a language writes the few statements that a fix may add. In a template, $1 and $2 are filled
 * in, and a tab is one level of the student's indentation.
 */
struct dialect {
    const char *language;
    bool is_indented;       /* blocks have no braces */
    const char *base_case;  /* $1 is the size, and $2 a return statement */
    const char *swap;       /* of $2 and $3, if the size $1 is even */
    const char *collect[2]; /* ways to add the result of the call $2 to $1 */
    const char *delegate;   /* yields all that the call $2 yields */
    const char *empty;      /* a list */
    const char *joiner; /* of a string and a value; NULL if a name goes in braces in the string */
    const char *string_prefix; /* that makes such braces work */
};

/* A site's own language is taken to be like C. */
const struct dialect *dialect_find(const char *language);
