#include "base/suggest.h"

#include <stdbool.h>
#include <string.h>

enum { LONGEST = 48 };

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Insertions, deletions, replacements and swaps of neighbours. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    unsigned char cost[LONGEST + 1][LONGEST + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = (unsigned char)(i + j);
                continue;
            }
            size_t best = least(least(cost[i - 1][j], cost[i][j - 1]) + 1,
                                (size_t)cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = least(best, cost[i - 2][j - 2] + 1U);
            cost[i][j] = (unsigned char)best;
        }
    }
    return cost[a_length][b_length];
}

void suggest_consider(struct suggestion *suggestion, const char *known)
{
    size_t typed_length = strlen(suggestion->typed), known_length = strlen(known);
    if (typed_length > LONGEST || known_length > LONGEST)
        return;
    bool is_prefix = typed_length >= 3 && strncmp(known, suggestion->typed, typed_length) == 0;
    size_t distance =
        is_prefix ? 1 : edit_distance(suggestion->typed, typed_length, known, known_length);
    if (distance <= (typed_length > 4 ? 2U : 1U) &&
        (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = known;
        suggestion->distance = distance;
    }
}

bool suggest_refuse(const struct suggestion *suggestion, const char *kind, struct error *error)
{
    if (!suggestion->best)
        return error_set(error, ERROR_USAGE, "there is no %s '%s'", kind, suggestion->typed);
    return error_set(error, ERROR_USAGE, "there is no %s '%s'; did you mean '%s'?", kind,
                     suggestion->typed, suggestion->best);
}
