#include "assignment/lab.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "puzzle/distance.h"
#include "puzzle/options.h"
#include "wire/value.h"

static bool read_spec(const struct assignment_group *group, struct puzzle_spec *spec,
                      struct error *error)
{
    const char *disks = value_text(group->settings, "disks");
    if (isdigit((unsigned char)disks[0]) && strpbrk(disks, "-,."))
        return error_set(error, ERROR_USAGE,
                         "a puzzle has one number of disks, not '%.60s'; write a [puzzle NAME] "
                         "for each size",
                         disks);
    *spec = (struct puzzle_spec){0};
    for (const struct option_spec *option = puzzle_options; option->name; option++)
        if (!puzzle_options_parse(spec, option, value_string(group->settings, option->name), error))
            return false;
    return true;
}

bool lab_read_puzzle(const struct assignment_group *group, struct puzzle *puzzle,
                     struct error *error)
{
    struct puzzle_spec spec;
    return read_spec(group, &spec, error) && puzzle_init(puzzle, &spec, error);
}

static bool check_playable(const char *name, const struct puzzle *puzzle, struct error *error)
{
    if (puzzle_is_goal(puzzle, &puzzle->start))
        return error_set(error, ERROR_USAGE,
                         "in [puzzle %s] the start is the goal, so there is nothing to solve",
                         name);
    char digits[COUNT_TEXT_SIZE];
    count_t fewest = distance_to_goal(puzzle, NULL, &puzzle->start).moves;
    return fewest == COUNT_UNKNOWN || fewest <= LIMIT_LAB_MOVES ||
           error_set(error, ERROR_USAGE,
                     "[puzzle %s] needs %s moves, but a puzzle of a lab may take at most %d", name,
                     count_format(fewest, digits), LIMIT_LAB_MOVES);
}

/* A student's own start can be about as far from the goal as a whole tower is. */
static bool check_any_start(const char *name, struct puzzle puzzle, struct error *error)
{
    puzzle.start = board_tower(puzzle.disks, board_peg_of(&puzzle.goal, puzzle.disks) == 0);
    return check_playable(name, &puzzle, error);
}

/* Fingerprints are stored, so this must never change. Letter case and spelling play no part. */
static int64_t fingerprint_of(const struct assignment_group *group, const struct puzzle *puzzle)
{
    struct puzzle_texts texts;
    struct puzzle_spec spec = puzzle_describe(puzzle, &texts);
    SCOPED(buffer) text = {0};
    buffer_printf(&text, "%s\n%d %d %s %s %s", group->name, spec.disks, spec.pegs,
                  group->personal ? "student" : spec.from, spec.to, spec.allow);
    text_lower(buffer_string(&text));
    return (int64_t)(text_digest(TEXT_DIGEST_START, text.data, text.length) >> 1);
}

bool lab_plan_group(struct assignment_group *group, struct error *error)
{
    struct puzzle puzzle;
    if (!lab_read_puzzle(group, &puzzle, error) || !check_playable(group->name, &puzzle, error) ||
        (group->personal && !check_any_start(group->name, puzzle, error)))
        return false;
    group->test_count = 1;
    group->fingerprint = fingerprint_of(group, &puzzle);
    return true;
}

const struct assignment_group *lab_find_group(const struct assignment *assignment,
                                              int64_t fingerprint)
{
    for (size_t i = 0; i < assignment->group_count; i++)
        if (assignment->groups[i].fingerprint == fingerprint)
            return &assignment->groups[i];
    return NULL;
}
