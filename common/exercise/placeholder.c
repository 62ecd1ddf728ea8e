#include "exercise/placeholder.h"

#include <ctype.h>

#include "base/memory.h"
#include "base/text.h"
#include "puzzle/options.h"
#include "puzzle/solver.h"

struct facts {
    const struct puzzle *puzzle;
    struct labels labels;
    count_t optimum;
    struct move move;
    struct board after;
};

struct placeholder {
    const char *name;
    enum placeholder_kind kind;
    void (*write)(const struct facts *facts, const struct board *board, struct buffer *out);
    enum { AFTER_STEP, START, GOAL } board;
    const char *meaning; /* of an answer, for students */
};

static void write_step(const struct facts *facts, const struct board *board, struct buffer *out)
{
    (void)board;
    buffer_printf(out, "%ju", (uintmax_t)facts->puzzle->step);
}

static void write_case(const struct facts *facts, const struct board *board, struct buffer *out)
{
    (void)board;
    buffer_printf(out, "%d", facts->puzzle->case_number);
}

static void write_optimum(const struct facts *facts, const struct board *board, struct buffer *out)
{
    (void)board;
    char text[COUNT_TEXT_SIZE];
    buffer_append_string(out, count_format(facts->optimum, text));
}

static void write_disk(const struct facts *facts, const struct board *board, struct buffer *out)
{
    buffer_printf(out, "%d", board_top(board, facts->move.to));
}

static void write_source(const struct facts *facts, const struct board *board, struct buffer *out)
{
    (void)board;
    buffer_append_string(out, labels_name(&facts->labels, facts->move.from));
}

static void write_target(const struct facts *facts, const struct board *board, struct buffer *out)
{
    (void)board;
    buffer_append_string(out, labels_name(&facts->labels, facts->move.to));
}

/* Labels of one character run together, as in AAB. */
static void write_labels(const struct facts *facts, const struct board *board, struct buffer *out)
{
    bool spaced = false;
    for (int peg = 0; peg < facts->puzzle->pegs; peg++)
        spaced |= strlen(labels_name(&facts->labels, peg)) > 1;
    for (int disk = 1; disk <= facts->puzzle->disks; disk++)
        buffer_printf(out, "%s%s", spaced && disk > 1 ? " " : "",
                      labels_name(&facts->labels, board_peg_of(board, disk)));
}

static void write_pegs(const struct facts *facts, const struct board *board, struct buffer *out)
{
    for (int disk = 1; disk <= facts->puzzle->disks; disk++)
        buffer_printf(out, "%s%d", disk > 1 ? " " : "", board_peg_of(board, disk) + 1);
}

static void write_heights(const struct facts *facts, const struct board *board, struct buffer *out)
{
    for (int peg = 0; peg < facts->puzzle->pegs; peg++)
        buffer_printf(out, "%s%d", peg ? " " : "", board_height(board, peg));
}

static void write_from_bottom(uint64_t disks, const char *before, struct buffer *out)
{
    for (int disk = MAX_DISKS; disk >= 1; disk--) {
        if (!(disks & board_disk_bit(disk)))
            continue;
        buffer_printf(out, "%s%d", before, disk);
        before = " ";
    }
}

static void write_stacks(const struct facts *facts, const struct board *board, struct buffer *out)
{
    for (int peg = 0; peg < facts->puzzle->pegs; peg++) {
        buffer_printf(out, "%s%d", peg ? "\n" : "", board_height(board, peg));
        write_from_bottom(board->pegs[peg], " ", out);
    }
}

static void write_lists(const struct facts *facts, const struct board *board, struct buffer *out)
{
    for (int peg = 0; peg < facts->puzzle->pegs; peg++) {
        buffer_append_string(out, peg ? "\n" : "");
        write_from_bottom(board->pegs[peg], "", out);
    }
}

/* The options of a puzzle are placeholders too. docs/questions.md lists them all. */
static const struct placeholder placeholders[] = {
    {"{step}", PLACEHOLDER_STEP, .write = write_step},
    {"{case}", PLACEHOLDER_CASE, .write = write_case, .meaning = "the number of the case, from 1"},
    {"{optimum}", PLACEHOLDER_OPTIMUM, .write = write_optimum,
     .meaning = "the fewest moves that solve the puzzle"},
    {"{disk}", PLACEHOLDER_MOVE, .write = write_disk,
     .meaning = "the disk that moves at that step; disk 1 is the smallest"},
    {"{source}", PLACEHOLDER_MOVE, .write = write_source,
     .meaning = "the peg that a disk leaves at that step"},
    {"{target}", PLACEHOLDER_MOVE, .write = write_target,
     .meaning = "the peg that a disk goes to at that step"},
    {"{heights}", PLACEHOLDER_MOVE, .write = write_heights,
     .meaning = "the number of disks on each peg after that step"},
    {"{position}", PLACEHOLDER_MOVE, .write = write_labels,
     .meaning = "each disk's peg after that step, smallest disk first"},
    {"{position-pegs}", PLACEHOLDER_MOVE, .write = write_pegs,
     .meaning = "the number of each disk's peg after that step, smallest disk first"},
    {"{position-stacks}", PLACEHOLDER_MOVE, .write = write_stacks,
     .meaning = "a line for each peg after that step: its height, then its disks from the bottom"},
    {"{from-pegs}", PLACEHOLDER_PUZZLE, write_pegs, .board = START},
    {"{from-stacks}", PLACEHOLDER_PUZZLE, write_stacks, .board = START},
    {"{from-lists}", PLACEHOLDER_PUZZLE, write_lists, .board = START},
    {"{from-heights}", PLACEHOLDER_PUZZLE, write_heights, .board = START},
    {"{to-pegs}", PLACEHOLDER_PUZZLE, write_pegs, .board = GOAL},
    {"{to-stacks}", PLACEHOLDER_PUZZLE, write_stacks, .board = GOAL},
    {"{to-lists}", PLACEHOLDER_PUZZLE, write_lists, .board = GOAL},
    {"{to-heights}", PLACEHOLDER_PUZZLE, write_heights, .board = GOAL},
};

