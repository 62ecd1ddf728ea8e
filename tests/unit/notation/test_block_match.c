/* Whatever the text, and however it arrives, the block match must not change the report. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/random.h"
#include "move_text.h"
#include "notation/fast/block_match.h"
#include "notation/fast/fast_path.h"
#include "notation/transcript.h"
#include "referees.h"
#include "unit.h"

enum { PERIOD = 1 << BLOCK_MATCH_DISKS, SEEDS = 300 };

#define PICK(seed, list) (list)[random_below(seed, LENGTH_OF(list))]

/* The block match can follow the first few. It must leave the rest alone. */
enum { REGULAR_WORDINGS = 5 };
static const char *const wordings[] = {
    "S G\n",
    "F->T\n",
    "Move disk D from F to T\n",
    "D: T <- F\r\n",
    "\x1b[1mF\x1b[0m → T\n",
    "\264\323F\322\306\265\275T\n", /* GBK */
    "F T\n\n",
    "F->T, ",
};

static const char *const intruders[] = {
    "\n", "\r", "\x1b[", "Still working\n", "C -> A\n", "Total: 5\n", "A and B\n", "Move disk 2\n",
};

struct trial {
    uint64_t seed;
    int disks;
    const char *wording;
    struct buffer text;
    struct referee referee;
    struct transcript_setup setup;
    int chunk; /* the largest */
    bool pauses;
};

/* All that can be seen from outside. */
struct outcome {
    struct report report;
    uint64_t heard, digest;
    size_t wanted; /* how many bytes were fed before the reader had enough */
};

static void hear(void *context, const struct move *moves, const uint64_t *lines, size_t count)
{
    struct outcome *outcome = context;
    for (size_t i = 0; i < count; i++)
        outcome->digest = glyph_hash(outcome->digest, lines[i] << 8 | move_pack(moves[i]));
    outcome->heard += count;
}

/* The small tower always starts on A. A goal within a transfer's reach puts a wasted move in it. */
static void choose_puzzle(struct trial *trial)
{
    static const struct puzzle_spec specs[] = {
        {.disks = 15},
        {.disks = 15},
        {.disks = 16},
        {.disks = 14, .to = "any"},
        {.disks = 15, .to = "B"},
        {.to = "ABCABCABCABCBBC"},
        {.to = "CCCCCCCCCCCACCC"},
        {.from = "AAAAAAAAAAAAAAB"},
        {.from = "AAAAAAAAAAAAAAABC", .to = "B"},
        {.disks = 15, .pegs = 4, .to = "C"},
        {.disks = 15, .allow = "AB,AC,BA,BC,CB"},
    };
    trial->referee = referee_for(PICK(&trial->seed, specs));
    trial->disks = trial->referee.puzzle.disks < 16 ? trial->referee.puzzle.disks : 15;
    if (random_below(&trial->seed, 4) == 0)
        trial->disks += random_below(&trial->seed, 3) - 1;
}

/* Mostly near either end of a transfer, where the block match starts and stops. */
static size_t choose_place(struct trial *trial)
{
    const struct buffer *text = &trial->text;
    int line = PERIOD * (1 + random_below(&trial->seed, 8)) - 3 + random_below(&trial->seed, 6);
    size_t at = 0;
    for (; at < text->length && line > 0; at++)
        line -= text->data[at] == '\n';
    return random_below(&trial->seed, 3) ? at : random_next(&trial->seed) % (text->length + 1);
}

static size_t rest_of_line(const struct buffer *text, size_t at)
{
    if (at == text->length)
        return 0;
    const char *feed = memchr(text->data + at, '\n', text->length - at);
    return feed ? (size_t)(feed + 1 - text->data) - at : 0;
}

enum damage { DROP, REPEAT, REPLACE, INTRUDE, GARBLE, CUT, DETOUR, DAMAGES };

