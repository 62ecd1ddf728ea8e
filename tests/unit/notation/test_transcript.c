#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/random.h"
#include "base/text.h"
#include "move_text.h"
#include "notation/transcript.h"
#include "unit.h"

struct run {
    struct referee referee;
    struct transcript_setup setup;
    struct transcript *transcript;
    struct report report;
    size_t heard;
    uint64_t last_line;
};

static void hear(void *context, const struct move *moves, const uint64_t *lines, size_t count)
{
    struct run *run = context;
    (void)moves;
    run->heard += count;
    run->last_line = lines[count - 1];
}

static void prepare(struct run *run, int disks)
{
    struct puzzle puzzle;
    struct error error;
    *run = (struct run){.setup = {.referee = &run->referee, .listener = {hear, run}}};
    require(puzzle_init(&puzzle, &(struct puzzle_spec){.disks = disks}, &error), "no puzzle");
    referee_init(&run->referee, &puzzle, NULL);
}

static void start(struct run *run)
{
    struct error error;
    run->transcript = transcript_new(&run->setup, &error);
    require(run->transcript, "%s", error.message);
}

static void finish(struct run *run)
{
    transcript_finish(run->transcript, &run->report);
    transcript_free(run->transcript);
}

/* Each chunk is a block of its own, so that a sanitizer sees any read past its end. */
static void read_all(struct run *run, const struct buffer *text, size_t chunk)
{
    start(run);
    for (size_t at = 0; at < text->length; at += chunk) {
        size_t size = text->length - at < chunk ? text->length - at : chunk;
        char *copy = memcpy(memory_new(size, 1), text->data + at, size);
        transcript_feed(run->transcript, copy, size);
        free(copy);
    }
    finish(run);
}

static void say(struct run *run, const char *text)
{
    transcript_feed(run->transcript, text, strlen(text));
    transcript_flush(run->transcript);
}

static void require_same_in_chunks(const struct buffer *text, int disks, struct run *whole)
{
    static const size_t chunks[] = {1, 7, 4099};
    prepare(whole, disks);
    read_all(whole, text, SIZE_MAX / 2);
    for (size_t i = 0; i < LENGTH_OF(chunks); i++) {
        struct run run;
        prepare(&run, disks);
        read_all(&run, text, chunks[i]);
        const struct report *a = &whole->report, *b = &run.report;
        require(a->verdict == b->verdict && a->moves == b->moves && a->at_line == b->at_line &&
                    a->ignored_lines == b->ignored_lines && whole->heard == run.heard &&
                    whole->last_line == run.last_line && strcmp(a->message, b->message) == 0 &&
                    strcmp(a->notation, b->notation) == 0,
                "chunks of %zu: '%s', not '%s'", chunks[i], b->message, a->message);
    }
}

