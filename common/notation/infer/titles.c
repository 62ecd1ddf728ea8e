#include "notation/infer/titles.h"

#include "notation/scan/words.h"
#include "notation/weights.h"

enum { LONGEST_CLAUSE = 120, STUDIED_MOVES = TITLES_MOST + MAX_PEGS, STUDIED_LINES = 200 };

/* What follows the last prompt or sentence, so that "Enter n: Goal:" is only "Goal". */
static struct span last_clause(struct span text)
{
    while (text.at < text.end && text.end[-1].kind == GLYPH_SYMBOL)
        text.end--;
    const struct glyph *start = text.end;
    while (start > text.at && text.end - start < LONGEST_CLAUSE && !glyph_in(start - 1, ":?"))
        start--;
    return (struct span){start, text.end};
}

/* The list of prompts also has "moves" and "steps", which ask for nothing. */
static bool asks(struct span clause)
{
    for (; clause.at < clause.end; clause.at = glyph_skip(clause))
        if (words_start(lexicon_prompt, clause) && !words_start(lexicon_moves, clause))
            return true;
    return false;
}

enum title_words titles_read_words(struct span before)
{
    struct span clause = last_clause(before), from = words_last(lexicon_from, clause);
    bool has_number = glyph_any_in(clause, "0123456789");
    bool is_name_of_input = (clause.end - clause.at == 1 && clause.at->kind == GLYPH_LETTER) ||
                            (!has_number && words_start(lexicon_disks, clause) == clause.end);
    /* In "from tower A" the tower is a peg. */
    bool ends_in_peg = from.at && clause.end == before.end;
    bool has_title =
        words_in(lexicon_title, ends_in_peg ? (struct span){clause.at, from.at} : clause);
    if (is_name_of_input || glyph_any_in((struct span){clause.end, before.end}, "?") ||
        (asks(clause) && !(has_title && has_number)))
        return TITLE_WORDS_PROMPT;
    has_title |= has_number && words_in(lexicon_disks, clause);
    bool is_one_disk =
        words_in(lexicon_disk, clause) && !has_number && clause.at->kind == GLYPH_LETTER;
    return has_title && !is_one_disk && !words_in(lexicon_moves, clause) ? TITLE_WORDS_TITLE
                                                                         : TITLE_WORDS_UNKNOWN;
}

bool titles_is_whole_way(const struct puzzle *puzzle, int from, int to)
{
    return from == board_tower_peg(&puzzle->start) && to != from && to < puzzle->pegs &&
           (puzzle->any_goal || to == board_tower_peg(&puzzle->goal));
}

static bool are_a_pair(const struct glyph *first, const struct glyph *last)
{
    static const char openers[] = "([{<", closers[] = ")]}>";
    for (size_t i = 0; openers[i]; i++)
        if (first->fold == (uint32_t)openers[i])
            return last->fold == (uint32_t)closers[i];
    return first->fold == last->fold && glyph_in(first, "=*~-_\"'");
}

bool titles_is_heading(struct span before, struct span after)
{
    if (before.at == before.end)
        return after.end - after.at == 1 && after.at->fold == ':';
    return before.at->fold == '#' || (after.at < after.end && are_a_pair(before.at, after.end - 1));
}

bool titles_is_set_apart(struct span before, struct span after)
{
    return glyph_has_words(before) || glyph_has_words(after) || titles_is_heading(before, after);
}

static bool is_set_apart(struct span line, const struct match *match)
{
    return titles_is_set_apart((struct span){line.at, match->text.at},
                               (struct span){match->text.end, line.end});
}

static bool is_known(const struct grammar *grammar, const struct known_lines *known_lines,
                     struct span line)
{
    struct mentions mentions = mentions_find(&grammar->names, line);
    return known_lines_has(known_lines, grammar, &mentions);
}

bool titles_may_be(const struct grammar *grammar, const struct known_lines *known_lines,
                   struct span line)
{
    struct match match, next;
    return grammar_find(grammar, line, &match) && is_set_apart(line, &match) &&
           !grammar_find(grammar, (struct span){match.text.end, line.end}, &next) &&
           !is_known(grammar, known_lines, line);
}

