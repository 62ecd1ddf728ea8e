#include "notation/infer/shape.h"

#include <string.h>

#include "base/text.h"

static void write_token(struct buffer *out, const struct token *token)
{
    struct glyph single = *token->text.at;
    single.repeat = 1; /* two bars would part the wordings of a notation */
    glyph_append(out, single.fold == '|' ? (struct span){&single, &single + 1}
                                         : (struct span){token->text.at, token->next});
}

bool shape_write_template(struct shape *shape, const struct column *columns)
{
    struct buffer out = {0};
    for (int place = 0, field = 0; place < shape->records->length; place++) {
        const struct token *token = &shape->records->tokens[place];
        if (place && token->text.at->spaced)
            buffer_append_string(&out,
                                 token->text.at->line == token[-1].text.at->line ? " " : "\\n");
        int i = token->kind == TOKEN_TEXT ? -1 : field++;
        if (i < 0 || !columns[i].slot)
            write_token(&out, token);
        else
            buffer_printf(&out, "%s%s", template_slot_name(columns[i].slot),
                          columns[i].both_pegs ? template_slot_name(SLOT_TO) : "");
    }
    bool fits = out.length < TEMPLATE_SIZE;
    if (fits)
        memcpy(shape->template, buffer_string(&out), out.length + 1);
    buffer_deinit(&out);
    return fits;
}

void shape_reverse(struct shape *shape)
{
    const char *slots[] = {template_slot_name(SLOT_FROM), template_slot_name(SLOT_TO)};
    struct buffer out = {0};
    for (const char *at = shape->template; *at;) {
        int i = strncmp(at, slots[0], strlen(slots[0])) == 0 ? 0 : 1;
        bool is_peg = strncmp(at, slots[i], strlen(slots[i])) == 0;
        buffer_append(&out, is_peg ? slots[!i] : at, is_peg ? strlen(slots[!i]) : 1);
        at += is_peg ? strlen(slots[i]) : 1;
    }
    text_format(shape->template, TEMPLATE_SIZE, "%s", buffer_string(&out));
    buffer_deinit(&out);
    int from = shape->from;
    shape->from = shape->to;
    shape->to = from;
}

struct span shape_link(const struct shape *shape)
{
    const struct token *from = &shape->records->tokens[shape->from];
    const struct token *to = &shape->records->tokens[shape->to];
    return from < to ? (struct span){from->next, to->text.at}
                     : (struct span){to->next, from->text.at};
}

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
struct span shape_title(const struct shape *shape, const struct sample *sample, int place)
{
    const struct token *tokens = shape->records->tokens;
    struct span row = {tokens->text.at, tokens[shape->records->length - 1].next};
    struct span header = find_header(sample, row.at), none = {row.at, row.at}, found = none;
    for (;;) {
        struct span cell = take_cell(&row), title = take_cell(&header);
        if (cell.at == cell.end || title.at == title.end)
            return cell.at == cell.end && title.at == title.end ? found : none;
        if (cell.at == tokens[place].text.at)
            found = title;
    }
}
