#pragma once

#include "submissions/submissions.h"

/* Reads every submission and prints whose it is and what it holds. Returns the exit code. */
int submissions_text_print(struct submissions *submissions, bool json);
