#pragma once

#include <stddef.h>

#include "base/error.h"

/*
 * Called for each `key = value`, and with a NULL key and value at each [heading]. All three texts
 * are trimmed UTF-8 that lasts for the call, and the key is in lower case. The section is "" before
 * the first heading. Return false, with `error`, to stop.
 */
typedef bool ini_callback(void *context, const char *section, const char *key, const char *value,
                          int line, struct error *error);

/*
 * Reads INI text as editors save it: in any common encoding, with any line ends and indentation.
 * A line that starts with # or ; is a comment. A value is the rest of its line, whatever it holds
 * and however long it is. The first mistake is reported as ERROR_USAGE, "NAME:LINE: message".
 */
bool ini_read(const char *name, const char *bytes, size_t length, ini_callback *callback,
              void *context, struct error *error);

/* For a value that is not free text: a # or a ; after white space begins a comment. */
size_t ini_length_before_comment(const char *value);
