#include "puzzle/puzzle.h"

#include <assert.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/random.h"

static const char *const named_rules[] = {"all", "adjacent", "cyclic"};

static int peg_of_letter(char letter, int pegs)
{
    int peg = letter >= 'a' ? letter - 'a' : letter >= 'A' ? letter - 'A' : letter - '1';
    return peg >= 0 && peg < pegs ? peg : -1;
}

static bool named_rule_arcs(const char *rule, int pegs, uint8_t allowed[MAX_PEGS])
{
    memset(allowed, 0, MAX_PEGS);
    for (int peg = 0; peg < pegs; peg++) {
        unsigned self = 1U << peg, arcs;
        if (strcasecmp(rule, "all") == 0)
            arcs = ~self;
        else if (strcasecmp(rule, "adjacent") == 0)
            arcs = self << 1 | self >> 1;
        else if (strcasecmp(rule, "cyclic") == 0)
            arcs = 1U << (peg + 1) % pegs;
        else
            return false;
        allowed[peg] = (uint8_t)(arcs & ((1U << pegs) - 1));
    }
    return true;
}

static bool parse_arcs(struct puzzle *puzzle, const char *list, struct error *error)
{
    static const char separators[] = ", ";
    for (const char *at = list + strspn(list, separators); *at; at += strspn(at, separators)) {
        size_t length = strcspn(at, separators);
        int from = peg_of_letter(at[0], puzzle->pegs), to = peg_of_letter(at[1], puzzle->pegs);
        if (length != 2 || from < 0 || to < 0 || from == to)
            return error_set(error, ERROR_USAGE,
                             "cannot allow '%.*s': use all, adjacent, cyclic, or moves between two "
                             "pegs from A to %c, such as AB,BC,CA",
                             (int)length, at, 'A' + puzzle->pegs - 1);
        puzzle->allowed[from] |= (uint8_t)(1U << to);
        at += length;
    }
    return true;
}

static bool check_connected(const struct puzzle *puzzle, struct error *error)
{
    for (int from = 0; from < puzzle->pegs; from++) {
        unsigned reached = 1U << from;
        for (int round = 0; round < puzzle->pegs; round++)
            for (int peg = 0; peg < puzzle->pegs; peg++)
                if (reached >> peg & 1)
                    reached |= puzzle->allowed[peg];
        int missed = __builtin_ctz(~reached);
        if (missed < puzzle->pegs)
            return error_set(error, ERROR_USAGE,
                             "the allowed moves give no way from peg %c to peg %c: every peg must "
                             "be able to reach every other",
                             'A' + from, 'A' + missed);
    }
    return true;
}

static bool is_any(const char *position)
{
    return position && strcasecmp(position, "any") == 0;
}

/* How many disks a position lists, or 0 if it fits any size. */
static size_t listed_disks(const char *position)
{
    return position && !is_any(position) && strlen(position) > 1 ? strlen(position) : 0;
}

bool puzzle_spec_has_size(const struct puzzle_spec *spec)
{
    return spec->disks || spec->scrambled || listed_disks(spec->from) || listed_disks(spec->to);
}

static bool parse_position(const struct puzzle *puzzle, const char *role, const char *text,
                           struct board *board, struct error *error)
{
    size_t length = strlen(text);
    if (length != 1 && length != (size_t)puzzle->disks)
        return error_set(error, ERROR_USAGE,
                         "the %s '%.70s' places %zu disks, but the puzzle has %d", role, text,
                         length, puzzle->disks);
    for (int disk = 1; disk <= puzzle->disks; disk++) {
        int peg = peg_of_letter(text[length == 1 ? 0 : disk - 1], puzzle->pegs);
        if (peg < 0)
            return error_set(error, ERROR_USAGE,
                             "the %s '%s' is not a position: give each disk's peg, from A to %c, "
                             "smallest disk first",
                             role, text, 'A' + puzzle->pegs - 1);
        board->pegs[peg] |= board_disk_bit(disk);
    }
    return true;
}

static void scramble(struct puzzle *puzzle, uint64_t seed)
{
    do {
        puzzle->start = (struct board){0};
        for (int disk = 1; disk <= puzzle->disks; disk++)
            puzzle->start.pegs[random_below(&seed, puzzle->pegs)] |= board_disk_bit(disk);
    } while (puzzle_is_goal(puzzle, &puzzle->start));
}

static bool init_size(struct puzzle *puzzle, const struct puzzle_spec *spec, struct error *error)
{
    size_t listed = listed_disks(spec->from) ? listed_disks(spec->from) : listed_disks(spec->to);
    if (listed > MAX_DISKS)
        return error_set(error, ERROR_USAGE, "a position places %zu disks; the most is %d", listed,
                         MAX_DISKS);
    puzzle->disks = spec->disks ? spec->disks : listed ? (int)listed : DEFAULT_DISKS;
    puzzle->pegs = spec->pegs ? spec->pegs : MIN_PEGS;
    if (puzzle->disks < 1 || puzzle->disks > MAX_DISKS)
        return error_set(error, ERROR_USAGE, "a puzzle has 1 to %d disks, not %d", MAX_DISKS,
                         puzzle->disks);
    if (puzzle->pegs < MIN_PEGS || puzzle->pegs > MAX_PEGS)
        return error_set(error, ERROR_USAGE, "a puzzle has %d to %d pegs, not %d", MIN_PEGS,
                         MAX_PEGS, puzzle->pegs);
    return true;
}

