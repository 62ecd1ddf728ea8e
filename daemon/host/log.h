#pragma once

#include "base/error.h"

/* Writes one line to stderr. The text is cleaned, so it may quote what a peer sent. */
void log_line(const char *format, ...) PRINTF_LIKE(1);

/* Sends stderr to a file from now on, which also tells whoever started us that we are ready. */
bool log_redirect(const char *path, struct error *error);