/* Writes what comes instead of the text at `at`, and returns how many bytes it replaces. */
static size_t write_damage(struct trial *trial, size_t at, struct buffer *out)
{
    uint64_t *seed = &trial->seed;
    size_t line = rest_of_line(&trial->text, at);
    int from = random_below(seed, 3), to = (from + 1 + random_below(seed, 2)) % 3;
    switch (random_below(seed, DAMAGES)) {
    case DROP:
        return line;
    case REPEAT:
        buffer_append(out, trial->text.data + at, line);
        return 0;
    case REPLACE:
        move_text_tower(out, trial->wording, 1, from, to);
        return line;
    case INTRUDE:
        buffer_append_string(out, PICK(seed, intruders));
        return 0;
    case GARBLE:
        buffer_append(out, &PICK(seed, "ABCD0123 \n\r\xff"), 1);
        return line > 0;
    case CUT:
        return trial->text.length - at;
    default: /* as long as a transfer and a move, so that the next may be one again */
        move_text_tower(out, trial->wording, BLOCK_MATCH_DISKS, from, to);
        move_text_tower(out, trial->wording, 1, to, from);
        return 0;
    }
}

static void damage(struct trial *trial)
{
    struct buffer text = {0};
    size_t at = choose_place(trial);
    buffer_append(&text, trial->text.data, at);
    at += write_damage(trial, at, &text);
    buffer_append(&text, trial->text.data + at, trial->text.length - at);
    buffer_deinit(&trial->text);
    trial->text = text;
}

static void choose_text(struct trial *trial)
{
    uint64_t *seed = &trial->seed;
    trial->wording = PICK(seed, wordings);
    buffer_append_string(&trial->text, random_below(seed, 4) ? "" : "How many?\n");
    move_text_tower(&trial->text, trial->wording, trial->disks, 0, random_below(seed, 4) ? 2 : 1);
    for (int damages = random_below(seed, 3); damages > 0; damages--)
        damage(trial);
}

static void choose_delivery(struct trial *trial)
{
    static const int chunks[] = {5, 300, 5000, 70000, 1 << 22};
    static const uint64_t audiences[] = {1, 100, PERIOD, 3 * PERIOD + 1, 0};
    uint64_t *seed = &trial->seed;
    trial->chunk = PICK(seed, chunks);
    trial->pauses = trial->chunk > 1000 && random_below(seed, 3) == 0;
    trial->setup.referee = &trial->referee;
    trial->setup.options.strict = random_below(seed, 8) == 0;
    trial->setup.listener.hear = random_below(seed, 2) ? hear : NULL;
    trial->setup.moves_after_fault = random_below(seed, 2) ? 3000 : 0;
    trial->setup.moves_heard_at_most = PICK(seed, audiences);
    trial->setup.infer_disks =
        puzzle_is_classic(&trial->referee.puzzle) && random_below(seed, 8) == 0;
}

/* Each chunk is a block of its own, so that a sanitizer sees any read past its end. */
static bool feed_copy(struct transcript *transcript, const char *bytes, size_t length)
{
    char *copy = memcpy(memory_new(length, 1), bytes, length);
    bool wants_more = transcript_feed(transcript, copy, length);
    free(copy);
    return wants_more;
}

static void read_trial(struct trial trial, bool without_block_match, struct outcome *outcome)
{
    struct error error;
    *outcome = (struct outcome){0};
    trial.setup.without_block_match = without_block_match;
    trial.setup.listener.context = outcome;
    struct transcript *transcript = transcript_new(&trial.setup, &error);
    for (bool more = true; more && outcome->wanted < trial.text.length;) {
        size_t size = (size_t)count_min(1 + (size_t)random_below(&trial.seed, trial.chunk),
                                        trial.text.length - outcome->wanted);
        more = feed_copy(transcript, trial.text.data + outcome->wanted, size);
        outcome->wanted += size;
        if (more && trial.pauses && random_below(&trial.seed, 4) == 0)
            more = transcript_flush(transcript);
    }
    transcript_finish(transcript, &outcome->report);
    transcript_free(transcript);
}

