#include "fixes/literal.h"

#include "program/code.h"

static bool is_in_word(const struct listing *listing, size_t at)
{
    return listing->code[at] == '"' && code_is_word_part(listing->plain[at]) &&
           !strchr("%\\", listing->plain[at - 1]);
}

bool literal_next_word(const struct listing *listing, struct span statement, struct span *word)
{
    size_t at = word->end > statement.start ? word->end : statement.start;
    while (at < statement.end && !is_in_word(listing, at))
        at++;
    for (word->start = word->end = at; word->end < statement.end && is_in_word(listing, word->end);)
        word->end++;
    return !span_is_empty(*word);
}

/* From its opening quote mark to its closing one. */
static struct span find_string(const struct listing *listing, struct span statement, size_t at)
{
    size_t open = at;
    while (open > statement.start &&
           !(listing->code[open] == listing->text[open] && strchr("\"'`", listing->text[open])))
        open--;
    const char *close = memchr(listing->text + at, listing->text[open], statement.end - at);
    return (struct span){open, close ? (size_t)(close - listing->text) : statement.end - 1};
}

static void replace_by_conversion(struct draft *draft, struct span statement, struct span word,
                                  struct span name, const char *conversion)
{
    const struct listing *listing = draft->listing;
    struct span string = find_string(listing, statement, word.start);
    bool is_first = !memchr(listing->text + string.start, '%', word.start - string.start);
    size_t at = is_first ? string.end + 1
                         : listing_find(listing, (struct span){string.end, statement.end}, ")");
    draft_replace(draft, word, "%s", conversion);
    draft_replace(draft, (struct span){at, at}, ", %.*s", LISTING_TEXT(listing, name));
}

static void replace_by_joining(struct draft *draft, struct span string, struct span word,
                               struct span name)
{
    const struct listing *listing = draft->listing;
    const char *sign = listing->dialect->joiner;
    char quote = listing->text[string.start];
    if (word.end == string.end)
        draft_replace(draft, (struct span){word.start, word.end + 1}, "%c %s %.*s", quote, sign,
                      LISTING_TEXT(listing, name));
    else
        draft_replace(draft, word, "%c %s %.*s %s %c", quote, sign, LISTING_TEXT(listing, name),
                      sign, quote);
}

void literal_replace(struct draft *draft, struct span statement, const struct span *words,
                     const struct span *names, int count, const char *conversion)
{
    const struct listing *listing = draft->listing;
    struct span string = find_string(listing, statement, words[0].start);
    bool is_format = listing_has(listing, statement, "printf Printf");
    bool is_template = listing->text[string.start] == '`';
    for (int i = 0; i < count; i++) {
        if (is_format)
            replace_by_conversion(draft, statement, words[i], names[i], conversion);
        else if (listing->dialect->joiner && !is_template)
            replace_by_joining(draft, string, words[i], names[i]);
        else
            draft_replace(draft, words[i], "%s{%.*s}", is_template ? "$" : "",
                          LISTING_TEXT(listing, names[i]));
    }
    const char *prefix = listing->dialect->string_prefix;
    if (prefix && span_is_empty(listing_word_before(listing, string.start)))
        draft_replace(draft, (struct span){string.start, string.start}, "%s", prefix);
}
