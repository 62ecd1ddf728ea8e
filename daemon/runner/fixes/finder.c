#include "fixes/finder.h"

#include <string.h>

/* What each kind of evidence takes off a rank. */
enum { WEIGHT_OF_SIGN = 15, WEIGHT_OF_LINE = 6, WEIGHT_OF_DIAGNOSIS = 4 };

static int weigh_evidence(const struct finder *finder, const struct fix *fix)
{
    const struct clues *evidence = finder->evidence;
    bool is_at_line = evidence->line == fix->line && strcmp(evidence->file, fix->file) == 0;
    bool agrees = strcmp(evidence->diagnosis, mistake_code(fix->mistake)) == 0;
    return finder->has_sign * WEIGHT_OF_SIGN + is_at_line * WEIGHT_OF_LINE +
           agrees * WEIGHT_OF_DIAGNOSIS;
}

static bool is_same(const struct fix *one, const struct fix *other)
{
    for (size_t i = 0; i < one->edit_count && i < other->edit_count; i++)
        if (one->edits[i].line != other->edits[i].line ||
            strcmp(one->edits[i].after, other->edits[i].after) != 0)
            return false;
    return one->edit_count == other->edit_count && one->file == other->file;
}

/* The one that the new candidate competes with: its twin, or the last if there is no room. */
static struct ranked_fix *find_rival(struct finder *finder, const struct fix *fix)
{
    for (size_t i = 0; i < finder->count; i++)
        if (is_same(&finder->found[i].fix, fix))
            return &finder->found[i];
    return finder->count == FINDER_MOST_FIXES ? &finder->found[finder->count - 1] : NULL;
}

static void keep(struct finder *finder, struct ranked_fix *new)
{
    struct ranked_fix *place = find_rival(finder, &new->fix);
    if (place && place->rank <= new->rank) {
        fix_deinit(&new->fix);
        return;
    }
    if (place)
        fix_deinit(&place->fix);
    else
        place = &finder->found[finder->count++];
    for (; place > finder->found && place[-1].rank > new->rank; place--)
        place[0] = place[-1];
    *place = *new;
}

void finder_offer_with(struct finder *finder, enum rank rank, const char *word)
{
    struct ranked_fix new = {.fix.mistake = finder->mistake};
    if (draft_finish(&finder->draft, &new.fix)) {
        mistake_describe(finder->mistake, &word, new.fix.message);
        new.rank = (int)rank - weigh_evidence(finder, &new.fix);
        keep(finder, &new);
    } else {
        fix_deinit(&new.fix);
    }
    draft_deinit(&finder->draft);
}

void finder_offer(struct finder *finder, enum rank rank)
{
    finder_offer_with(finder, rank, "");
}
