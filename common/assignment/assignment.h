#pragma once

#include <jansson.h>
#include <stdint.h>

#include "assignment/reveal.h"
#include "base/error.h"
#include "wire/protocol.h"

enum scoring { SCORING_ALL, SCORING_EACH };
enum counting { COUNTING_BEST, COUNTING_LAST };
enum late_period { LATE_PER_HOUR, LATE_PER_DAY, LATE_ONCE };

/* The words for these, in a file and when stored. Each list ends with NULL. */
extern const char *const assignment_scoring_names[];
extern const char *const assignment_counting_names[];

/* One [test NAME] or [puzzle NAME] section. */
struct assignment_group {
    char name[LIMIT_NAME_BYTES + 1];
    double points;
    bool hidden;
    bool personal; /* each student has a start of their own */
    enum scoring scoring;
    double solved_share; /* in per cent */
    json_t *settings;    /* a plan's */
    int test_count;      /* of that plan */
    int64_t seconds;     /* its longest run */

    bool is_puzzle;      /* the rest is only for a puzzle */
    bool hints;          /* may be asked for */
    int64_t fingerprint; /* of its name and its puzzle: a finish counts only where that is equal */
};

/* It owns all that it points to. Points and percentages have two decimals. */
struct assignment {
    char name[LIMIT_NAME_BYTES + 1];
    char *title;       /* or NULL */
    char *description; /* lines of safe text, or NULL */
    int64_t due;       /* 0 if there is no deadline */
    bool takes_late_work;
    double late_penalty; /* in per cent, for each period */
    enum late_period late_period;
    int64_t late_until; /* the end of the time for late work, or 0 */
    int64_t attempts;   /* 0 for any number */
    enum counting counting;
    enum reveal reveal;
    json_t *languages; /* a list of names, or NULL for any */
    json_t *with;      /* a list of the paths of the teacher's files */
    bool is_lab;       /* its groups are puzzles */
    size_t group_count;
    struct assignment_group *groups;
};

void assignment_deinit(struct assignment *assignment);
void assignment_group_deinit(struct assignment_group *group);

/* As they are stored and sent. Encoding gives a new reference. Deinit even if decoding fails. */
json_t *assignment_encode(const struct assignment *assignment);
bool assignment_decode(struct assignment *assignment, const json_t *encoded, struct error *error);
json_t *assignment_group_encode(const struct assignment_group *group);
bool assignment_group_decode(struct assignment_group *group, const json_t *encoded,
                             struct error *error);

/* The copy has settings of its own. */
struct assignment_group assignment_group_copy(const struct assignment_group *group);

/* Checks a group's settings, and sets its `test_count` and `seconds` from them. */
bool assignment_group_plan(struct assignment_group *group, struct error *error);

/* A new array of {disks, puzzle, input, optimum}. `optimum` is null where it takes a search. */
json_t *assignment_group_describe_tests(const struct assignment_group *group);

/* The sum of the groups' points. */
double assignment_possible(const struct assignment *assignment, bool with_hidden);