static void require_same_report(const struct report *fast, const struct report *plain)
{
    ck_assert_str_eq(fast->message, plain->message);
    ck_assert_int_eq(fast->verdict, plain->verdict);
    ck_assert_pstr_eq(fast->reason, plain->reason);
    ck_assert(board_equal(&fast->position, &plain->position));
    ck_assert(fast->remaining.moves == plain->remaining.moves);
    ck_assert_uint_eq(fast->moves, plain->moves);
    ck_assert_uint_eq(fast->first_wasted, plain->first_wasted);
    ck_assert_uint_eq(fast->at_move, plain->at_move);
    ck_assert_uint_eq(fast->at_line, plain->at_line);
    ck_assert_mem_eq(&fast->refused, &plain->refused, sizeof fast->refused);
    ck_assert_str_eq(fast->notation, plain->notation);
    ck_assert_uint_eq(fast->ignored_lines, plain->ignored_lines);
    ck_assert_str_eq(fast->ignored_sample, plain->ignored_sample);
    ck_assert_int_eq(fast->note_count, plain->note_count);
    for (int i = 0; i < fast->note_count; i++)
        ck_assert_str_eq(fast->notes[i], plain->notes[i]);
}

static void require_same_outcome(const struct trial *trial)
{
    struct outcome fast, plain;
    read_trial(*trial, false, &fast);
    read_trial(*trial, true, &plain);
    require_same_report(&fast.report, &plain.report);
    ck_assert_uint_eq(fast.heard, plain.heard);
    ck_assert_uint_eq(fast.digest, plain.digest);
    ck_assert_uint_eq(fast.wanted, plain.wanted);
}

START_TEST(the_report_is_the_plain_one)
{
    struct trial trial = {.seed = (uint64_t)_i};
    choose_puzzle(&trial);
    choose_text(&trial);
    choose_delivery(&trial);
    require_same_outcome(&trial);
    buffer_deinit(&trial.text);
}
END_TEST

static const char *const seams[] = {
    "C A\n", "A C\nA and B\n", "A C\n\x1b[", "A C\nC B A ", "A C\n\r", "A C\n\n", "",
};

/* After the seam a transfer is due, and after a fault the listener keeps the reading going. */
START_TEST(trouble_just_before_a_transfer)
{
    struct trial trial = {.chunk = 3};
    /* The first move is wasted, so the referee has no reason to decline a transfer. */
    trial.referee = referee_for((struct puzzle_spec){.disks = 15, .to = "B"});
    trial.setup = (struct transcript_setup){.referee = &trial.referee,
                                            .listener.hear = hear,
                                            .moves_after_fault = 3 * (uint64_t)PERIOD,
                                            .moves_heard_at_most = 1};
    move_text_tower(&trial.text, "F T\n", 14, 0, 1);
    buffer_append_string(&trial.text, seams[_i]);
    move_text_tower(&trial.text, "F T\n", 14, 1, 2);
    require_same_outcome(&trial);
    buffer_deinit(&trial.text);
}
END_TEST

/* How many moves are still unplayed when all but the last byte of a solution has come. */
static uint64_t moves_held(const char *wording, bool without_block_match)
{
    struct buffer text = {0};
    struct delivered_moves delivered = {0};
    struct referee referee = referee_for((struct puzzle_spec){.disks = 16});
    struct transcript_setup setup = {.referee = &referee};
    move_text_tower(&text, wording, 16, 0, 2);
    struct reading *reading =
        reading_learn(&referee.puzzle, &setup.options, text.data, text.length, true);
    struct matcher *matcher = matcher_new(reading, &setup, &delivered);
    struct fast_path *path = fast_path_new(matcher, without_block_match);
    fast_path_feed(path, text.data, text.length - 1);
    uint64_t held = board_disk_mask(16) - move_sink_total(&matcher->sink);
    fast_path_free(path);
    matcher_free(matcher);
    reading_free(reading);
    buffer_deinit(&text);
    return held;
}

/* Otherwise the test above could be comparing the plain path with itself. */
START_TEST(the_block_match_is_taken_unless_forbidden)
{
    ck_assert_uint_eq(moves_held(wordings[_i], false), PERIOD - 1);
    ck_assert_uint_le(moves_held(wordings[_i], true), 1);
}
END_TEST

void unit_add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_report_is_the_plain_one, 0, SEEDS);
    tcase_add_loop_test(tests, trouble_just_before_a_transfer, 0, LENGTH_OF(seams));
    tcase_add_loop_test(tests, the_block_match_is_taken_unless_forbidden, 0, REGULAR_WORDINGS);
}
