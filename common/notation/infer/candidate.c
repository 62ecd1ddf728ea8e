#include "notation/infer/candidate.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "notation/infer/segmentation.h"
#include "notation/weights.h"

static bool has_numbered_pegs(const struct shape *shape)
{
    return shape->records->tokens[shape->from].kind == TOKEN_NUMBER;
}

/* The captions of neighbouring boards can look like a move, but only across lines. */
static bool is_unmistakable(const struct shape *shape)
{
    struct span text = records_text(shape->records);
    bool is_bare_pair = shape->records->length == 2 && !has_numbered_pegs(shape);
    return (shape->directed || is_bare_pair) && !shape->summary &&
           (shape->varied || shape->disk >= 0) && text.at->line == text.end[-1].line;
}

static void describe(struct candidate *candidate, const struct segmentation *segmentation)
{
    struct notation *notation = &candidate->notation;
    for (const struct shape *shape = segmentation->shapes;
         shape < segmentation->shapes + segmentation->count; shape++) {
        const char *edge = segmentation->open ? template_slot_name(SLOT_TEXT) : "";
        char *text = segmentation->has_state
                         ? memory_printf("%s %s", shape->template, template_slot_name(SLOT_STATE))
                         : memory_printf("%s%s%s", edge, shape->template, edge);
        struct error error;
        candidate->roles[notation->wording_count] = shape->roles;
        notation->wording_count += template_parse(&notation->wordings[notation->wording_count],
                                                  text, strlen(text), &error);
        free(text);
    }
    if (!notation->wording_count)
        return;
    numbering_init(&candidate->numbering, segmentation);
    candidate->moves = segmentation->moves;
    candidate->rule = segmentation->rule;
    candidate->weight = segmentation_weight(segmentation);
    if (segmentation->open && has_numbered_pegs(segmentation->shapes))
        candidate->weight = share_of(candidate->weight, SHARE_NUMBERED_LINK);
    if (segmentation->has_state && !segmentation->shapes->directed)
        candidate->weight *= WEIGHT_STATE;
    candidate->directed = segmentation->shapes->directed;
    candidate->varied = segmentation->shapes->varied;
    candidate->frozen = segmentation->shapes->frozen;
    candidate->unmistakable = is_unmistakable(segmentation->shapes);
}

static bool mentions_any(const struct sample *sample, const struct names *names)
{
    for (struct span rest = sample->text; rest.at < rest.end; rest.at++)
        if (names->number_count ? rest.at->kind == GLYPH_DIGIT : names_find(names, rest) != NULL)
            return true;
    return false;
}

void candidate_find(struct candidate *candidate, const struct sample *sample,
                    const struct names *names, bool paused)
{
    struct records records;
    *candidate = (struct candidate){0};
    if (!mentions_any(sample, names))
        return;
    records_init(&records, sample, names);
    struct segmentation segmentation;
    segmentation_init(&segmentation, &records, paused);
    describe(candidate, &segmentation);
    const struct shape *main = segmentation.shapes;
    candidate->has_odd_pegs = segmentation.count && names->number_count &&
                              shape_peg_numbers(main, main->from, main->to, names->number_count,
                                                candidate->peg_numbers) &&
                              candidate->peg_numbers[0] > 1;
    segmentation_deinit(&segmentation);
    records_deinit(&records);
}
