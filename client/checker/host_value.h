#pragma once

#include "checker/host_verdict.h"

/* As host_verdict_make(), for an output that is a value. */

enum { HOST_VALUE_MOST_BYTES = 16 << 20 }; /* of an output, and of the jury's answer */

/* For `compare`: the jury's answer counts as `judge` counts the output of `expect-from`. */
enum host_verdict host_value_compare(const char *expected, const struct settings *settings,
                                     FILE *output, struct report *report, struct error *error);

/* For `expect`. `input` is the text of the test's file. */
enum host_verdict host_value_expect(const char *input, const struct puzzle *puzzle,
                                    const struct settings *settings, FILE *output,
                                    struct report *report, struct error *error);
