#pragma once

#include "judge/test_run.h"

/* Whether a program that ignores its input only prints moves that its author wrote down. */
enum stored_answer { STORED_NO, STORED_PERHAPS, STORED_YES };

/* `test` is its run, judged at its own size. */
enum stored_answer stored_answer_detect(const struct program *program, const struct test_run *test);