static const struct placeholder *take_placeholder(const char **at)
{
    for (size_t i = 0; i < LENGTH_OF(placeholders); i++)
        if (text_skip_prefix(at, placeholders[i].name))
            return &placeholders[i];
    return NULL;
}

/* Passes over a placeholder and returns its kind, or over a byte and returns 0. */
static unsigned take_kind(const char **at)
{
    const struct placeholder *placeholder = take_placeholder(at);
    if (placeholder)
        return placeholder->kind;
    if (puzzle_options_take_placeholder(at))
        return PLACEHOLDER_PUZZLE;
    ++*at;
    return 0;
}

unsigned placeholder_kinds(const char *template)
{
    unsigned kinds = 0;
    while (*template)
        kinds |= take_kind(&template);
    return kinds;
}

void placeholder_explain(const char *template, struct buffer *out)
{
    for (size_t i = 0; i < LENGTH_OF(placeholders); i++)
        if (placeholders[i].meaning && strstr(template, placeholders[i].name))
            buffer_printf(out, "%s is %s.\n", placeholders[i].name, placeholders[i].meaning);
}

static bool refuse(const char *setting, const char *name, unsigned kinds, struct error *error)
{
    struct buffer known = {0};
    for (size_t i = 0; i < LENGTH_OF(placeholders); i++)
        if (placeholders[i].kind & kinds & ~(unsigned)PLACEHOLDER_PUZZLE)
            buffer_printf(&known, "%s, ", placeholders[i].name);
    size_t length = strcspn(name, "} ");
    error_set(error, ERROR_USAGE,
              "%s has %.*s, but it may use {disks}, {pegs}, {from}, {to}, {allow}, %sforms such as "
              "{from-pegs} and {to-stacks}, and \\n",
              setting, (int)count_min(length + (name[length] == '}'), 40), name,
              buffer_string(&known));
    buffer_deinit(&known);
    return false;
}

bool placeholder_check(const char *setting, const char *template, unsigned kinds,
                       struct error *error)
{
    while (*template) {
        const char *name = template;
        if (!(take_kind(&template) & kinds) && name[0] == '{' && islower((unsigned char)name[1]))
            return refuse(setting, name, kinds, error);
    }
    return true;
}

static struct facts find_facts(const char *template, const struct placeholder_source *source)
{
    const struct puzzle *puzzle = source->puzzle;
    struct facts facts = {.puzzle = puzzle};
    struct error unused;
    unsigned kinds = placeholder_kinds(template);
    labels_parse(&facts.labels, source->labels, puzzle->pegs, &unused);
    if (kinds & PLACEHOLDER_OPTIMUM)
        facts.optimum = distance_to_goal(puzzle, source->search, &puzzle->start).moves;
    if (kinds & PLACEHOLDER_MOVE)
        solver_seek(puzzle, source->search, puzzle->step, &facts.move, &facts.after);
    return facts;
}

static void write_placeholder(const struct placeholder *placeholder, const struct facts *facts,
                              struct buffer *out)
{
    const struct board *boards[] = {[AFTER_STEP] = &facts->after,
                                    [START] = &facts->puzzle->start,
                                    [GOAL] = &facts->puzzle->goal};
    placeholder->write(facts, boards[placeholder->board], out);
}

static void write_option(const struct option_spec *option, const struct puzzle *puzzle,
                         struct buffer *out)
{
    struct puzzle_texts texts;
    struct puzzle_spec spec = puzzle_describe(puzzle, &texts);
    if (puzzle_options_is_number(option))
        buffer_printf(out, "%ju", (uintmax_t)puzzle_options_number(&spec, option));
    else
        buffer_append_string(out, puzzle_options_text(&spec, option));
}

void placeholder_fill(const char *template, const struct placeholder_source *source,
                      struct buffer *out)
{
    struct facts facts = find_facts(template, source);
    while (*template) {
        const struct placeholder *placeholder = take_placeholder(&template);
        const struct option_spec *option =
            placeholder ? NULL : puzzle_options_take_placeholder(&template);
        if (placeholder)
            write_placeholder(placeholder, &facts, out);
        else if (option)
            write_option(option, source->puzzle, out);
        else if (text_skip_prefix(&template, "\\n"))
            buffer_append_string(out, "\n");
        else
            buffer_append(out, template ++, 1);
    }
}

void placeholder_fill_answers(const char *template, const struct placeholder_source *source,
                              struct buffer *out)
{
    struct facts facts = find_facts(template, source);
    for (const char *before = ""; *template;) {
        const struct placeholder *placeholder = take_placeholder(&template);
        template += !placeholder;
        if (!placeholder || !(placeholder->kind & PLACEHOLDER_ANSWERS))
            continue;
        buffer_append_string(out, before);
        write_placeholder(placeholder, &facts, out);
        before = " ";
    }
}
