#pragma once

#include "fixes/statements.h"

/*
 * A function as it stands in the student's text, with its calls to itself. Unlike the outline, this
 * knows the offset of every part, and can be read from a file that does not compile.
 */

enum { ROUTINE_MAX_PARAMETERS = 10, ROUTINE_MAX_CALLS = 6, ROUTINE_NONE = -1 };

#define ROUTINE_PRINTS "print printf println Printf Println cout log"

struct routine_call {
    struct range range;
    struct range arguments[ROUTINE_MAX_PARAMETERS]; /* by parameter; empty if it is left out */
    const struct statement *statement;              /* NULL outside the function */
};

struct routine {
    const struct student_code *code;
    struct range name, body;
    struct range parameters[ROUTINE_MAX_PARAMETERS]; /* their names */
    int parameter_count;
    struct statements statements;

    struct routine_call calls[ROUTINE_MAX_CALLS];
    int call_count;
    struct routine_call start; /* the first call from outside; its range is empty if none */

    int size;    /* the parameter that is the number of disks, or ROUTINE_NONE */
    int pegs[3]; /* the parameters that are pegs, in the order of the heading */
    int peg_count;
};

/* Steps through the functions of a file. Set `code` and zero the rest. */
bool routine_next(struct routine *routine);

/* Whether it looks like a recursive solver, perhaps one that lacks a call. */
bool routine_is_solver(const struct routine *routine);

const struct routine_call *routine_last_call(const struct routine *routine);

/* Whether it calls itself in that range. */
bool routine_recurses(const struct routine *routine, struct range range);

/* Which of `pegs` a word is, or ROUTINE_NONE. */
int routine_peg(const struct routine *routine, struct range word);

bool routine_tests_size(const struct routine *routine, const struct statement *statement);

/*
 * Whether a statement seems to make or print a move: it uses a peg, but not to recurse. That is
 * true of a guard too, such as `if source:`.
 */
bool routine_is_move(const struct routine *routine, const struct statement *statement);

/* The first such statement that starts in a range, or NULL. */
const struct statement *routine_find_move(const struct routine *routine, struct range range);

/* Whether it only works out the third peg from the other two. */
bool routine_sets_spare(const struct routine *routine, const struct statement *statement);

bool routine_is_return(const struct routine *routine, const struct statement *statement);
