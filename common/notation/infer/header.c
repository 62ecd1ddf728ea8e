#include "notation/infer/header.h"

#include "notation/scan/words.h"

/* The nearest line above the first row that is more than a rule. */
static struct span find_header(const struct sample *sample, const struct glyph *first_row)
{
    struct span header = {first_row, first_row};
    for (size_t i = 0; i < sample->line_count && sample->lines[i].end <= first_row; i++)
        if (!glyph_only_symbols(sample->lines[i]))
            header = sample->lines[i];
    return header;
}

/* Takes the next word or number. It is empty at the end of the text. */
static struct span take_cell(struct span *rest)
{
    while (rest->at < rest->end && rest->at->kind == GLYPH_SYMBOL)
        rest->at++;
    struct span cell = {rest->at, rest->at < rest->end ? glyph_skip(*rest) : rest->end};
    rest->at = cell.end;
    return cell;
}

/* Prose has such words too, so there must be exactly one word for each cell. */
bool header_reverses(const struct sample *sample, const struct shape *shape)
{
    const struct token *tokens = shape->records->tokens;
    struct span row = {tokens->text.at, tokens[shape->records->length - 1].next};
    struct span header = find_header(sample, row.at);
    bool source_is_to = false, target_is_from = false;
    for (;;) {
        struct span cell = take_cell(&row), title = take_cell(&header);
        if (cell.at == cell.end || title.at == title.end)
            return cell.at == cell.end && title.at == title.end && source_is_to && target_is_from;
        source_is_to |= cell.at == tokens[shape->from].text.at && words_in(lexicon_to, title);
        target_is_from |= cell.at == tokens[shape->to].text.at && words_in(lexicon_from, title);
    }
}
