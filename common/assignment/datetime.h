#pragma once

#include <jansson.h>
#include <stdint.h>

#include "base/error.h"

/* Times as people write them. These use the process's zone, so keep them to one thread. */

enum { DATETIME_SIZE = 48 };

/* What a time that leaves out its seconds, or its whole clock, stands for. */
enum datetime_edge { DATETIME_FIRST_SECOND, DATETIME_LAST_SECOND };

/* "2027-01-15 23:59", then perhaps a zone: UTC, +01:00 or Europe/Berlin. Fails with ERROR_USAGE. */
bool datetime_parse(const char *text, enum datetime_edge edge, int64_t *seconds,
                    struct error *error);

/* "2027-01-15 23:59:59 CET". Returns `text`. */
char *datetime_format(int64_t seconds, char text[DATETIME_SIZE]);

/* Sets KEY to the seconds and KEY_text to the time as above, or both to null for 0. */
void datetime_set_field(json_t *object, const char *key, int64_t seconds);
