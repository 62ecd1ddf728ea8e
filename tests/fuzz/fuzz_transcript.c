/*
 * The input is five bytes of choices, a line each for --notation and --labels, and a text. The
 * report must not depend on how the text is cut, and "optimal" must survive a naive replay.
 */
#include <stdlib.h>

#include "judged.h"
#include "wire/codec.h"

enum { MOST_DISKS = 6 };

/* Three pegs, played with no help from the referee. */
struct replay {
    int pegs[MOST_DISKS]; /* of each disk, smallest first */
    int disks;
    uint64_t moves;
    bool broken;
};

static int top_disk(const struct replay *replay, int peg)
{
    int disk = 0;
    while (disk < replay->disks && replay->pegs[disk] != peg)
        disk++;
    return disk;
}

static void hear(void *context, const struct move *moves, const uint64_t *lines, size_t count)
{
    (void)lines;
    struct replay *replay = context;
    replay->moves += count;
    for (const struct move *move = moves; move < moves + count && !replay->broken; move++) {
        int disk = top_disk(replay, move->from);
        replay->broken = move->several || move->to > 2 || disk >= top_disk(replay, move->to) ||
                         (move->disk && move->disk != disk + 1);
        if (!replay->broken)
            replay->pegs[disk] = move->to;
    }
}

static bool is_optimal(const struct replay *replay)
{
    return !replay->broken && replay->moves == (1U << replay->disks) - 1 &&
           top_disk(replay, 0) == replay->disks && top_disk(replay, 1) == replay->disks;
}

static void check_text(struct transcript_setup setup, struct input text, size_t chunk)
{
    const struct puzzle *puzzle = &setup.referee->puzzle;
    struct replay replay = {.disks = puzzle->disks};
    setup.listener = (struct move_listener){.hear = hear, .context = &replay};
    json_auto_t *whole = judged_text(&setup, text, SIZE_MAX / 2);
    if (!whole)
        return;
    if (codec_decode_verdict(whole) == VERDICT_OPTIMAL && puzzle->pegs == 3 && !setup.infer_disks)
        insist(is_optimal(&replay));

    json_auto_t *cut = judged_text(&setup, text, chunk);
    judged_compare(whole, cut);

    setup.options.notation = json_string_value(json_object_get(whole, "notation"));
    json_auto_t *given_back = judged_text(&setup, text, SIZE_MAX / 2);
    insist(given_back);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct input input = {(const char *)data, size};
    struct puzzle_spec spec = {.disks = 1 + input_choose(&input, MOST_DISKS)};
    spec.pegs = 3 + input_choose(&input, 2);
    struct referee referee = judged_referee(spec);

    struct transcript_setup setup = {.referee = &referee};
    setup.infer_disks = input_choose(&input, 2) && spec.pegs == 3;
    int flags = input_choose(&input, 4);
    setup.options.strict = flags & 1 && !setup.infer_disks;
    setup.options.last = flags & 2;
    size_t chunk = 1 + (size_t)input_choose(&input, 256);
    char *notation = input_line(&input), *labels = input_line(&input);
    setup.options.notation = *notation ? notation : NULL;
    setup.options.labels = *labels ? labels : NULL;
    check_text(setup, input, chunk);
    free(notation);
    free(labels);
    return 0;
}
