#include "notation/infer/candidate.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "notation/infer/segmentation.h"
#include "notation/weights.h"

/* In any solution the smallest disk makes many of the moves, so one stray 0 decides nothing. */
static bool counts_disks_from_zero(const struct segmentation *segmentation)
{
    size_t zeros = 0, claims = 0, ones = 0;
    for (const struct shape *shape = segmentation->shapes;
         shape < segmentation->shapes + segmentation->count; shape++) {
        for (size_t i = 0; i < shape->count && shape->disk >= 0; i++) {
            claims++;
            zeros += shape_value(shape, i, shape->disk) == 0;
            ones += shape_value(shape, i, shape->disk) == 1;
        }
    }
    return zeros && (share_is_reached(zeros, ones, SHARE_ZEROS_OF_ONES) ||
                     share_is_reached(zeros, claims, SHARE_ZEROS_OF_DISKS));
}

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
        char *text = memory_printf("%s%s%s", edge, shape->template, edge);
        struct error error;
        candidate->roles[notation->wording_count] = shape->roles;
        notation->wording_count += template_parse(&notation->wordings[notation->wording_count],
                                                  text, strlen(text), &error);
        candidate->counter_called_disk |= shape->counter_called_disk;
        free(text);
    }
    if (!notation->wording_count)
        return;
    notation->disks_from_zero = counts_disks_from_zero(segmentation);
    candidate->moves = segmentation->moves;
    candidate->rule = segmentation->rule;
    candidate->weight = segmentation_weight(segmentation);
    if (segmentation->open && has_numbered_pegs(segmentation->shapes))
        candidate->weight = share_of(candidate->weight, SHARE_NUMBERED_LINK);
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
    segmentation_deinit(&segmentation);
    records_deinit(&records);
}
