#pragma once

#include <jansson.h>
#include <stdbool.h>

/* A session's events: see docs/protocol.md. */

/* A new event, by nobody, that only says how a session stands. */
json_t *event_text_from_report(const char *name, json_t *report);

/* True if the session can be followed no further. */
bool event_text_is_last(const json_t *event);

/* Who did what: "student1 played AC". Returns `text`. */
char *event_text_describe(const json_t *event, char *text, size_t size);

/* A line on stdout, flushed: the session, what happened, and how things stand. */
void event_text_print(const json_t *event);
