#include "puzzle/verdict.h"

#include <string.h>

#include "base/memory.h"

static const struct {
    const char *name;
    int exit_code;
} verdicts[] = {
    [VERDICT_OPTIMAL] = {"optimal", 0},
    [VERDICT_BEST_KNOWN] = {"best-known", 0},
    [VERDICT_CORRECT] = {"correct", 0},
    [VERDICT_SUBOPTIMAL] = {"suboptimal", 10},
    [VERDICT_SOLVED] = {"solved", 10},
    [VERDICT_UNFINISHED] = {"unfinished", 11},
    [VERDICT_ILLEGAL] = {"illegal", 12},
    [VERDICT_UNREADABLE] = {"unreadable", 13},
    [VERDICT_FIXED_SIZE] = {"fixed-size", 11},
    [VERDICT_WRONG_ANSWER] = {"wrong-answer", 15},
    [VERDICT_WRONG_METHOD] = {"wrong-method", 15},
    [VERDICT_UNSUPPORTED] = {"unsupported", 14},
    [VERDICT_COMPILE_ERROR] = {"compile-error", 14},
    [VERDICT_CRASHED] = {"crashed", 14},
    [VERDICT_TIME_LIMIT] = {"time-limit", 14},
    [VERDICT_MEMORY_LIMIT] = {"memory-limit", 14},
    [VERDICT_OUTPUT_LIMIT] = {"output-limit", 14},
    [VERDICT_JUDGE_ERROR] = {"judge-error", 1},
};

const char *verdict_name(enum verdict verdict)
{
    return verdicts[verdict].name;
}

enum verdict verdict_from_name(const char *name)
{
    for (size_t i = 0; name && i < LENGTH_OF(verdicts); i++)
        if (strcmp(verdicts[i].name, name) == 0)
            return (enum verdict)i;
    return VERDICT_JUDGE_ERROR;
}

int verdict_exit_code(enum verdict verdict)
{
    return verdicts[verdict].exit_code;
}

bool verdict_passes(enum verdict verdict)
{
    return verdict == VERDICT_OPTIMAL || verdict == VERDICT_BEST_KNOWN ||
           verdict == VERDICT_CORRECT;
}

bool verdict_is_solved(enum verdict verdict)
{
    return verdict_passes(verdict) || verdict == VERDICT_SUBOPTIMAL || verdict == VERDICT_SOLVED;
}

int verdict_combine_exit_codes(int a, int b)
{
    if (a == 1 || b == 1)
        return 1;
    return a > b ? a : b;
}
