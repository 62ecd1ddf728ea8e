#include "fixes/finder.h"

#include <string.h>

/* What each kind of clue takes off a rank. */
enum { WEIGHT_OF_CLUE = 15, WEIGHT_OF_LINE = 6, WEIGHT_OF_DIAGNOSIS = 4 };

static int weigh_clues(const struct finder *finder, const struct fix *fix)
{
    const struct clues *clues = finder->clues;
    bool is_at_line = clues->line == fix->line && strcmp(clues->file, fix->file) == 0;
    bool agrees = strcmp(clues->diagnosis, mistake_code(fix->mistake)) == 0;
    return finder->has_clue * WEIGHT_OF_CLUE + is_at_line * WEIGHT_OF_LINE +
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

/* The place that the new candidate competes for: its twin's, a free one, or else the last. */
static size_t find_place(const struct finder *finder, const struct fix *fix)
{
    for (size_t i = 0; i < finder->count; i++)
        if (is_same(&finder->found[i].fix, fix))
            return i;
    return finder->count - (finder->count == FINDER_MOST_FIXES);
}

static void keep(struct finder *finder, struct ranked_fix *new)
{
    struct ranked_fix *found = finder->found;
    size_t place = find_place(finder, &new->fix);
    if (place == finder->count) {
        finder->count++;
    } else if (found[place].rank > new->rank) {
        fix_deinit(&found[place].fix);
    } else {
        fix_deinit(&new->fix);
        return;
    }
    for (; place > 0 && found[place - 1].rank > new->rank; place--)
        found[place] = found[place - 1];
    found[place] = *new;
}

void finder_offer_with(struct finder *finder, enum rank rank, const char *word)
{
    struct ranked_fix new = {.fix.mistake = finder->mistake};
    if (draft_finish(&finder->draft, &new.fix)) {
        mistake_describe(finder->mistake, &word, new.fix.message);
        new.rank = (int)rank - weigh_clues(finder, &new.fix);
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
