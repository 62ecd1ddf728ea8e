#pragma once

#include <jansson.h>

/*
 * Starts a sandbox, and judges a small program in each language. Takes {recipes?, sandbox} and
 * returns {sandbox: {ok, message}, languages: [{name, ok, package, message}]}.
 */
json_t *doctor_examine(const json_t *request);
