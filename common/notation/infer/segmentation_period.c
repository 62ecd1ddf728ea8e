/* A text that repeats every so many tokens, with no regard for lines. */
#include "notation/infer/segmentation.h"
#include "notation/scan/words.h"

enum { LONGEST_PERIOD = 128 };

/* "Disk 1 to C" and "Disk 2 to B" are two moves that name no source, not the halves of one. */
static bool joins_like_lines(const struct record *record)
{
    const struct token *tokens = record->tokens;
    int line = 1;
    while (line < record->length && tokens[line].text.at->line == tokens->text.at->line)
        line++;
    for (int i = line; i < record->length; i++)
        if (token_class(&tokens[i]) != token_class(&tokens[i - line]))
            return false;
    return line < record->length &&
           words_give_direction((struct span){tokens->text.at, tokens[line].text.at});
}

void segmentation_by_period(struct segmentation *segmentation, const struct records *records,
                            struct record *list)
{
    int best_period = 0;
    size_t best =
        segmentation->moves < SEGMENTATION_FEW ? 0 : segmentation_weight(segmentation) * 3 / 2;
    struct shape shape;
    size_t longest =
        records->token_count / (segmentation->moves + 1); /* any longer has fewer moves */
    for (int period = 2; period <= LONGEST_PERIOD && (size_t)period <= longest; period++) {
        size_t count = records_by_period(records, period, list);
        if (count >= SEGMENTATION_FEW && count > segmentation->moves && !joins_like_lines(list) &&
            shape_init(&shape, list, count, records->names) && shape.varied &&
            (shape.apart || shape.directed) && segmentation_weight_of(&shape, count) > best) {
            best = segmentation_weight_of(&shape, count);
            best_period = period;
        }
    }
    if (!best_period)
        return;
    shape_init(&shape, list, records_by_period(records, best_period, list), records->names);
    *segmentation = (struct segmentation){0};
    segmentation_add(segmentation, &shape);
}
