#include "notation/scan/token.h"

#include "notation/scan/words.h"

/* A word of two names and nothing else, as in "AC". */
static bool is_in_pair(const struct names *names, struct span line, const struct glyph *at)
{
    const struct glyph *first = glyph_is_boundary(line, at) ? at : at - 1;
    return first + 2 <= line.end && glyph_is_boundary(line, first) &&
           glyph_is_boundary(line, first + 2) &&
           names_find(names, (struct span){first, line.end}) &&
           names_find(names, (struct span){first + 1, line.end});
}

static bool read_name(const struct names *names, const struct name *name, struct span line,
                      struct token *token)
{
    const struct glyph *at = token->text.at;
    bool starts = glyph_is_boundary(line, at), ends = glyph_is_boundary(line, at + name->length);
    if (starts && !ends && !names->glued) /* a space was forgotten, as in "from Sto D" */
        ends = words_start_with_link((struct span){at + name->length, line.end});
    if (!(starts && ends) && !names->glued)
        return false;
    bool in_camel_case = starts && at > line.at && !at->spaced && at[-1].kind == GLYPH_LETTER;
    token->kind = TOKEN_NAME;
    token->value = (uint32_t)(name - names->words);
    token->alone = (starts && ends) || in_camel_case || is_in_pair(names, line, at);
    token->text.end = at + name->length;
    return true;
}

struct token token_read(const struct names *names, struct span line, const struct glyph *at)
{
    const struct name *name = names_find(names, (struct span){at, line.end});
    if (!name && at->kind != GLYPH_DIGIT) /* as most are; it is much faster to make it in one go */
        return (struct token){.text = {at, at + 1}, .next = at + 1, .value = at->fold};
    struct token token = {.text = {at, at + 1}, .value = at->fold};
    if (!(name && read_name(names, name, line, &token)) && at->kind == GLYPH_DIGIT) {
        token.kind = TOKEN_NUMBER;
        token.text.end = glyph_number((struct span){at, line.end}, &token.value);
        token.text.end = glyph_skip_sum((struct span){token.text.end, line.end});
    }
    token.next = token.text.end;
    if (token.kind != TOKEN_TEXT && glyph_is_boundary(line, token.next))
        token.next = words_skip_ending((struct span){token.next, line.end});
    return token;
}

uint8_t token_peg(const struct token *token, const struct names *names)
{
    if (token->kind == TOKEN_NUMBER)
        return names_peg_of_number(names, token->value);
    return token->kind == TOKEN_NAME && token->alone ? names->words[token->value].peg
                                                     : MOVE_NO_SUCH_PEG;
}
