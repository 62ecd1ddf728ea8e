#pragma once

#include <jansson.h>
#include <stdbool.h>

/* A session's events: see docs/protocol.md. */

/* Who did what: "student1 played AC". Returns `text`. */
char *event_text_describe(const json_t *event, char *text, size_t size);

/* A line on stdout, flushed: the session, what happened, and how things stand. */
void event_text_print(const json_t *event);
