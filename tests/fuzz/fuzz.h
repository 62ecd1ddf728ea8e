#pragma once

#include <jansson.h>
#include <stdint.h>

#include "base/error.h"

/* Each target defines this. libFuzzer calls it, or else replay.c does. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* What is left of an input. */
struct input {
    const char *bytes;
    size_t length;
};

/* Uses up a byte to choose a number below `bound`; 0 once there are none. */
int input_choose(struct input *input, int bound);

/* Uses up a line, and returns it as a new string without its line feed. */
char *input_line(struct input *input);

_Noreturn void fuzz_fail(const char *claim, const char *file, int line);

#define insist(claim) ((claim) ? (void)0 : fuzz_fail(#claim, __FILE__, __LINE__))

/* Valid UTF-8 that cannot drive a terminal. */
bool fuzz_is_printable(const char *text);

/* The same of every string in a value. */
bool fuzz_is_all_printable(const json_t *value);

/* It has a code, and a message that can be shown. */
bool fuzz_is_clear(const struct error *error);
