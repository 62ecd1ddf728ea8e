#pragma once

#include "assignment/assignment.h"
#include "puzzle/review.h"
#include "puzzle/verdict.h"

/*
 * A result is what a job gives: what the runner found in each group of tests, together with what
 * that group asked. It is stored as JSON, since most of it is only ever shown. What decides its
 * verdict and its score is read into these structs, and a result that lacks any of it is refused.
 */

struct result_group {
    struct assignment_group asked; /* outside an assignment, only `hidden` and `test_count` */
    enum verdict verdict;
    int passed;
    bool fixed_size; /* the program ignores its input */
    size_t verdict_count;
    enum verdict *verdicts; /* of its tests */
    const json_t *encoded;
};

/* What grades need of a result. */
struct result_summary {
    bool has_verdict; /* false if no group may be seen */
    enum verdict verdict;
    json_t *diagnosis; /* {code, message, file, line}, borrowed; or NULL */
    json_t *review;    /* borrowed; NULL if 1.0.0 stored it. See result_summary_review() */
    bool has_fix;
    int passed;
    int total;
    bool has_score; /* false outside an assignment, and if result_is_unjudged() */
    double score;
    bool has_possible; /* false outside an assignment */
    double possible;
};

/* The share of its points, from 0 to 1, that a verdict earns in a group. */
double result_credit(const struct assignment_group *group, enum verdict verdict);

/* The points that a group earns. */
double result_score_group(const struct result_group *group);

bool result_is_our_failure(const struct result_summary *summary);

/* Our own failure, a file that we cannot run, or a text that can be read in several ways. */
bool result_is_unjudged(const struct result_summary *summary);

/* Adds why a person should look at the result. */
void result_summary_review(const struct result_summary *summary, struct review *review);

json_t *result_summary_encode(const struct result_summary *summary);
bool result_summary_decode(struct result_summary *summary, const json_t *encoded,
                           struct error *error);

/* A new {all, visible}: the encoded summaries with and without the hidden groups. Or NULL. */
json_t *result_summarize(const json_t *encoded, struct error *error);

/*
 * A new reference to the result as people see it, or NULL: one verdict, with the message and the
 * diagnosis of the first group that fails, all the tests, and all their reviews. Hidden groups
 * leave no trace unless `show_hidden`. If the groups are an assignment's, it also has {score,
 * possible, groups}.
 */
json_t *result_describe(const json_t *encoded, bool show_hidden, struct error *error);

/* A result in which every group of a job's request is a judge's error. */
json_t *result_of_failure(const json_t *request, const char *message);
