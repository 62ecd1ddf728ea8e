#pragma once

#include "notation/scan/names.h"

enum token_kind { TOKEN_TEXT, TOKEN_NUMBER, TOKEN_NAME };

/* A number, a possible name of a peg, or one glyph of other text. */
struct token {
    struct span text;         /* without its ending */
    const struct glyph *next; /* after its ending */
    uint32_t value;           /* the number, the name's place in its list, or the glyph's fold */
    uint8_t kind;
    bool alone; /* a name that is not part of a longer word */
};

/* The token that starts at `at`, which is within `line`. */
struct token token_read(const struct names *names, struct span line, const struct glyph *at);

/* Equal for tokens that can fill the same place in a shape. */
static inline uint32_t token_class(const struct token *token)
{
    return token->kind == TOKEN_TEXT ? token->value : token->kind;
}

/* The peg that the token plainly names, or MOVE_NO_SUCH_PEG. */
uint8_t token_peg(const struct token *token, const struct names *names);
