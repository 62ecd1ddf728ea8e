#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "notation/fast/line_cache.h"
#include "notation/typed.h"
#include "referees.h"
#include "unit.h"

/* The cache knows "A B", a blank line, and a long line with a counter. */
static const struct {
    const char *known, *rest;
    const char *moves; /* each with its line */
} cases[] = {
    {"A B\n\nA B\n", "A C\n", "AB@1 AB@3 "},
    {"", "A B \n", ""},
    {"Step 7: disk 2, A to C\nStep 123456: disk 2, A to C\nA B\n", "", "2:AC@1 2:AC@2 AB@3 "},
    {"", "Step 100: disk 3, A to C\n", ""},
    {"", "Step : disk 2, A to C\n", ""},
};

static void add(struct line_cache *cache, const char *line, const struct move *move, uint32_t step)
{
    line_cache_add(cache, line, strlen(line), move, step);
}

START_TEST(known_lines_are_played_up_to_the_first_other)
{
    struct line_cache *cache = memory_new(1, sizeof *cache);
    add(cache, "A B\n", &(struct move){.to = 1}, 0);
    add(cache, "\n", NULL, 0);
    add(cache, "Step 100: disk 2, A to C\n", &(struct move){.to = 2, .disk = 2}, 100);
    struct referee referee = referee_for((struct puzzle_spec){.disks = 2});
    struct move_sink *sink = memory_new(1, sizeof *sink);
    move_sink_init(sink, &(struct transcript_setup){.referee = &referee}, NULL);

    /* The cache leaves the last LINE_CACHE_LINE bytes of a chunk to the matcher. */
    char *text = memory_printf("%s%s%*s", cases[_i].known, cases[_i].rest, LINE_CACHE_LINE, "");
    uint64_t line = 1;
    const char *stop = line_cache_play(cache, text, text + strlen(text), sink, &line);
    ck_assert_uint_eq((size_t)(stop - text), strlen(cases[_i].known));
    struct buffer moves = {0};
    char typed[TYPED_MOVE_SIZE];
    for (size_t i = 0; i < sink->count; i++)
        buffer_printf(&moves, "%s@%d ", typed_format(sink->moves[i], typed), (int)sink->lines[i]);
    ck_assert_str_eq(buffer_string(&moves), cases[_i].moves);
    buffer_deinit(&moves);
    move_sink_deinit(sink);
    free(sink);
    free(text);
    free(cache);
}
END_TEST

void unit_add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, known_lines_are_played_up_to_the_first_other, 0, LENGTH_OF(cases));
}
