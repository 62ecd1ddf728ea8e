#pragma once

#include "assignment/plan.h"
#include "puzzle/move_log.h"
#include "sandbox.h"

/* What the trials of one group have in common. Zero what is not given. */
struct bench {
    const struct sandbox *sandbox;
    const struct program *program;
    const struct plan *plan;

    bool prompts_last; /* the program is known to ask for more input only after all its moves */

    bool broken; /* by a failure of ours: trials are then judge's errors, and nothing is run */
    struct error error;

    struct {
        struct puzzle puzzle;
        struct search *search;
    } searches[MAX_DISKS + 1];
};

void bench_deinit(struct bench *bench);

/* How a run's output is to be judged. */
struct question {
    struct puzzle puzzle;
    const struct reading *reading; /* NULL to infer it from this output alone */
    bool infer_disks;              /* and hear every move, however early one is illegal */
};

/* What a program did with one input, whatever we make of it. */
struct run {
    struct puzzle given;
    struct outcome outcome;
    bool took_input;
    uint64_t output_limit;
    bool flooded;
    struct buffer opening; /* of stdout: up to READING_WINDOW bytes */
    bool overflowed;       /* there was more */
    struct buffer errors;  /* the end of stderr */
    enum program_symptom symptom;
};

/* A run and its judgement. */
struct trial {
    struct run run;
    struct report report;
    enum verdict text_verdict; /* before the way that the run ended was weighed */
    struct move_log *recording;
    bool heard_all;  /* the program ended by itself, and we heard its every move */
    uint64_t digest; /* of the pegs of the moves heard */
};

/* Gives the program the input for `given`. */
struct trial *trial_new(struct bench *bench, const struct puzzle *given,
                        const struct question *question);

/* Another judgement of the same input. The program is run again only if its output was long. */
struct trial *trial_again(struct bench *bench, const struct trial *earlier,
                          const struct question *question);

void trial_free(struct trial *trial);

/* The program passed a limit, as it would with more disks too. */
bool trial_ran_away(const struct trial *trial);
