#include "notation/infer/shape.h"

#include <string.h>

static void write_token(struct buffer *out, const struct token *token)
{
    struct glyph single = *token->text.at;
    single.repeat = 1; /* two bars would part the wordings of a notation */
    glyph_append(out, single.fold == '|' ? (struct span){&single, &single + 1}
                                         : (struct span){token->text.at, token->next});
}

/* A text's own "{n}" is written "{n }", which matches the same and is no slot. */
static bool closes_braced_word(const struct shape *shape, const struct token *token)
{
    const struct glyph *start = shape->records->tokens->text.at, *at = token->text.at;
    while (at > start && at[-1].kind == GLYPH_LETTER)
        at--;
    return token->value == '}' && token->kind == TOKEN_TEXT && at > start && at < token->text.at &&
           at[-1].fold == '{';
}

bool shape_write_template(struct shape *shape, const struct column *columns)
{
    struct buffer out = {0};
    for (int place = 0, field = 0; place < shape->records->length; place++) {
        const struct token *token = &shape->records->tokens[place];
        if (place && (token->text.at->spaced || closes_braced_word(shape, token)))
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

bool shape_peg_numbers(const struct shape *shape, int a, int b, int pegs,
                       uint32_t numbers[MAX_PEGS])
{
    int count = 0;
    for (size_t i = 0; i < 2 * shape->count; i++) {
        uint32_t number = shape_value(shape, i / 2, i % 2 ? b : a);
        int rank = 0;
        while (rank < count && numbers[rank] < number)
            rank++;
        if (rank < count && numbers[rank] == number)
            continue;
        if (count == pegs)
            return false;
        memmove(numbers + rank + 1, numbers + rank, (size_t)(count++ - rank) * sizeof *numbers);
        numbers[rank] = number;
    }
    return count == pegs;
}

struct span shape_link(const struct shape *shape)
{
    const struct token *from = &shape->records->tokens[shape->from];
    const struct token *to = &shape->records->tokens[shape->to];
    return from < to ? (struct span){from->next, to->text.at}
                     : (struct span){to->next, from->text.at};
}
