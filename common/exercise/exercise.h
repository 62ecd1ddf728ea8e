#pragma once

#include "exercise/plan.h"

/*
 * A kind of exercise says what is asked, what a program gets, and how one answer is judged. To add
 * one, write its record in a file like moves_exercise.c and list it in exercise.c. The runner's
 * group.c says how a whole group of its tests is judged.
 */
enum exercise_kind {
    EXERCISE_MOVES,
    EXERCISE_VALUE,
    EXERCISE_KIND_COUNT,
};

/* What one answer is judged against. What it points to must outlive the answer. */
struct answer_setup {
    const struct plan *plan;
    const struct puzzle *puzzle;
    const struct search *search;     /* of that puzzle, or NULL */
    const struct reading *reading;   /* what other tests have shown of the format, or NULL */
    const struct value_place *place; /* where they have shown a value to be, or NULL */
    bool infer_disks;                /* take the size from the answer */
    bool read_all;                   /* read on to the end, however early the answer goes wrong */
    struct move_listener listener;   /* optional */
};

struct exercise {
    enum exercise_kind kind;

    /* Whether a plan's settings ask for this kind. */
    bool (*is_asked)(const struct plan *plan);

    /* Refuses settings that this kind cannot work with, with ERROR_USAGE. */
    bool (*check)(const struct plan *plan, struct error *error);

    /* These hold unless the plan has its own: a template for stdin, and the room on stdout. */
    const char *(*input)(const struct plan *plan, const struct puzzle *puzzle);
    uint64_t (*output_limit)(const struct puzzle *puzzle);

    /* The calls that make a recursion a solver and no helper, even after a probe cut it short. */
    uint64_t (*recursive_calls)(const struct puzzle *puzzle);

    /* An answer is judged as it streams by. NULL, with `error`, if it cannot be. */
    void *(*answer_new)(const struct answer_setup *setup, struct error *error);
    /* False once the verdict is certain. */
    bool (*answer_feed)(void *answer, const char *bytes, size_t length);
    void (*answer_finish)(void *answer, struct report *report); /* call it once */
    void (*answer_free)(void *answer);                          /* takes NULL too */
};

extern const struct exercise moves_exercise;
extern const struct exercise value_exercise;

/* The kind that a plan asks for. */
const struct exercise *exercise_of(const struct plan *plan);
