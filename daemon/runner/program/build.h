#pragma once

#include "sandbox/sandbox.h"

/* A submission in a sandbox of its own, compiled and ready to run. */
struct build {
    struct program program;
    struct sandbox sandbox;
    struct buffer compiler_output; /* its start, as it came */
    struct program_fault fault;
    bool sandbox_failed;
};

/* False with `fault`. Deinit either way. */
bool build_init(struct build *build, const struct program_request *request, bool confined);
void build_deinit(struct build *build);

/* Makes `fault` a judge's error. Returns false. */
bool build_fail(struct build *build, const struct error *error);
