#include "notation/scan/naming.h"

#include <stdlib.h>

#include "base/memory.h"
#include "notation/scan/words.h"

enum { TALLY_WORDS = 256, STUDIED_GLYPHS = 12000, STUDIED_LINES = 400, LOOK_BACK = 12 };
enum { GLUED_GLYPHS = 256 };

struct tally {
    int count;
    struct {
        struct span word;
        size_t times;
    } entries[TALLY_WORDS];
};

static bool same_word(struct span a, struct span b)
{
    if (a.end - a.at != b.end - b.at)
        return false;
    for (; a.at < a.end; a.at++, b.at++)
        if (a.at->fold != b.at->fold)
            return false;
    return true;
}

static void tally_add(struct tally *tally, struct span word)
{
    int i = 0;
    while (i < tally->count && !same_word(tally->entries[i].word, word))
        i++;
    if (i == TALLY_WORDS)
        return;
    if (i == tally->count)
        tally->entries[tally->count++].word = word;
    tally->entries[i].times++;
}

/* Empties the tally into a list of its most frequent words. */
static struct names tally_take(struct tally *tally, int most)
{
    struct names names = {0};
    for (int taken = 0; taken < most && taken < tally->count; taken++) {
        int best = 0;
        for (int i = 1; i < tally->count; i++)
            best = tally->entries[i].times > tally->entries[best].times ? i : best;
        names_add(&names, tally->entries[best].word);
        tally->entries[best].times = 0;
    }
    *tally = (struct tally){0};
    return names;
}

static const struct glyph *role_word(struct span text)
{
    const struct glyph *longest = NULL;
    for (int i = 0; i < 6; i++) {
        const struct glyph *end =
            words_start((i < 3 ? lexicon_roles : lexicon_places).words[i % 3], text);
        longest = end && (!longest || end > longest) ? end : longest;
    }
    return longest;
}

static void tally_roles(struct tally *tally, struct span text)
{
    while (text.at < text.end) {
        const struct glyph *end = text.at->kind >= GLYPH_LETTER ? role_word(text) : NULL;
        if (end)
            tally_add(tally, (struct span){text.at, end});
        text.at = end ? end : glyph_skip(text);
    }
}

/* With two disks, the start peg may only ever appear as in "from Sourceto Helper". */
static void tally_glued_roles(struct tally *tally, struct span text)
{
    if (text.end - text.at > GLUED_GLYPHS)
        text.end = text.at + GLUED_GLYPHS;
    for (const struct glyph *end; text.at < text.end; text.at = end) {
        end = glyph_skip(text);
        for (struct span word = {text.at, text.at + 1}; word.end < end; word.end++)
            if (words_start_with_link((struct span){word.end, end}) && role_word(word) == word.end)
                tally_add(tally, word);
    }
}

static void tally_initials(struct tally *tally, struct span text)
{
    for (const struct glyph *end; text.at < text.end; text.at = end) {
        end = glyph_skip(text);
        if (text.at->kind == GLYPH_LETTER &&
            (end == text.at + 1 ||
             (glyph_is_capital(text.at) && words_start_with_link((struct span){text.at + 1, end}))))
            tally_add(tally, (struct span){text.at, text.at + 1});
    }
}

/* If two lines differ only in a few words, and perhaps in numbers, counts those words. */
static bool tally_differences(struct tally *tally, struct span a, struct span b)
{
    struct span differing[6];
    size_t count = 0;
    while (a.at < a.end && b.at < b.end) {
        struct span x = {a.at, glyph_skip(a)}, y = {b.at, glyph_skip(b)};
        if (x.at->kind != y.at->kind)
            return false;
        if (x.at->kind != GLYPH_DIGIT && !same_word(x, y)) {
            if (count == LENGTH_OF(differing) || x.at->kind == GLYPH_SYMBOL)
                return false;
            differing[count++] = x;
            differing[count++] = y;
        }
        a.at = words_skip_ending((struct span){x.end, a.end});
        b.at = words_skip_ending((struct span){y.end, b.end});
    }
    if (a.at != a.end || b.at != b.end)
        return false;
    for (size_t i = 0; i < count; i++)
        tally_add(tally, differing[i]);
    return count > 0;
}

static void tally_varying(struct tally *tally, const struct sample *sample)
{
    for (size_t i = 1; i < sample->line_count && i < STUDIED_LINES; i++)
        for (size_t back = 1; back <= i && back <= LOOK_BACK; back++)
            if (tally_differences(tally, sample->lines[i], sample->lines[i - back]))
                break;
}