static void each_sample(void (*visit)(struct buffer *text))
{
    glob_t found;
    char *pattern = memory_printf("%s/transcripts/*/*.txt", getenv("HANOI_TESTS_DIR"));
    ck_assert_int_eq(glob(pattern, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        struct buffer text = {0};
        FILE *file = fopen(found.gl_pathv[i], "rb");
        require(file, "cannot open %s", found.gl_pathv[i]);
        text.length = fread(buffer_reserve(&text, READING_WINDOW), 1, READING_WINDOW, file);
        fclose(file);
        visit(&text);
        buffer_deinit(&text);
    }
    globfree(&found);
    free(pattern);
}

static void compare_chunkings(struct buffer *text)
{
    struct run run;
    require_same_in_chunks(text, 4, &run);
}

START_TEST(chunks_do_not_change_a_sample)
{
    each_sample(compare_chunkings);
}
END_TEST

static void damage(struct buffer *text)
{
    uint64_t seed = text->length;
    for (int round = 0; round < 8 && text->length; round++) {
        struct run run;
        text->data[random_below(&seed, (int)text->length)] = (char)random_next(&seed);
        prepare(&run, 4);
        read_all(&run, text, text->length);
        const char *quotes[] = {run.report.message, run.report.notation, run.report.ignored_sample};
        for (size_t i = 0; i < LENGTH_OF(quotes); i++)
            require(text_is_utf8(quotes[i], strlen(quotes[i])) && !strchr(quotes[i], '\x1b'),
                    "unsafe quote");
    }
}

START_TEST(damaged_samples_give_safe_reports)
{
    each_sample(damage);
}
END_TEST

static const char *const wordings[] = {
    "S G\n",
    "Move disk D from F to T\r\n",
    "F->T, ",
    "\x1b[1mF\x1b[0m → T\n\n",
    "take D off F\nput it on T\n",
    "\264\323F\322\306\265\275T\n", /* GBK */
};

START_TEST(chunks_do_not_change_a_long_text)
{
    struct buffer text = {0};
    struct run run;
    move_text_tower(&text, wordings[_i], 15, 0, 2);
    require_same_in_chunks(&text, 15, &run);
    ck_assert_int_eq(run.report.verdict, VERDICT_OPTIMAL);
    ck_assert_uint_eq(run.heard, 32767);
    buffer_deinit(&text);
}
END_TEST

static const struct {
    const char *line;
    enum verdict verdict;
} intruders[] = {
    {"Move disk 9 from C to A\n", VERDICT_ILLEGAL},
    {"Move disk 1 from C to D\n", VERDICT_ILLEGAL},
    {"Move disk 1 from C to\n", VERDICT_UNREADABLE},
    {"Move disk -1 from C to A\n", VERDICT_UNREADABLE},
    {"Move disk 1 from None to A\n", VERDICT_UNREADABLE},
    {"Mve disk 1 frm C to A\n", VERDICT_UNREADABLE},
    {"Now put disk 1 from C on A\n", VERDICT_UNREADABLE},
    {"C -> A\n", VERDICT_UNREADABLE},
};

/* Before the moves, between them on both sides of the window's edge, and after them. */
START_TEST(a_bad_move_is_never_ignored)
{
    static const size_t lines_before[] = {0, 101, 3001, 4095};
    const size_t line_length = strlen("Move disk 1 from A to C\n");
    struct buffer good = {0};
    move_text_tower(&good, "Move disk D from F to T\n", 12, 0, 2);
    for (size_t i = 0; i < LENGTH_OF(lines_before); i++) {
        size_t cut = 0;
        for (size_t line = 0; line < lines_before[i]; line++)
            cut += line_length + (good.data[cut + line_length - 1] != '\n');
        struct buffer text = {0};
        struct run run;
        buffer_append(&text, good.data, cut);
        buffer_append_string(&text, intruders[_i].line);
        buffer_append(&text, good.data + cut, good.length - cut);
        prepare(&run, 12);
        read_all(&run, &text, text.length);
        ck_assert_int_eq(run.report.verdict, intruders[_i].verdict);
        ck_assert_uint_eq(run.report.at_line, lines_before[i] + 1);
        buffer_deinit(&text);
    }
    buffer_deinit(&good);
}
END_TEST

static struct buffer program_output(int disks, int goal)
{
    struct buffer text = {0};
    buffer_printf(&text, "Disks? ");
    move_text_tower(&text, "D S G\n", disks, 0, goal);
    buffer_printf(&text, "Total: %d moves\n", (1 << disks) - 1);
    return text;
}

START_TEST(a_learnt_reading_serves_other_sizes)
{
    static const struct {
        int disks, goal;
        enum verdict verdict;
    } cases[] = {{1, 2, VERDICT_OPTIMAL}, {12, 2, VERDICT_OPTIMAL}, {1, 1, VERDICT_UNFINISHED}};
    struct run run;
    struct buffer text = program_output(8, 2);
    prepare(&run, 8);
    struct reading *reading =
        reading_learn(&run.referee.puzzle, &run.setup.options, text.data, text.length, true);
    ck_assert_ptr_nonnull(reading);
    ck_assert_ptr_null(reading_learn(&run.referee.puzzle, &run.setup.options, "Disks?", 6, true));
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        buffer_deinit(&text);
        text = program_output(cases[i].disks, cases[i].goal);
        prepare(&run, cases[i].disks);
        run.setup.reading = reading;
        read_all(&run, &text, text.length);
        ck_assert_int_eq(run.report.verdict, cases[i].verdict);
    }
    buffer_deinit(&text);
    reading_free(reading);
}
END_TEST

START_TEST(a_learnt_layout_serves_other_sizes)
{
    const char *two = "1 0 0\n2 0 0\n\n0 0 0\n2 1 0\n\n0 0 0\n0 1 2\n\n0 0 1\n0 0 2\n";
    struct run run;
    prepare(&run, 2);
    struct reading *reading =
        reading_learn(&run.referee.puzzle, &run.setup.options, two, strlen(two), true);
    ck_assert_ptr_nonnull(reading);
    prepare(&run, 1);
    run.setup.reading = reading;
    start(&run);
    say(&run, "Disks? 1 0 0\n\n0 0 1\nTotal: 1\n");
    finish(&run);
    ck_assert_int_eq(run.report.verdict, VERDICT_OPTIMAL);
    reading_free(reading);
}
END_TEST

START_TEST(a_pause_delivers_each_complete_line_once)
{
    static const char *const lines[] = {"AC\n", "a b\n", "3->2\nA", " C\n", "1:BA, BC\n", "AC\n"};
    static const size_t heard[] = {1, 2, 3, 4, 6, 7};
    struct run run;
    prepare(&run, 3);
    start(&run);
    for (size_t i = 0; i < LENGTH_OF(lines); i++) {
        say(&run, lines[i]);
        ck_assert_uint_eq(run.heard, heard[i]);
    }
    finish(&run);
    ck_assert_uint_eq(run.heard, 7);
    ck_assert_int_eq(run.report.verdict, VERDICT_OPTIMAL);
}
END_TEST

