#pragma once

#include <stddef.h>

/* A new string of composed UTF-8, from the name of a file in UTF-8, GBK or code page 437. */
char *unicode_from_file_name(const char *bytes, size_t length);

/* How many columns of a terminal a line of text takes. */
int unicode_width(const char *text);
