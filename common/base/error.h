#pragma once

#include <stdbool.h>

#define PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1), nonnull(index)))
#define VPRINTF_LIKE(index) __attribute__((format(printf, index, 0), nonnull(index)))

/* Why something failed: a stable code for programs and a sentence for people. */
struct error {
    char code[32];
    char message[1024];
};

/* The code for a request that could never be right, whatever the state. Clients exit with 2. */
#define ERROR_USAGE "usage"

/*
 * These return false, so that a failing function can end with `return error_set(...)`.
 * The message is cleaned as by text_clean(), so it may quote a user's text as it came.
 */
bool error_set(struct error *error, const char *code, const char *format, ...) PRINTF_LIKE(3);

/* Code "system", with errno's text after the message. */
bool error_from_errno(struct error *error, const char *format, ...) PRINTF_LIKE(2);

/* Puts "CONTEXT: " before the message and keeps the code. */
bool error_prefix(struct error *error, const char *format, ...) PRINTF_LIKE(2);

bool error_is(const struct error *error, const char *code);
