#pragma once

#include <jansson.h>

#include "base/buffer.h"
#include "base/option.h"
#include "base/string_list.h"
#include "exercise/signature.h"
#include "notation/transcript.h"

enum call_mode { CALL_IF_NO_PROGRAM, CALL_NO, CALL_AUTO, CALL_SIGNATURE };

/* Where a function's answer is. The last two are the judge's own kinds of "returned". */
enum answer_place {
    ANSWER_ANYWHERE,
    ANSWER_PRINTED,
    ANSWER_RETURNED,
    ANSWER_STACKS,
    ANSWER_KEPT,  /* moves in a variable */
    ANSWER_VALUE, /* a value, and not moves */
};

/* Whether an answer is made by recursion. */
enum recursion { RECURSION_UNKNOWN, RECURSION_NO, RECURSION_YES };

/* Whether all tests go into one run, and how a program knows where they end. */
enum cases_mode { CASES_NONE, CASES_COUNT, CASES_EOF, CASES_UNTIL };

/* The value of `expect` that asks for the fewest moves. */
#define PLAN_COUNT_TEMPLATE "{optimum}"

enum { MAX_TESTS = MAX_DISKS };

/*
 * How a program is to be tested. Its settings are a map of strings with the names of `judge`'s
 * options, and are the same on the command line, in an assignment file and on the wire.
 */
struct plan {
    const struct exercise *exercise; /* see exercise.h */
    int test_count;
    struct puzzle puzzles[MAX_TESTS]; /* smallest first; with steps, one for each size and step */
    bool scrambled;                   /* their starts come from a seed */
    struct reader_options reader;
    const char *input;       /* a template, or NULL */
    const char *args;        /* a template, or NULL */
    const char *expect;      /* a template, or NULL */
    const char *steps;       /* as they were given, or NULL; each puzzle has its own */
    const char *expect_from; /* the teacher's program, or NULL */
    const json_t *expected;  /* its outputs, as in expected.h; only the runner sets them */
    const char *cases;       /* as it was given, or NULL; the next two are what it means */
    enum cases_mode cases_mode;
    const char *cases_end; /* the last line, for CASES_UNTIL */
    bool any_size;
    bool lenient;
    const char *call, *answer; /* as they were given, or NULL; the next three are what they mean */
    enum call_mode call_mode;
    struct signature signature;
    enum answer_place place;
    const char *recursion_rule; /* as it was given, or NULL */
    enum recursion recursion;   /* what that asks for; unknown if either will do */
    uint64_t cpu_ms;
    uint64_t wall_ms;
    uint64_t memory_bytes;
    uint64_t output_bytes;  /* 0 to scale it to the puzzle */
    const char *fix_time;   /* as it was given, or NULL to leave it to the daemon */
    uint64_t fix_ms;        /* what that means: the CPU time for finding a fix */
    const json_t *settings; /* NULL in a plan from plan_init_larger() */
};

/*
 * The settings are the puzzle's options and these, which are in four parts because some commands
 * take only some. To add a setting, give it a field and a row.
 */
extern const struct option_spec plan_label_options[];
extern const struct option_spec plan_reader_options[];
extern const struct option_spec plan_format_options[];
extern const struct option_spec plan_program_options[];

/* Each of all the settings in turn. NULL past the last. */
const struct option_spec *plan_setting(size_t index);

/* The text of one of some settings, or NULL. */
static inline const char *plan_text(const json_t *settings, const char *name)
{
    return json_string_value(json_object_get(settings, name));
}

/* Borrows the settings. Fails with ERROR_USAGE. */
bool plan_init(struct plan *plan, const json_t *settings, struct error *error);

/* The same plan with the next `count` sizes as its tests. False if its puzzle has no such sizes. */
bool plan_init_larger(struct plan *larger, const struct plan *plan, int count);

/* Reads a value of `fix-time`. `name` is what an error calls it. */
bool plan_read_fix_time(const char *name, const char *text, uint64_t *ms, struct error *error);

/* Whether a program may take the puzzle's start and goal for granted. */
bool plan_is_usual(const struct plan *plan, const struct puzzle *puzzle);

/* Appends what a program gets on stdin. */
void plan_input(const struct plan *plan, const struct puzzle *puzzle, struct buffer *out);

/* Adds the arguments that a program gets. */
void plan_arguments(const struct plan *plan, const struct puzzle *puzzle, struct string_list *out);

uint64_t plan_output_limit(const struct plan *plan, const struct puzzle *puzzle);

static inline const struct puzzle *plan_last_puzzle(const struct plan *plan)
{
    return &plan->puzzles[plan->test_count - 1];
}

/* Whether it asks for a function, so that no program is run. */
static inline bool plan_wants_function(const struct plan *plan)
{
    return plan->call_mode == CALL_AUTO || plan->call_mode == CALL_SIGNATURE;
}

static inline bool plan_asks_for_value(const struct plan *plan)
{
    return plan->expect || plan->expect_from;
}

/* An option that says how the answer must be printed, or NULL. */
static inline const char *plan_format_option(const struct plan *plan)
{
    return plan->reader.total ? "total" : plan->reader.exact ? "exact" : NULL;
}

/* Such as "printed". */
const char *plan_place_name(enum answer_place place);

/* A sentence that tells a student where the answer must be, if the plan has a place for it. */
const char *plan_place_demand(const struct plan *plan);

/* The longest that all its tests may run. */
uint64_t plan_seconds(const struct plan *plan);
