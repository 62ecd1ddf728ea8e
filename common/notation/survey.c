#include "notation/survey.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "notation/choice.h"
#include "notation/header.h"

/* In any solution the smallest disk makes many of the moves, so one stray 0 decides nothing. */
static bool counts_disks_from_zero(const struct choice *choice)
{
    size_t zeros = 0, claims = 0, ones = 0;
    for (const struct shape *shape = choice->shapes; shape < choice->shapes + choice->count;
         shape++) {
        for (size_t i = 0; i < shape->count && shape->disk >= 0; i++) {
            claims++;
            zeros += shape_value(shape, i, shape->disk) == 0;
            ones += shape_value(shape, i, shape->disk) == 1;
        }
    }
    return zeros && (zeros * 2 >= ones || zeros * 8 >= claims * 2);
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

static void describe(struct survey *survey, const struct choice *choice)
{
    struct notation *notation = &survey->notation;
    for (const struct shape *shape = choice->shapes; shape < choice->shapes + choice->count;
         shape++) {
        const char *edge = choice->open ? template_slot_name(SLOT_TEXT) : "";
        char *text = memory_printf("%s%s%s", edge, shape->template, edge);
        struct error error;
        notation->wording_count += template_parse(&notation->wordings[notation->wording_count],
                                                  text, strlen(text), &error);
        survey->counter_called_disk |= shape->counter_called_disk;
        free(text);
    }
    if (!notation->wording_count)
        return;
    notation->disks_from_zero = counts_disks_from_zero(choice);
    survey->moves = choice->moves;
    /* Any two small numbers near each other make a link, so such links count for less. */
    survey->weight =
        choice_weight(choice) / (choice->open && has_numbered_pegs(choice->shapes) ? 12 : 1);
    survey->directed = choice->shapes->directed;
    survey->varied = choice->shapes->varied;
    survey->frozen = choice->shapes->frozen;
    survey->unmistakable = is_unmistakable(choice->shapes);
}

static bool mentions_any(const struct page *page, const struct names *names)
{
    for (struct span rest = page->text; rest.at < rest.end; rest.at++)
        if (names->number_count ? rest.at->kind == GLYPH_DIGIT : names_find(names, rest) != NULL)
            return true;
    return false;
}

void survey_page(struct survey *survey, const struct page *page, const struct names *names,
                 bool paused)
{
    struct records records;
    *survey = (struct survey){0};
    if (!mentions_any(page, names))
        return;
    records_init(&records, page, names);
    /* A choice borrows its records, so each way of cutting has a list of its own. */
    struct record *lists[3];
    for (size_t i = 0; i < LENGTH_OF(lists); i++)
        lists[i] = memory_resize(NULL, records.token_count + 1, sizeof *lists[i]);

    struct choice choice = {0};
    choice_by_line(&choice, &records, lists[0], paused);
    choice_by_period(&choice, &records, lists[1]);
    choice_by_link(&choice, &records, lists[2]);
    if (choice.count == 1 && !choice.shapes->directed && header_reverses(page, choice.shapes))
        shape_reverse(choice.shapes);
    if (choice.count)
        describe(survey, &choice);

    for (size_t i = 0; i < LENGTH_OF(lists); i++)
        free(lists[i]);
    records_deinit(&records);
}
