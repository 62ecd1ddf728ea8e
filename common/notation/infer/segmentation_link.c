/* A text in which only the middle of each move repeats: two pegs, and what links them. */
#include "notation/infer/segmentation.h"
#include "notation/scan/words.h"

/* The most frequent way of joining two pegs that gives a direction. */
static size_t find_link(const struct records *records, struct record *list, struct record **links)
{
    size_t count = records_by_link(records, list), best = 0;
    records_sort(list, count);
    for (size_t at = 0, size; at < count; at += size) {
        const struct token *tokens = list[at].tokens;
        size = records_group_size(list + at, count - at);
        if (size > best && words_give_direction((struct span){
                               tokens->text.end, tokens[list[at].length - 1].text.at})) {
            best = size;
            *links = list + at;
        }
    }
    return best;
}

/* Links that lie among the chosen moves but are not part of them, banners and traces aside. */
static size_t count_missed(const struct segmentation *segmentation, const struct records *records,
                           const struct record *links, size_t count)
{
    const struct span *line = records->sample->lines, *judged = NULL;
    size_t missed = 0;
    bool is_summary = false;
    for (size_t i = 0; i < count; i++) {
        while (line->end <= links[i].tokens->text.at)
            line++;
        if (line != judged)
            is_summary = words_in(lexicon_summary, *line);
        judged = line;
        missed += i == 0 || i + 1 == count || !is_summary;
    }
    return missed > segmentation->moves ? missed - segmentation->moves : 0;
}

void segmentation_by_link(struct segmentation *segmentation, const struct records *records,
                          struct record *list)
{
    struct record *links = NULL;
    size_t count = find_link(records, list, &links);
    if (count < SEGMENTATION_FEW ||
        count <= segmentation->moves * (segmentation->count && segmentation->shapes->directed))
        return;
    size_t missed = count_missed(segmentation, records, links, count);
    struct shape shape;
    count = records_widen(records, links, count);
    if (!shape_init(&shape, links, count, records->names) || !shape.varied)
        return;
    bool keeps_disk = shape.disk >= 0, had_disk = false;
    for (int i = 0; i < segmentation->count; i++)
        had_disk |= segmentation->shapes[i].disk >= 0;
    bool echoed = segmentation->count == 1 && count + 2 >= 2 * segmentation->moves &&
                  count <= 2 * segmentation->moves + 2 && segmentation->moves >= SEGMENTATION_FEW;
    bool poor = (missed * 2 > segmentation->moves && !echoed) ||
                segmentation_weight_of(&shape, count) > 4 * segmentation_weight(segmentation);
    if (poor || (missed && segmentation->count > 1 && (keeps_disk || !had_disk))) {
        *segmentation = (struct segmentation){.open = true};
        segmentation_add(segmentation, &shape);
    }
}
