/*
 * The input is eight bytes of choices, a line that words a move, and text to splice into a long
 * solution. The report must be the same with the block match and without it.
 */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "judged.h"
#include "notation/fast/block_match.h"
#include "notation/move_text.h"

enum { DISKS = BLOCK_MATCH_DISKS + 2, MOST_WORDING_BYTES = 48, LESSON_BYTES = 256 };

static const char *const goals[] = {"C", "B", "any", "CCCCCCCCCCCACC", "ABCABCABCABCBC"};

struct splice {
    int line, column, removed;
};

/* Mostly near either end of a transfer, where the block match starts and stops. */
static struct splice choose_splice(struct input *input)
{
    struct splice splice = {.line = input_choose(input, 5) << BLOCK_MATCH_DISKS};
    int offset = input_choose(input, 256);
    splice.line += offset < 8 ? offset - 4 : offset * 16;
    splice.column = input_choose(input, MOST_WORDING_BYTES);
    splice.removed = input_choose(input, 256);
    return splice;
}

static void write_text(struct buffer *out, struct input *input)
{
    struct splice splice = choose_splice(input);
    int target = 1 + input_choose(input, 2);
    struct buffer wording = {0}, sound = {0};
    char *line = input_line(input);
    buffer_printf(&wording, "%.*s\n", MOST_WORDING_BYTES, line);
    move_text_tower(&sound, buffer_string(&wording), DISKS, 0, target);

    size_t start = 0;
    for (int lines = 0; start < sound.length && lines < splice.line; start++)
        lines += sound.data[start] == '\n';
    start = (size_t)count_min(start + (size_t)splice.column, sound.length);
    size_t end = (size_t)count_min(start + (size_t)splice.removed, sound.length);
    buffer_append(out, sound.data, start);
    buffer_append(out, input->bytes, input->length);
    buffer_append(out, sound.data + end, sound.length - end);
    buffer_deinit(&sound);
    buffer_deinit(&wording);
    free(line);
}

/* The reading is learnt once, from a short stretch, or else inference would take all the time. */
static void compare_paths(struct transcript_setup setup, struct input text, size_t chunk)
{
    struct reading *reading = reading_learn(&setup.referee->puzzle, &setup.options, text.bytes,
                                            (size_t)count_min(text.length, LESSON_BYTES), false);
    if (!reading)
        return;
    setup.reading = reading;
    json_auto_t *fast = judged_text(&setup, text, chunk);
    setup.without_block_match = true;
    json_auto_t *plain = judged_text(&setup, text, chunk);
    judged_compare(fast, plain);
    reading_free(reading);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct input input = {(const char *)data, size};
    struct puzzle_spec spec = {.disks = DISKS, .to = goals[input_choose(&input, LENGTH_OF(goals))]};
    struct referee referee = judged_referee(spec);

    struct transcript_setup setup = {.referee = &referee};
    setup.options.strict = input_choose(&input, 2);
    size_t chunk = ((size_t)2 << input_choose(&input, 18)) + 1;
    struct buffer text = {0};
    write_text(&text, &input);
    compare_paths(setup, (struct input){text.data, text.length}, chunk);
    buffer_deinit(&text);
    return 0;
}
