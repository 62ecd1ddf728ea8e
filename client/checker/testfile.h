#pragma once

#include <stddef.h>

#include "checker/settings.h"
#include "puzzle/puzzle.h"

enum { TESTFILE_MOST_BYTES = 16 << 10 };

/*
 * The puzzle of a test file, which holds what `judge` gives a solver. The size always comes from
 * the file. The settings supply what it leaves out, and may not contradict it.
 */
bool testfile_parse(const char *text, const struct settings *settings, struct puzzle *puzzle,
                    struct error *error);
