#pragma once

#include "base/buffer.h"

/* Appends text so that it stays text inside another format. */

enum escape_place {
    ESCAPE_ANYWHERE,      /* in an element or a quoted attribute, as UTF-8 */
    ESCAPE_ASCII_ELEMENT, /* in an element, for a reader whose encoding is not known */
};

/* For XML and HTML. Invalid bytes, and controls but for tabs and line feeds, become U+FFFD. */
void escape_xml(struct buffer *out, const char *text, enum escape_place place);

/* A cell of CSV. It gets quotes if `quoted`, or if it has a quote, a line end or a separator. */
void escape_csv(struct buffer *out, const char *text, const char *separators, bool quoted);