/* The first things in a text that look like moves. */
struct opening {
    int count;
    int worded; /* so many at the start may be titles */
    struct move moves[STUDIED_MOVES];
    enum title_words words[STUDIED_MOVES];
};

static void add_line(struct opening *opening, const struct grammar *grammar, struct span line,
                     bool may_be_title)
{
    struct match match;
    opening->worded += may_be_title && opening->worded == opening->count;
    for (; opening->count < STUDIED_MOVES && grammar_find(grammar, line, &match);
         line.at = match.text.end) {
        opening->words[opening->count] = titles_read_words((struct span){line.at, match.text.at});
        opening->moves[opening->count++] = match.move;
    }
}

/* Only one move for each other peg can leave the start in a row. Are there that many without it? */
static bool is_one_too_many(const struct opening *opening, int place, int pegs)
{
    const struct move *moves = opening->moves;
    int next = place + 1;
    for (; next < opening->count && moves[next].from == moves[place].from; next++)
        if (moves[next].to == moves[place].to)
            return true;
    return next - place >= pegs;
}

/* A solution's first two moves leave the start peg. Do the moves after this line show only one? */
static bool is_needed(const struct opening *opening, int place)
{
    return place + 1 == opening->worded && place + 1 < opening->count &&
           opening->moves[place + 1].from == opening->moves[place].from;
}

static enum title_kind judge_line(const struct titles *titles, const struct opening *opening,
                                  int place, const struct puzzle *puzzle)
{
    struct move move = opening->moves[place];
    enum title_words words = opening->words[place];
    bool whole_way = titles_is_whole_way(puzzle, move.from, move.to);
    if (words == TITLE_WORDS_PROMPT || (words == TITLE_WORDS_UNKNOWN && !titles->moves_are_bare))
        return TITLE_UNKNOWN;
    if (is_one_too_many(opening, place, puzzle->pegs))
        return words == TITLE_WORDS_TITLE || whole_way ? TITLE_CERTAIN : TITLE_UNKNOWN;
    if (whole_way && !puzzle_allows(puzzle, move.from, move.to))
        return TITLE_CERTAIN;
    if (!whole_way || move.disk == 1)
        return titles->moves_are_bare && is_needed(opening, place) &&
                       move.from == board_tower_peg(&puzzle->start)
                   ? TITLE_FIRST_MOVE
                   : TITLE_UNKNOWN;
    if (words == TITLE_WORDS_TITLE)
        return !move.disk && is_needed(opening, place) ? TITLE_LIKELY : TITLE_CERTAIN;
    return move.disk ? TITLE_UNKNOWN : TITLE_UNLIKELY;
}

void titles_learn(struct titles *titles, const struct grammar *grammar,
                  const struct known_lines *known_lines, const struct sample *sample,
                  const struct puzzle *puzzle)
{
    struct opening opening = {0};
    size_t worded = 0, bare = 0, titled = 0;
    for (size_t i = 0; i < sample->line_count && worded + bare < STUDIED_LINES; i++) {
        struct span line = sample->lines[i];
        struct match match;
        if (!grammar_find(grammar, line, &match) ||
            (is_set_apart(line, &match) && is_known(grammar, known_lines, line)))
            continue;
        bool may_be_title = titles_may_be(grammar, known_lines, line);
        worded += may_be_title;
        bare += !may_be_title;
        titled += may_be_title &&
                  titles_read_words((struct span){line.at, match.text.at}) == TITLE_WORDS_TITLE;
        add_line(&opening, grammar, line, may_be_title);
    }
    *titles = (struct titles){.moves_are_bare = worded <= bare + USUAL_WORDED_LINES - !bare};
    /* Words that stand before many moves are part of their wording. */
    if (grammar->spans_lines || titled > USUAL_WORDED_LINES + (bare + worded) / 2)
        return;
    for (; titles->count < opening.worded && titles->count < TITLES_MOST; titles->count++)
        titles->kinds[titles->count] = judge_line(titles, &opening, titles->count, puzzle);
}
