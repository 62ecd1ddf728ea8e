#include <stdlib.h>

#include "base/memory.h"
#include "notation/scan/grammar.h"
#include "notation/scan/lexer.h"
#include "notation/scan/mentions.h"
#include "notation/scan/words.h"
#include "referees.h"
#include "samples.h"
#include "unit.h"

static const struct {
    const char *bytes, *lines;
} lexed[] = {
    {"a  b\r\n\r\nc", "a b|c|"}, {"\x1b[1mA\x1b[0m → C", "A → C|"},
    {"a<br>b\\nc", "a|b|c|"},    {"a\x1b[2Jb", "a|b|"},
    {"a\x1b[\nb", "a|b|"},
};

static size_t note_line(void *context, struct span line, bool whole)
{
    glyph_append(context, line);
    buffer_append_string(context, whole ? "|" : "");
    return (size_t)(line.end - line.at);
}

START_TEST(lines_are_cut_from_single_bytes)
{
    struct buffer lines = {0};
    struct lexer *lexer = memory_new(1, sizeof *lexer);
    lexer_init(lexer, note_line, &lines);
    for (const char *at = lexed[_i].bytes; *at; at++)
        lexer_feed(lexer, at, 1);
    lexer_break(lexer);
    ck_assert_str_eq(buffer_string(&lines), lexed[_i].lines);
    buffer_deinit(&lines);
    free(lexer);
}
END_TEST

static const struct {
    const char *list, *text;
    bool is_listed;
} words[] = {
    {lexicon_from, "Move it FROM here", true},
    {lexicon_from, "fromage", false},
    {lexicon_from, "onto", false},
    {lexicon_to, "移到", true},
    {lexicon_disk, "ДИСК 3", true},
    {lexicon_disk, "disks", false},
    {lexicon_right_arrows, "-->", true},
};

START_TEST(only_whole_words_of_the_list_are_found)
{
    struct sample sample = sample_for(words[_i].text);
    ck_assert_int_eq(words_in(words[_i].list, sample.text), words[_i].is_listed);
    sample_deinit(&sample);
}
END_TEST

/* A missing space or a capital would hide a word, or run past the end of its list. */
START_TEST(every_listed_word_can_be_found)
{
    const char *lists[] = {lexicon_from,
                           lexicon_from_after,
                           lexicon_to,
                           lexicon_disk,
                           lexicon_number,
                           lexicon_step,
                           lexicon_endings,
                           lexicon_prompt,
                           lexicon_summary,
                           lexicon_banner,
                           lexicon_total,
                           lexicon_roles.words[0],
                           lexicon_roles.words[1],
                           lexicon_roles.words[2],
                           lexicon_places.words[0],
                           lexicon_places.words[1],
                           lexicon_places.words[2]};
    for (size_t i = 0; i < LENGTH_OF(lists); i++) {
        ck_assert_int_eq(lists[i][strlen(lists[i]) - 1], ' ');
        for (const char *word = lists[i]; *word; word = strchr(word, ' ') + 1) {
            struct glyph glyphs[32];
            size_t length = strcspn(word, " ");
            struct span text = {glyphs,
                                glyphs + lexer_convert(word, length, glyphs, LENGTH_OF(glyphs))};
            ck_assert_msg(words_start(lists[i], text) == text.end, "%.*s", (int)length, word);
        }
    }
}
END_TEST

START_TEST(a_disk_is_not_mentioned_as_a_peg)
{
    struct sample sample = sample_for("Move disk 2 from 3 to 1 in 50 ms");
    struct names names = names_numbers(3, 1);
    struct mentions mentions = mentions_find(&names, sample.text);
    ck_assert_int_eq(mentions.count, 2);
    ck_assert_int_eq(mentions.first_peg, 2);
    ck_assert_int_eq(mentions.second_peg, 0);
    ck_assert(mentions.numbers_a_disk);
    sample_deinit(&sample);
}
END_TEST

static const struct {
    const char *names; /* the first move's source first */
    const char *labels, *rule;
    bool guessed;
} namings[] = {
    {"right\nleft\nmiddle", "left middle right", "places", false},
    {"src\ndst\ntmp", "src tmp dst", "roles", false},
    {"Q\nP\nR", "P Q R", "alphabet", false},
    {"red\ngreen\nblue", "red blue green", "first-move", true},
};

START_TEST(names_get_their_pegs_by_a_named_rule)
{
    struct sample sample = sample_for(namings[_i].names);
    struct referee referee = referee_for((struct puzzle_spec){.disks = 3});
    struct names names = {0};
    struct labels labels;
    for (size_t i = 0; i < sample.line_count; i++)
        names_add(&names, sample.lines[i]);
    naming_assign_pegs(&names, &(struct usage){.times = {1, 1, 1}}, &referee.puzzle,
                       &referee.board);
    ck_assert(names_to_labels(&names, &labels, 3));
    char *listed = memory_printf("%s %s %s", labels.names[0], labels.names[1], labels.names[2]);
    ck_assert_str_eq(listed, namings[_i].labels);
    ck_assert_str_eq(names.rule->name, namings[_i].rule);
    ck_assert_int_eq(names_are_guessed(&names), namings[_i].guessed);
    free(listed);
    sample_deinit(&sample);
}
END_TEST

void unit_add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, lines_are_cut_from_single_bytes, 0, LENGTH_OF(lexed));
    tcase_add_loop_test(tests, only_whole_words_of_the_list_are_found, 0, LENGTH_OF(words));
    tcase_add_test(tests, every_listed_word_can_be_found);
    tcase_add_test(tests, a_disk_is_not_mentioned_as_a_peg);
    tcase_add_loop_test(tests, names_get_their_pegs_by_a_named_rule, 0, LENGTH_OF(namings));
}
