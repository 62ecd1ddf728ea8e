#pragma once

#include "exercise/plan.h"
#include "program/outline.h"

/* A caller ends with this status, and the reason on stderr, when it cannot make the call. */
enum { CALL_FAILED_STATUS = 97 };

/* How one function is called. */
struct call {
    const struct function *function;
    struct signature signature; /* with an argument for each of the function's parameters */
    enum answer_place place;    /* never ANSWER_ANYWHERE */
    const char *labels;         /* the option's text, or NULL */
    bool is_used;               /* the student's own code calls it too */
};

/* What a result says of a call. All zeros means that nothing was called. */
struct call_description {
    const char *answer;
    bool is_used;
    char function[SIGNATURE_TEXT_SIZE];
    char call[REPORT_TEXT_SIZE]; /* as --call takes it */
    char example[REPORT_TEXT_SIZE];
};

/* Adds the words that tell a caller what to do. docs/recipes.md describes them. */
void call_add_words(const struct call *call, const struct puzzle *puzzle,
                    struct string_list *words);

/* How many of the function's parameters are not left to their defaults. */
size_t call_count_passed(const struct call *call);

/* Whether any peg is an argument, or the object whose method is called. */
bool call_has_pegs(const struct call *call);

/* With an example of the call for that puzzle. */
struct call_description call_describe(const struct call *call, const struct puzzle *puzzle);

/*
 * The plan's puzzle with that many disks, or its smallest if it cannot be resized. Its step is 1 if
 * it has any.
 */
struct puzzle call_small_puzzle(const struct plan *plan, int disks);
