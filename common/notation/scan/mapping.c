#include "notation/scan/mapping.h"

#include "notation/scan/words.h"

/* The most used first, but the first move's source before all. */
static void keep_used(struct names *names, struct usage usage, int pegs)
{
    struct names kept = {0};
    for (int best = usage.first_source; kept.count < pegs && usage.times[best];) {
        kept.words[kept.count++] = names->words[best];
        usage.times[best] = 0;
        for (int i = 0; i < names->count; i++)
            best = usage.times[i] > usage.times[best] ? i : best;
    }
    *names = kept;
}

static bool is_listed(const char *list, const struct name *name)
{
    struct glyph glyphs[LABEL_SIZE];
    for (int i = 0; i < name->length; i++)
        glyphs[i] = glyph_of(name->folds[i]);
    return words_start(list, (struct span){glyphs, glyphs + name->length}) == glyphs + name->length;
}

static bool has_meaning(const struct name *name)
{
    for (int i = 0; i < 3; i++)
        if (is_listed(lexicon_roles.words[i], name) || is_listed(lexicon_places.words[i], name))
            return true;
    return false;
}

/* Between a plain source and a plain target, an unknown name can only be the spare. */
static bool fits_by_ends(const struct names *names, const struct lexicon_trio *trio,
                         const int order[3])
{
    bool fits = names->count == 3;
    for (int i = 0; i < 3 && fits; i++)
        fits = order[i] == 1 ? !has_meaning(&names->words[i])
                             : is_listed(trio->words[order[i]], &names->words[i]);
    return fits;
}

/* Succeeds if the names fit the trio in exactly one way. */
static bool map_by_trio(struct names *names, const struct lexicon_trio *trio, const int pegs[3])
{
    static const int orders[][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                    {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    const int *found = NULL;
    for (int order = 0; order < 6; order++) {
        bool fits = true;
        for (int i = 0; i < names->count && i < 3; i++)
            fits &= is_listed(trio->words[orders[order][i]], &names->words[i]) ||
                    is_listed(trio->weak[orders[order][i]], &names->words[i]);
        fits |= fits_by_ends(names, trio, orders[order]);
        if (fits && found)
            return false;
        found = fits ? orders[order] : found;
    }
    for (int i = 0; found && i < names->count && i < 3; i++)
        names->words[i].peg = (uint8_t)pegs[found[i]];
    return found != NULL;
}

static bool map_by_meaning(struct names *names, const struct puzzle *puzzle)
{
    int start = board_tower_peg(&puzzle->start), goal = board_tower_peg(&puzzle->goal);
    if (puzzle->any_goal)
        goal = start == 2 ? 0 : 2;
    if (start < 0 || goal < 0 || start == goal) {
        start = 0;
        goal = 2;
    }
    const int places[] = {0, 1, 2}, roles[] = {start, 3 - start - goal, goal};
    return puzzle->pegs == 3 && (map_by_trio(names, &lexicon_places, places) ||
                                 map_by_trio(names, &lexicon_roles, roles));
}

/* Letters among the puzzle's own are absolute; any other full run maps in order. */
static bool map_by_alphabet(struct names *names, int pegs)
{
    uint32_t least = UINT32_MAX, most = 0;
    for (const struct name *name = names->words; name < names->words + names->count; name++) {
        if (name->length != 1)
            return false;
        least = name->folds[0] < least ? name->folds[0] : least;
        most = name->folds[0] > most ? name->folds[0] : most;
    }
    if (least < 'a' + (uint32_t)pegs && most <= 'a' + MAX_PEGS) {
        *names = names_letters(pegs);
        return true;
    }
    if (most - least + 1 != (uint32_t)pegs)
        return false;
    for (struct name *name = names->words; name < names->words + names->count; name++)
        name->peg = (uint8_t)(name->folds[0] - least);
    return true;
}

static int compare_names(const struct name *a, const struct name *b)
{
    for (int i = 0; i < a->length && i < b->length; i++)
        if (a->folds[i] != b->folds[i])
            return a->folds[i] < b->folds[i] ? -1 : 1;
    return a->length - b->length;
}

static void guess(struct names *names, const struct board *board)
{
    int start = board_tower_peg(board) < 0 ? 0 : board_tower_peg(board);
    names->words[0].peg = (uint8_t)start;
    for (int i = 1; i < names->count; i++) {
        int rank = 0;
        for (int j = 1; j < names->count; j++)
            rank += compare_names(&names->words[j], &names->words[i]) < 0;
        names->words[i].peg = (uint8_t)(rank + (rank >= start));
    }
    names->guessed = true;
}

void mapping_settle(struct names *names, const struct usage *usage, const struct puzzle *puzzle,
                    const struct board *board)
{
    keep_used(names, *usage, puzzle->pegs);
    if (!map_by_meaning(names, puzzle) && !map_by_alphabet(names, puzzle->pegs))
        guess(names, board);
    names->glued = true;
    for (int i = 0; i < names->count; i++)
        names->glued &= names->words[i].length == 1;
}