int naming_suggest(const struct sample *sample, int pegs, struct naming out[NAMING_GUESSES])
{
    static const struct labels xyz = {{"X", "Y", "Z"}};
    struct span text = sample->text;
    if (text.end - text.at > STUDIED_GLYPHS)
        text.end = text.at + STUDIED_GLYPHS;
    int count = 0;
    out[count++] = (struct naming){.names = names_letters(pegs), .absolute = true};
    if (pegs == 3)
        out[count++] = (struct naming){.names = names_from_labels(&xyz, pegs), .absolute = true};
    out[count++] = (struct naming){.names = names_numbers(pegs, 1)};

    struct tally *tally = memory_new(1, sizeof *tally);
    tally_roles(tally, text);
    tally_glued_roles(tally, text);
    out[count] = (struct naming){.names = tally_take(tally, NAMES_MOST)};
    count += out[count].names.count >= 2;
    tally_initials(tally, text);
    out[count] = (struct naming){.names = tally_take(tally, pegs + 2), .discovered = true};
    count += out[count].names.count >= 2;
    tally_varying(tally, sample);
    out[count] = (struct naming){.names = tally_take(tally, pegs + 2), .discovered = true};
    count += out[count].names.count >= 2;
    free(tally);
    return count;
}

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
    for (int i = 0; i < names->count; i++)
        kept.is_partial |= usage.times[i] > 0;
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

static bool map_by_place(struct names *names, const struct puzzle *puzzle,
                         const struct board *board)
{
    (void)board;
    return puzzle->pegs == 3 && map_by_trio(names, &lexicon_places, (int[]){0, 1, 2});
}

static bool map_by_role(struct names *names, const struct puzzle *puzzle, const struct board *board)
{
    (void)board;
    int start = board_tower_peg(&puzzle->start), goal = board_tower_peg(&puzzle->goal);
    if (puzzle->any_goal)
        goal = start == 2 ? 0 : 2;
    if (start < 0 || goal < 0 || start == goal) {
        start = 0;
        goal = 2;
    }
    return puzzle->pegs == 3 &&
           map_by_trio(names, &lexicon_roles, (int[]){start, 3 - start - goal, goal});
}

/* Letters among the puzzle's own are absolute; any other full run maps in order. */
static bool map_by_alphabet(struct names *names, const struct puzzle *puzzle,
                            const struct board *board)
{
    (void)board;
    int pegs = puzzle->pegs;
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

static bool map_by_first_move(struct names *names, const struct puzzle *puzzle,
                              const struct board *board)
{
    (void)puzzle;
    int start = board_tower_peg(board) < 0 ? 0 : board_tower_peg(board);
    names->words[0].peg = (uint8_t)start;
    for (int i = 1; i < names->count; i++) {
        int rank = 0;
        for (int j = 1; j < names->count; j++)
            rank += compare_names(&names->words[j], &names->words[i]) < 0;
        names->words[i].peg = (uint8_t)(rank + (rank >= start));
    }
    return true;
}

/* The first that fits gives each name its peg. The last always does. */
static const struct mapping {
    struct reader_rule rule;
    bool (*map)(struct names *names, const struct puzzle *puzzle, const struct board *board);
} mappings[] = {
    {{"places", "the names say left, middle and right", EVIDENCE_STATED}, map_by_place},
    {{"roles", "the names say start, spare and goal", EVIDENCE_STATED}, map_by_role},
    {{"alphabet", "the letters are the pegs in order", EVIDENCE_STATED}, map_by_alphabet},
    {{"first-move", "the first move is taken to leave the start peg", EVIDENCE_GUESSED},
     map_by_first_move},
};

void naming_assign_pegs(struct names *names, const struct usage *usage, const struct puzzle *puzzle,
                        const struct board *board)
{
    keep_used(names, *usage, puzzle->pegs);
    const struct mapping *mapping = mappings;
    while (!mapping->map(names, puzzle, board))
        mapping++;
    names->rule = &mapping->rule;
    names->is_partial &= names_are_guessed(names);
    names->glued = true;
    for (int i = 0; i < names->count; i++)
        names->glued &= names->words[i].length == 1;
}

void naming_refuse_unfilled(struct names *names)
{
    for (struct name *name = names->words; name < names->words + names->count; name++)
        if (is_listed(lexicon_nothing, name))
            name->peg = MOVE_NO_SUCH_PEG;
}
