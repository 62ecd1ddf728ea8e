#include "notation/scan/mentions.h"

#include "notation/scan/token.h"
#include "notation/scan/words.h"

static void add_mention(struct mentions *mentions, const struct token *token, int peg)
{
    if (mentions->count == 0) {
        mentions->first_peg = peg;
        mentions->link = (struct span){token->text.end, token->text.end};
    } else if (mentions->count == 1) {
        mentions->second_peg = peg;
        mentions->link.end = token->text.at;
    }
    mentions->in_order &= peg == mentions->count++;
    mentions->pegs |= 1U << peg;
}

static bool is_disk_number(struct span text, const struct token *token)
{
    return token->kind == TOKEN_NUMBER && words_announce_disk_at(text, token->text.at);
}

static bool is_negative(struct span text, const struct token *token)
{
    const struct glyph *at = token->text.at;
    return token->kind == TOKEN_NUMBER && at > text.at && !at->spaced && at[-1].fold == '-' &&
           at[-1].spaced && at[-1].repeat == 1;
}

struct mentions mentions_find(const struct names *names, struct span text)
{
    struct mentions mentions = {.text = text, .in_order = true};
    for (const struct glyph *at = text.at; at < text.end;) {
        struct token token = token_read(names, text, at);
        int peg = token_peg(&token, names);
        bool is_disk = mentions.has_words && is_disk_number(text, &token);
        mentions.numbers_a_disk |= is_disk;
        mentions.has_negative |= is_negative(text, &token);
        if (peg < MAX_PEGS && !is_disk && !is_negative(text, &token))
            add_mention(&mentions, &token, peg);
        else if (token.kind == TOKEN_NUMBER)
            mentions.other_numbers++;
        else
            mentions.letters += at->kind == GLYPH_IDEOGRAPH ? 2 : at->kind == GLYPH_LETTER;
        mentions.has_words = mentions.letters > 0;
        if (at->kind >= GLYPH_LETTER)
            mentions.key = glyph_hash(mentions.key, token_class(&token));
        at = token.next;
    }
    mentions.key =
        glyph_hash(mentions.key, mentions.count >= 2 && words_give_direction(mentions.link));
    return mentions;
}