bool puzzle_init(struct puzzle *puzzle, const struct puzzle_spec *spec, struct error *error)
{
    *puzzle = (struct puzzle){.any_goal = is_any(spec->to)};
    if (!init_size(puzzle, spec, error))
        return false;

    const char *rule = spec->allow ? spec->allow : "all";
    if (!named_rule_arcs(rule, puzzle->pegs, puzzle->allowed) &&
        !(parse_arcs(puzzle, rule, error) && check_connected(puzzle, error)))
        return false;

    if (!spec->to)
        puzzle->goal = board_tower(puzzle->disks, puzzle->pegs - 1);
    else if (!puzzle->any_goal && !parse_position(puzzle, "goal", spec->to, &puzzle->goal, error))
        return false;

    if (!spec->scrambled)
        return parse_position(puzzle, "start", spec->from ? spec->from : "A", &puzzle->start,
                              error);
    if (spec->from)
        return error_set(error, ERROR_USAGE, "'random' and 'from' both set the start: give one");
    scramble(puzzle, spec->seed);
    return true;
}

bool puzzle_is_resizable(const struct puzzle *puzzle)
{
    return board_tower_peg(&puzzle->start) >= 0 &&
           (puzzle->any_goal || board_tower_peg(&puzzle->goal) >= 0);
}

struct puzzle puzzle_resized(const struct puzzle *puzzle, int disks)
{
    struct puzzle resized = *puzzle;
    int from = board_tower_peg(&puzzle->start), to = board_tower_peg(&puzzle->goal);
    assert(from >= 0 && (puzzle->any_goal || to >= 0));
    resized.disks = disks;
    resized.start = board_tower(disks, from);
    if (to >= 0)
        resized.goal = board_tower(disks, to);
    return resized;
}

bool puzzle_allows_all(const struct puzzle *puzzle)
{
    for (int peg = 0; peg < puzzle->pegs; peg++)
        if ((puzzle->allowed[peg] | 1U << peg) != (1U << puzzle->pegs) - 1)
            return false;
    return true;
}

bool puzzle_is_classic(const struct puzzle *puzzle)
{
    int from = board_tower_peg(&puzzle->start), to = board_tower_peg(&puzzle->goal);
    return puzzle->pegs == 3 && puzzle_allows_all(puzzle) && from >= 0 &&
           (puzzle->any_goal || (to >= 0 && to != from));
}

bool puzzle_is_goal(const struct puzzle *puzzle, const struct board *board)
{
    if (!puzzle->any_goal)
        return board_equal(board, &puzzle->goal);
    return board_tower_peg(board) >= 0 && !board_equal(board, &puzzle->start);
}

int puzzle_goals(const struct puzzle *puzzle, struct board goals[MAX_PEGS])
{
    if (!puzzle->any_goal) {
        goals[0] = puzzle->goal;
        return 1;
    }
    /* The last peg comes first, so that ties go to the usual goal. */
    int count = 0;
    for (int peg = puzzle->pegs - 1; peg >= 0; peg--)
        if (peg != board_tower_peg(&puzzle->start))
            goals[count++] = board_tower(puzzle->disks, peg);
    return count;
}

const char *puzzle_format_goal(const struct puzzle *puzzle, char text[POSITION_SIZE])
{
    return puzzle->any_goal ? "any" : board_format(&puzzle->goal, text);
}

const char *puzzle_format_allow(const struct puzzle *puzzle, char text[ALLOW_TEXT_SIZE])
{
    for (size_t i = 0; i < LENGTH_OF(named_rules); i++) {
        uint8_t allowed[MAX_PEGS];
        named_rule_arcs(named_rules[i], puzzle->pegs, allowed);
        if (memcmp(allowed, puzzle->allowed, sizeof allowed) == 0)
            return named_rules[i];
    }
    char *at = text;
    for (int from = 0; from < puzzle->pegs; from++) {
        for (int to = 0; to < puzzle->pegs; to++) {
            if (!puzzle_allows(puzzle, from, to))
                continue;
            if (at > text)
                *at++ = ',';
            *at++ = (char)('A' + from);
            *at++ = (char)('A' + to);
        }
    }
    *at = '\0';
    return text;
}

struct puzzle_spec puzzle_describe(const struct puzzle *puzzle, struct puzzle_texts *texts)
{
    return (struct puzzle_spec){
        .disks = puzzle->disks,
        .pegs = puzzle->pegs,
        .from = board_format(&puzzle->start, texts->from),
        .to = puzzle_format_goal(puzzle, texts->to),
        .allow = puzzle_format_allow(puzzle, texts->allow),
    };
}
