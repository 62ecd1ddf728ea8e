#include "notation/scan/names.h"

#include <inttypes.h>
#include <string.h>

#include "base/text.h"
#include "notation/scan/lexer.h"

static const struct reader_rule in_order = {"in-order", "the names are the pegs in order",
                                            EVIDENCE_STATED};

struct names names_letters(int pegs)
{
    return names_from_labels(NULL, pegs);
}

struct names names_numbers(int pegs, uint32_t first)
{
    struct names names = {.number_count = pegs, .rule = &in_order};
    for (int peg = 0; peg < pegs; peg++)
        names.numbers[peg] = first + (uint32_t)peg;
    return names;
}

struct names names_from_labels(const struct labels *labels, int pegs)
{
    struct names words = {.glued = true, .alphabet = true, .rule = &in_order};
    struct names numbers = {.rule = &in_order};
    for (int peg = 0; peg < pegs; peg++) {
        const char *label = labels_name(labels, peg);
        struct glyph glyphs[LABEL_SIZE];
        size_t length = lexer_convert(label, strlen(label), glyphs, LABEL_SIZE);
        struct span word = {glyphs, glyphs + length};
        int place = words.count;
        names_add(&words, word);
        words.words[place].peg = (uint8_t)peg;
        words.glued &= length == 1;
        words.alphabet &= length == 1 && glyphs[0].fold == (uint32_t)('a' + peg);
        numbers.number_count += length && glyph_number(word, &numbers.numbers[peg]) == word.end;
    }
    return numbers.number_count == pegs ? numbers : words;
}

void names_add(struct names *names, struct span word)
{
    int length = (int)(word.end - word.at);
    const struct name *known = names_find(names, word);
    if (!length || length >= LABEL_SIZE || names->count == NAMES_MOST ||
        (known && known->length == length))
        return;
    struct name *name = &names->words[names->count];
    *name = (struct name){.length = length, .peg = (uint8_t)names->count++};
    for (int i = 0; i < length; i++)
        name->folds[i] = word.at[i].fold;
    glyph_quote(name->text, sizeof name->text, word);
}

const struct name *names_find(const struct names *names, struct span text)
{
    const struct name *longest = NULL;
    for (const struct name *name = names->words; name < names->words + names->count; name++) {
        int same = 0;
        while (same < name->length && text.at + same < text.end &&
               text.at[same].fold == name->folds[same])
            same++;
        if (same == name->length && (!longest || same > longest->length))
            longest = name;
    }
    return longest;
}

uint8_t names_peg_of_number(const struct names *names, uint32_t number)
{
    for (int peg = 0; peg < names->number_count; peg++)
        if (names->numbers[peg] == number)
            return (uint8_t)peg;
    return MOVE_NO_SUCH_PEG;
}

bool names_to_labels(const struct names *names, struct labels *labels, int pegs)
{
    *labels = (struct labels){0};
    for (int peg = 0; peg < names->number_count && !names->count; peg++)
        text_format(labels->names[peg], LABEL_SIZE, "%" PRIu32, names->numbers[peg]);
    for (int i = 0; i < names->count; i++)
        if (names->words[i].peg < pegs)
            memcpy(labels->names[names->words[i].peg], names->words[i].text, LABEL_SIZE);
    for (int peg = 0; peg < pegs; peg++)
        if (!labels->names[peg][0])
            return false;
    return true;
}
