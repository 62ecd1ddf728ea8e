#pragma once

#include "base/error.h"
#include "puzzle/board.h"

enum { DEFAULT_DISKS = 3, ALLOW_TEXT_SIZE = 3 * MAX_PEGS * (MAX_PEGS - 1) };

/* A puzzle as a person states it. Zero and NULL mean the default. */
struct puzzle_spec {
    int disks;
    int pegs;
    const char *from;
    const char *to;
    const char *allow;
    bool scrambled;
    uint64_t seed;
};

struct puzzle {
    int disks;
    int pegs;
    struct board start;
    struct board goal;         /* empty when `any_goal` */
    bool any_goal;             /* a tower on any peg that does not hold one at the start */
    uint8_t allowed[MAX_PEGS]; /* bit t of allowed[f]: a disk may go from f to t */
    uint64_t step;             /* the move that a test asks about, or 0 */
    int case_number;           /* among the tests that share its run, from 1; or 0 */
};

/* Fails with ERROR_USAGE. Every puzzle that it accepts can be solved. */
bool puzzle_init(struct puzzle *puzzle, const struct puzzle_spec *spec, struct error *error);

/* True if the spec settles the number of disks, so that no default or inference applies. */
bool puzzle_spec_has_size(const struct puzzle_spec *spec);

/* Its start and its goal are towers. */
bool puzzle_is_resizable(const struct puzzle *puzzle);

/* The same puzzle with another number of disks. It must be resizable. */
struct puzzle puzzle_resized(const struct puzzle *puzzle, int disks);

static inline bool puzzle_allows(const struct puzzle *puzzle, int from, int to)
{
    return puzzle->allowed[from] >> to & 1;
}

bool puzzle_allows_all(const struct puzzle *puzzle);

/* Three pegs, every move allowed, and a tower to carry to another peg. */
bool puzzle_is_classic(const struct puzzle *puzzle);

bool puzzle_is_goal(const struct puzzle *puzzle, const struct board *board);

/* Lists the boards that count as solved and returns how many there are. */
int puzzle_goals(const struct puzzle *puzzle, struct board goals[MAX_PEGS]);

/* These write what puzzle_spec takes. The result may be a constant instead of `text`. */
const char *puzzle_format_goal(const struct puzzle *puzzle, char text[POSITION_SIZE]);
const char *puzzle_format_allow(const struct puzzle *puzzle, char text[ALLOW_TEXT_SIZE]);

/* A spec that gives this puzzle again. Its texts last as long as `texts`. */
struct puzzle_texts {
    char from[POSITION_SIZE], to[POSITION_SIZE], allow[ALLOW_TEXT_SIZE];
};
struct puzzle_spec puzzle_describe(const struct puzzle *puzzle, struct puzzle_texts *texts);
