#pragma once

#include <stdbool.h>

enum verdict {
    VERDICT_OPTIMAL,
    VERDICT_BEST_KNOWN,
    VERDICT_CORRECT,
    VERDICT_SUBOPTIMAL,
    VERDICT_SOLVED,
    VERDICT_UNFINISHED,
    VERDICT_ILLEGAL,
    VERDICT_UNREADABLE,
    VERDICT_FIXED_SIZE,
    VERDICT_WRONG_ANSWER,
    VERDICT_WRONG_METHOD,
    VERDICT_UNSUPPORTED,
    VERDICT_COMPILE_ERROR,
    VERDICT_CRASHED,
    VERDICT_TIME_LIMIT,
    VERDICT_MEMORY_LIMIT,
    VERDICT_OUTPUT_LIMIT,
    VERDICT_JUDGE_ERROR,
};

const char *verdict_name(enum verdict verdict);

/* An unknown name, or NULL, is a judge's error: it must never pass, nor blame a student. */
enum verdict verdict_from_name(const char *name);

int verdict_exit_code(enum verdict verdict);

/* Optimal, best known or correct. */
bool verdict_passes(enum verdict verdict);

/* The goal was reached, in however many moves. */
bool verdict_is_solved(enum verdict verdict);

/* The exit code of a batch: the highest, but our own failure wins. */
int verdict_combine_exit_codes(int a, int b);