START_TEST(a_reading_grows_with_a_slow_writer)
{
    struct buffer text = {0};
    struct run run;
    move_text_tower(&text, "Move disk D from F to T\n", 7, 0, 2);
    prepare(&run, 7);
    start(&run);
    say(&run, "Solving 7 disks from A to C\n");
    for (size_t at = 0, line = 1; at < text.length; at += text.length / 127, line++) {
        transcript_feed(run.transcript, text.data + at, text.length / 127);
        transcript_flush(run.transcript);
        require(run.heard == line, "heard %zu of %zu", run.heard, line);
    }
    finish(&run);
    ck_assert_int_eq(run.report.verdict, VERDICT_OPTIMAL);
    buffer_deinit(&text);
}
END_TEST

START_TEST(heard_moves_are_never_reinterpreted)
{
    struct run run;
    prepare(&run, 3);
    start(&run);
    say(&run, "1 2\n");
    say(&run, "0 2\n0 1\n");
    finish(&run);
    ck_assert_uint_eq(run.heard, 1);
    ck_assert_str_eq(run.report.reason, "ambiguous");
}
END_TEST

START_TEST(unknown_names_are_owned_up_to)
{
    struct run run;
    prepare(&run, 3);
    start(&run);
    say(&run, "red to blue\nred to green\nblue to green\n");
    ck_assert_uint_eq(run.heard, 3);
    ck_assert(transcript_is_guessing(run.transcript));
    finish(&run);
}
END_TEST

START_TEST(moves_begin_where_the_referee_stands)
{
    struct run run;
    prepare(&run, 2);
    referee_play(&run.referee, &(struct move){.from = 0, .to = 1}, 1);
    start(&run);
    say(&run, "A -> C\nB -> C\n");
    ck_assert(!transcript_is_guessing(run.transcript));
    finish(&run);
    ck_assert_int_eq(run.report.verdict, VERDICT_OPTIMAL);
}
END_TEST

START_TEST(the_listener_hears_what_it_asked_for_after_a_fault)
{
    struct buffer text = {0};
    struct run run;
    move_text_tower(&text, "T F\n", 13, 0, 2);
    prepare(&run, 13);
    run.setup.moves_after_fault = 3000;
    read_all(&run, &text, 1000);
    ck_assert_uint_eq(run.heard, 3001);
    ck_assert_uint_eq(run.report.at_line, 1);
    buffer_deinit(&text);
}
END_TEST

START_TEST(the_listener_hears_no_more_than_it_wants)
{
    struct buffer text = {0};
    struct run run;
    move_text_tower(&text, "F T\n", 13, 0, 2);
    prepare(&run, 13);
    run.setup.moves_heard_at_most = 3000;
    read_all(&run, &text, 1000);
    ck_assert_uint_eq(run.heard, 3000);
    ck_assert_uint_eq(run.last_line, 3000);
    ck_assert_int_eq(run.report.verdict, VERDICT_OPTIMAL);
    buffer_deinit(&text);
}
END_TEST

START_TEST(the_first_lines_are_kept_clean)
{
    const char *text = "Size?\n\n\x1b[31mA\x1b[0m\t->  C\r\n";
    struct run run;
    char line[32];
    prepare(&run, 1);
    start(&run);
    transcript_feed(run.transcript, text, strlen(text));
    transcript_finish(run.transcript, &run.report);
    ck_assert(transcript_line(run.transcript, 2, line, sizeof line) && !line[0]);
    ck_assert(transcript_line(run.transcript, 3, line, sizeof line));
    ck_assert_str_eq(line, "A -> C");
    ck_assert(!transcript_line(run.transcript, 4, line, sizeof line));
    ck_assert_str_eq(run.report.ignored_sample, "Size?");
    transcript_free(run.transcript);
}
END_TEST

void unit_add_tests(TCase *tests)
{
    tcase_add_test(tests, chunks_do_not_change_a_sample);
    tcase_add_test(tests, damaged_samples_give_safe_reports);
    tcase_add_loop_test(tests, chunks_do_not_change_a_long_text, 0, LENGTH_OF(wordings));
    tcase_add_loop_test(tests, a_bad_move_is_never_ignored, 0, LENGTH_OF(intruders));
    tcase_add_test(tests, a_learnt_reading_serves_other_sizes);
    tcase_add_test(tests, a_learnt_layout_serves_other_sizes);
    tcase_add_test(tests, a_pause_delivers_each_complete_line_once);
    tcase_add_test(tests, a_reading_grows_with_a_slow_writer);
    tcase_add_test(tests, heard_moves_are_never_reinterpreted);
    tcase_add_test(tests, unknown_names_are_owned_up_to);
    tcase_add_test(tests, moves_begin_where_the_referee_stands);
    tcase_add_test(tests, the_listener_hears_what_it_asked_for_after_a_fault);
    tcase_add_test(tests, the_listener_hears_no_more_than_it_wants);
    tcase_add_test(tests, the_first_lines_are_kept_clean);
}
