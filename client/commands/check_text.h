#pragma once

#include "answers/answer.h"
#include "cli/invocation.h"
#include "notation/setup.h"
#include "puzzle/move_log.h"
#include "puzzle/search_list.h"

enum { CHECK_TEXT_EXPLAINED_MOVES = 64 };

/* Judges one text after another for `check`. */
struct check_text {
    struct reader_options options;
    bool explains;
    struct search_list searches;

    /* Of the last text. */
    struct report report;
    struct move_log move_log;
    uint64_t lines[CHECK_TEXT_EXPLAINED_MOVES]; /* of the first moves */
};

struct check_text *check_text_new(const struct invocation *invocation);
void check_text_free(struct check_text *check);

/* Refuses what judging a text of this puzzle would, before any is read. */
bool check_text_check_options(const struct reader_options *options, const struct puzzle *puzzle,
                              bool sized, struct error *error);

/*
 * Returns the encoded report, or NULL. An answer whose text has no bytes is read from `path`,
 * which is NULL or "-" for stdin.
 */
json_t *check_text_judge(struct check_text *check, const struct answer *answer, const char *path,
                         struct error *error);

/* Prints what --explain added to a report, if anything. */
void check_text_print_explanation(const json_t *report);
