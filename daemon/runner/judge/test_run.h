#pragma once

#include "exercise/value_read.h"
#include "judge/call.h"
#include "program/inspect.h"
#include "puzzle/move_log.h"

/* How a program must be run; see run_mode.h. All zeros is the usual way. */
struct run_mode {
    bool is_known;
    bool refuses_arguments;
    bool writes_file;    /* its answer is in output.txt */
    bool keeps_own_file; /* it needs the input.txt that came with it */
};

/* What the tests of one group have in common. Zero what is not given. */
struct test_context {
    const struct sandbox *sandbox;
    const struct program *program;
    const struct plan *plan;
    const struct call *call;   /* NULL unless the program is a function's caller */
    struct run_mode *run_mode; /* the program's, in all groups; NULL for the usual one */

    bool prompts_last; /* the program is known to ask for more input only after all its moves */

    struct value_place place; /* where it prints a value, once that is learnt */

    struct buffer *probe_report; /* gets the end of what a probe reports; NULL for a test */

    bool broken; /* by a failure of ours: tests are then judge's errors, and nothing is run */
    struct error error;

    struct {
        struct puzzle puzzle;
        struct search *search;
    } searches[MAX_DISKS + 1];
};

void test_context_deinit(struct test_context *context);

/* The search that judging a puzzle needs, or NULL. It lasts until the next call. */
const struct search *test_context_search(struct test_context *context, const struct puzzle *puzzle);

/* How a run's output is to be judged. */
struct judge_options {
    struct puzzle puzzle;
    const struct reading *reading; /* NULL to infer it from this output alone */
    bool infer_disks;              /* and read every move, however early one is illegal */
    bool defer;                    /* if the output can be kept, leave it for test_run_again() */
};

/* One case's part of a run that it shared with others. The text is borrowed. */
struct case_part {
    struct slice answer; /* its bytes are NULL if the run was not shared */
    bool is_missing;     /* the output has ended before it */
    struct slice extra;  /* a line of it that answers a case after the last, or empty */
};

/* What a program did with one input, whatever we make of it. */
struct execution {
    struct puzzle given;
    struct process_end end;
    bool took_input;
    enum input_end input_end;
    uint64_t output_limit;
    bool over_output_limit;
    struct buffer opening; /* of stdout: up to READING_WINDOW bytes */
    bool overflowed;       /* there was more */
    struct buffer errors;  /* the end of stderr */
    enum program_symptom symptom;
    char crash_addresses[INSPECT_ADDRESSES_SIZE];
    struct case_part part;
};

/* A run that is not judged as it goes, so that all its stdout is kept. */
struct recording {
    struct execution execution; /* with no puzzle and no opening */
    struct buffer output;
};

void recording_deinit(struct recording *recording);

/* A run and its judgement. */
struct test_run {
    struct execution execution;
    struct report report;
    bool skipped;              /* so it has no log */
    bool deferred;             /* so only its execution is known yet */
    enum verdict text_verdict; /* before the way that the run ended was weighed */
    struct move_log *log;
    uint64_t move_lines[256]; /* where the first moves are in the output */
    bool read_all;            /* the program ended by itself, and we read its every move */
    uint64_t digest;          /* of the pegs of the moves read */
};

/* Gives the program the input for `given`, as its only case if the plan has cases. */
struct test_run *test_run_new(struct test_context *context, const struct puzzle *given,
                              const struct judge_options *options);

/* Gives the program those puzzles in one run. There is only one unless the plan has cases. */
struct recording test_run_record(struct test_context *context, const struct puzzle *puzzles,
                                 int count, uint64_t most_bytes);

/* Judges one case's part of such a run. */
struct test_run *test_run_of_case(struct test_context *context, const struct execution *execution,
                                  const struct judge_options *options);

/* Another judgement of the same input. The program is run again only if its output was long. */
struct test_run *test_run_again(struct test_context *context, const struct test_run *earlier,
                                const struct judge_options *options);

/*
 * A test that is not run, since a smaller one has exceeded a limit. It shares that one's verdict.
 */
struct test_run *test_run_skip(const struct puzzle *puzzle, const struct test_run *smaller);

void test_run_free(struct test_run *test);

/* The program exceeded a limit, as it would with more disks too. */
bool test_run_exceeded_limit(const struct test_run *test);
