#include <stdlib.h>

#include "base/memory.h"
#include "notation/read/classify.h"
#include "notation/read/move_sink.h"
#include "referees.h"
#include "samples.h"
#include "unit.h"

#define SENTENCE "Move disk {disk} from {from} to {to}"

static struct reading *reading_for(const char *notation)
{
    struct reading *reading = memory_new(1, sizeof *reading);
    struct error error;
    require(notation_parse(&reading->notation, notation, 3, &error), "%s", error.message);
    grammar_compile(&reading->grammar, &reading->notation);
    reading->grammar.names = names_letters(3);
    return reading;
}

/* Three disks, and no moves yet. Release with free(). */
static struct move_sink *empty_sink(void)
{
    struct referee referee = referee_for((struct puzzle_spec){.disks = 3});
    struct move_sink *sink = memory_new(1, sizeof *sink);
    move_sink_init(sink, &(struct transcript_setup){.referee = &referee}, NULL);
    return sink;
}

static const struct {
    const char *text, *rule;
    enum stray stray;
} others[] = {
    {"Move disk 3 from A to None", "damaged-move", STRAY_ANYWHERE},
    {"C -> A", "bare-move", STRAY_ANYWHERE},
    {"ring 2 goes B to C", "worded-move", STRAY_ANYWHERE},
    {"got B and null", "missing-value", STRAY_ANYWHERE},
    {"B ->", "loose-arrow", STRAY_ANYWHERE},
    {"we have A and B", "two-pegs", STRAY_BETWEEN_MOVES},
    {"now to B", "half-move", STRAY_BETWEEN_MOVES},
    {"Still working", "other-text", STRAY_NEVER},
    {"-----", "symbols", STRAY_NEVER},
};

START_TEST(other_text_is_judged_by_a_named_rule)
{
    struct reading *reading = reading_for(SENTENCE);
    struct sample sample = sample_for(others[_i].text);
    struct line line = {.reading = reading,
                        .sink = empty_sink(),
                        .pegs = 3,
                        .after_move = true,
                        .text = sample.text};
    const struct stray_rule *rule = classify_text(&line, line.text, false);
    ck_assert_str_eq(rule->rule.name, others[_i].rule);
    ck_assert_int_eq(rule->stray, others[_i].stray);
    line.strict = true;
    ck_assert_int_eq(classify_text(&line, line.text, false)->stray, STRAY_ANYWHERE);
    free(line.sink);
    sample_deinit(&sample);
    free(reading);
}
END_TEST

static const struct {
    const char *notation, *text;
    int start; /* of the match, in glyphs */
    const char *verdict;
} matches[] = {
    {"{from} -> {to}", "A -> C", 0, "move"},
    {"{from} -> {to}", "A -> D", 0, "move"},
    {"{from} -> {to}", "Disks? A -> C", 6, "move"},
    {"{from} -> {to}", "A -> Cat", 0, "inside-word"},
    {"{from} -> {to}", "x -> y here", 0, "no-peg"},
    {"{from} -> {to}", "Solving A -> C", 7, "title-before"},
    {"{from} -> {to}", "A -> C using B", 0, "title-after"},
    {"{from} {to}", "see A C here", 3, "pair-in-text"},
};

START_TEST(a_match_is_a_move_unless_a_rule_refuses_it)
{
    struct reading *reading = reading_for(matches[_i].notation);
    struct sample sample = sample_for(matches[_i].text);
    struct span text = sample.text, rest = {text.at + matches[_i].start, text.end};
    struct line line = {.reading = reading, .pegs = 3, .text = text};
    struct line_match found = {.before = {text.at, rest.at}, .clear_before = rest.at == text.at};
    found.pattern = grammar_match(&reading->grammar, rest, &found.match);
    require(found.pattern, "no match in %s", matches[_i].text);
    found.after = (struct span){found.match.text.end, text.end};
    const struct move_rule *rule = classify_match(&line, &found);
    ck_assert_str_eq(rule->is_move ? "move" : rule->rule.name, matches[_i].verdict);
    sample_deinit(&sample);
    free(reading);
}
END_TEST

static void count_moves(void *context, const struct move *moves, const uint64_t *lines,
                        size_t count)
{
    (void)moves;
    (void)lines;
    *(size_t *)context += count;
}

/* Plays one move from A, as a new reading would. Returns whether it contradicts an earlier one. */
static bool play_again(struct delivered_moves *delivered, size_t *heard, uint8_t to)
{
    struct referee referee = referee_for((struct puzzle_spec){.disks = 2});
    struct move_sink *sink = memory_new(1, sizeof *sink);
    move_sink_init(
        sink, &(struct transcript_setup){.referee = &referee, .listener = {count_moves, heard}},
        delivered);
    move_sink_add(sink, (struct move){.to = to}, 1);
    move_sink_finish(sink, 0);
    bool contradicted = sink->contradicted;
    move_sink_deinit(sink);
    free(sink);
    return contradicted;
}

START_TEST(a_delivered_move_is_neither_repeated_nor_changed)
{
    struct delivered_moves delivered = {0};
    size_t heard = 0;
    ck_assert(!play_again(&delivered, &heard, 1));
    ck_assert(!play_again(&delivered, &heard, 1));
    ck_assert(play_again(&delivered, &heard, 2));
    ck_assert_uint_eq(heard, 1);
}
END_TEST

void unit_add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, other_text_is_judged_by_a_named_rule, 0, LENGTH_OF(others));
    tcase_add_loop_test(tests, a_match_is_a_move_unless_a_rule_refuses_it, 0, LENGTH_OF(matches));
    tcase_add_test(tests, a_delivered_move_is_neither_repeated_nor_changed);
}
