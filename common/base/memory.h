#pragma once

#include <stddef.h>

#include "base/error.h"

#define LENGTH_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Declares a struct on which TYPE_deinit() is called when it goes out of scope. */
#define SCOPED(type) __attribute__((cleanup(type##_deinit))) struct type

/*
 * These end the program when memory runs out. Every size that a peer can influence is bounded
 * before it gets here, and whatever was acknowledged is already stored. Release with free().
 */
void *memory_new(size_t count, size_t size) __attribute__((returns_nonnull)); /* zeroed */
void *memory_resize(void *block, size_t count, size_t size) __attribute__((returns_nonnull));
char *memory_string(const char *bytes, size_t length) __attribute__((returns_nonnull));
char *memory_strdup(const char *text) __attribute__((returns_nonnull));
char *memory_printf(const char *format, ...) PRINTF_LIKE(1) __attribute__((returns_nonnull));
