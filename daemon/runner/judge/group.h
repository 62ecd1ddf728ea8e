#pragma once

#include "judge/test_set.h"

/* What a program earned in the tests of one plan. All zeros may be given to deinit. */
struct group_result {
    struct report report;        /* only its verdict, message, diagnosis, notes and review count */
    char note[REPORT_TEXT_SIZE]; /* one more, about the program */
    struct call_description called;
    int passed;
    int total;
    int fixed_size; /* the disks that a program plays with whatever its input, or 0 */
    enum recursion recursive;
    bool solver_is_wrong; /* the diagnosis has found the fault inside the recursive function */
    struct {
        bool any_size;
        bool to_any;
        bool call;
        bool expect;
    } accepted_by; /* the options with which a failing program would pass */
    struct test_set set;
};

void group_result_deinit(struct group_result *result);

/*
 * Runs and judges a plan's tests. `earlier` is a set to learn from, or NULL, and must outlive the
 * result. A failure of ours leaves the context broken.
 */
void group_judge(struct group_result *result, struct test_context *context,
                 const struct test_set *earlier);

/* If the tests shared a run, begins each failure's message with its case. */
void group_name_cases(struct group_result *result);

/* The result of a group none of whose tests could be run. */
struct group_result group_refuse(const struct refusal *refusal, int total);
