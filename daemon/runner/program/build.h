#pragma once

#include "program/program.h"

/* A submission in a sandbox of its own, compiled and ready to run. */
struct build {
    struct program program;
    struct sandbox sandbox;
    struct buffer compiler_output; /* its start, as it came */
    struct refusal refusal;
    bool sandbox_failed;
    bool compiler_failed; /* it ran, and gave no program */
};

/* False with `refusal`. Deinit either way. */
bool build_init(struct build *build, const struct program_request *request, bool confined);
void build_deinit(struct build *build);

/* Makes `refusal` a judge's error. Returns false. */
bool build_fail(struct build *build, const struct error *error);
