#pragma once

#include "program/program.h"

/* Turns files that are not source, such as notebooks, into source by a recipe's `convert`. */

/* Owns what converted uploads borrow. All zeros is an empty one. */
struct conversions {
    struct string_list texts;
    bool sandbox_failed;
};

void conversions_deinit(struct conversions *conversions);

/*
 * Gives each such file of the request its recipe and its source as bytes, or else a
 * `convert_error`. False for a failure of ours.
 */
bool convert_files(struct conversions *conversions, struct program_request *request, bool confined,
                   struct error *error);
