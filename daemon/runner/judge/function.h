#pragma once

#include "judge/group.h"

/* When a function is judged in place of the program, and what is added to its result. */

/* Why a function is looked at, after the program has been judged. */
enum function_reason {
    FUNCTION_NOT_WANTED,
    FUNCTION_NO_PROGRAM,
    FUNCTION_IF_UNUSED, /* the top level does nothing that shows, and may only set things up */
    FUNCTION_LENIENT,
    FUNCTION_ADVICE, /* only to say that it is right */
};

enum function_reason function_find_reason(const struct group_result *of_program,
                                          const struct program *program, const struct plan *plan);

/* Puts the function's result in place of the program's, and returns true, if it is to count. */
bool function_weigh(struct group_result *result, struct group_result *of_function,
                    enum function_reason reason);

/* For the result of a context that has a call: tries other pegs, and says what was called. */
void function_conclude(struct group_result *result, struct test_context *context);

/* After the diagnosis: adds to the review if a failure may come from arguments that we guessed. */
void function_review_call(struct group_result *result, const struct plan *plan);
