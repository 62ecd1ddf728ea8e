#include "notation/reply/reply_line.h"

#include "notation/scan/words.h"

/* A line with more words than these around its two pegs is prose. */
enum { MOST_WORDS_BEFORE = 6, MOST_WORDS_BETWEEN = 5, MOST_WORDS_AFTER = 3, MOST_VALUES = 6 };
enum { SHORTEST_PHRASE = 3, LONGEST_HEADER = 6, LONGEST_LABEL = 5, IDEOGRAPHS_IN_WORD = 2 };

enum value_kind { VALUE_NONE, VALUE_NUMBER, VALUE_CAPITAL, VALUE_LETTER, VALUE_NAME };

/* What could be a peg, a disk or a counter. */
struct value {
    struct span text;
    enum value_kind kind;
};

static bool is_word(struct span piece)
{
    return piece.at->kind == GLYPH_IDEOGRAPH ||
           (piece.at->kind == GLYPH_LETTER && piece.end - piece.at > 1);
}

static int count_words(struct span text)
{
    int words = 0, ideographs = 0;
    for (const struct glyph *end; text.at < text.end; text.at = end) {
        end = glyph_skip(text);
        if (text.at->kind == GLYPH_IDEOGRAPH)
            ideographs++;
        else
            words += is_word((struct span){text.at, end});
    }
    return words + (ideographs + 1) / IDEOGRAPHS_IN_WORD;
}

int reply_line_longest_phrase(struct span text)
{
    int longest = 0;
    for (const struct glyph *start = text.at; start < text.end; start = text.at + 1) {
        for (text.at = start; text.at < text.end && text.at->kind >= GLYPH_LETTER;)
            text.at++;
        int words = count_words((struct span){start, text.at});
        longest = words > longest ? words : longest;
        if (text.at == text.end)
            break;
    }
    return longest;
}

static struct value read_value(struct span text, const struct names *labels)
{
    const struct glyph *at = text.at, *end = glyph_skip(text);
    const struct name *label = names_find(labels, text);
    if (at->kind == GLYPH_DIGIT)
        return (struct value){{at, end}, VALUE_NUMBER};
    if (label && glyph_is_boundary(text, at + label->length))
        return (struct value){{at, at + label->length}, VALUE_NAME};
    if (at->kind == GLYPH_LETTER && end == at + 1)
        return (struct value){{at, end}, glyph_is_capital(at) ? VALUE_CAPITAL : VALUE_LETTER};
    for (int i = 0; i < 6 && at->kind != GLYPH_SYMBOL; i++) {
        const struct glyph *name_end =
            words_start((i < 3 ? lexicon_roles : lexicon_places).words[i % 3], text);
        if (name_end)
            return (struct value){{at, name_end}, VALUE_NAME};
    }
    return (struct value){{at, end}, VALUE_NONE};
}

/* Only the start of a line is searched, since a move has few words. */
static int find_values(struct span text, const struct names *labels,
                       struct value values[MOST_VALUES])
{
    int count = 0, words = 0;
    while (text.at < text.end && count < MOST_VALUES &&
           words <= IDEOGRAPHS_IN_WORD * MOST_WORDS_BEFORE) {
        values[count] = read_value(text, labels);
        text.at = values[count].text.end;
        words += is_word(values[count].text);
        count += values[count].kind != VALUE_NONE;
    }
    return count;
}

static bool is_disk(struct span line, const struct value *value)
{
    return value->kind == VALUE_NUMBER &&
           words_announce_disk((struct span){line.at, value->text.at});
}

/* "Move disk 1 to C" cannot be judged, but it must not be passed over as prose either. */
static unsigned link_form(struct span line, const struct value *first, const struct value *second)
{
    struct span link = {first->text.end, second->text.at};
    if ((first->kind != second->kind && !is_disk(line, first)) ||
        count_words(link) > MOST_WORDS_BETWEEN || glyph_find(link, ".;"))
        return 0;
    if (words_arrow(link))
        return FORM_ARROW;
    return words_in(lexicon_to, link) || words_in(lexicon_from_after, link) ? FORM_WORDS : 0;
}

struct link {
    const struct value *first, *second;
    unsigned form; /* 0 if there is no link */
};

/* A word of one letter may stand between the pegs, as in "de A a C". */
static struct link find_link(struct span line, const struct value *values, int count)
{
    for (const struct value *first = values; first + 1 < values + count; first++) {
        const struct value *second = first + 1;
        if (second->kind == VALUE_LETTER && first->kind != VALUE_LETTER &&
            second + 1 < values + count)
            second++;
        unsigned form = link_form(line, first, second);
        if (form)
            return (struct link){first, second, form};
    }
    return (struct link){0};
}

static uint64_t hash_of(struct span text)
{
    uint64_t hash = 0;
    for (; text.at < text.end; text.at++)
        hash = glyph_hash(hash, text.at->fold);
    return hash;
}

static void read_numbers(struct reply_line *line, const struct value *values,
                         const struct value *source)
{
    line->source = hash_of(source->text);
    for (const struct value *value = values; value < source; value++) {
        if (is_disk(line->text, value)) {
            line->form |= FORM_DISK;
            glyph_number(value->text, &line->disk);
        } else if (value == values && value->kind == VALUE_NUMBER &&
                   glyph_in(value->text.end, ".:)|*")) {
            line->form |= FORM_COUNTER;
            glyph_number(value->text, &line->counter);
        }
    }
}

/* What follows a move is another move, a remark set off by a symbol, or a few closing words. */
static bool read_rest(struct reply_line *line, struct span rest, unsigned form,
                      const struct names *labels)
{
    if (glyph_only_symbols(rest))
        return true;
    struct value values[MOST_VALUES];
    int count = find_values(rest, labels, values);
    if (form == FORM_ARROW && count && values[0].text.end < rest.end &&
        words_arrow((struct span){rest.at, values[0].text.at}) &&
        !glyph_in(values[0].text.end, ":=["))
        return false; /* a route, as in "A -> B -> C" */
    line->several = find_link(rest, values, count).form == form;
    if (line->several)
        return true;
    if (rest.at->kind != GLYPH_SYMBOL)
        return count_words(rest) <= MOST_WORDS_AFTER;
    line->form |= FORM_REMARK;
    if (line->form & FORM_DISK && reply_line_longest_phrase(rest) > 1)
        line->text.end = glyph_find(rest, "(") ? glyph_find(rest, "(") : rest.end;
    return true;
}

/* "Solving in 7 moves from A to C" is one, but in "Disk 1 moves from A to C" the word is a verb. */
static bool is_summary(const struct reply_line *line, struct span text)
{
    struct span verb = words_last(lexicon_moves, text);
    if (verb.at && verb.at > text.at && line->form & FORM_DISK && verb.at[-1].kind == GLYPH_DIGIT &&
        words_start(lexicon_from, (struct span){verb.end, text.end}))
        text.end = verb.at;
    return words_in(lexicon_summary, text);
}

static bool read_linked_move(struct reply_line *line, const struct names *labels)
{
    struct value values[MOST_VALUES];
    struct span text = line->text;
    struct link link = find_link(text, values, find_values(text, labels, values));
    if (!link.form)
        return false;
    struct span before = {text.at, link.first->text.at};
    line->form = link.form | (text.at->kind == GLYPH_SYMBOL ? FORM_BULLET : 0);
    read_numbers(line, values, link.first);
    return count_words(before) <= MOST_WORDS_BEFORE &&
           !is_summary(line, (struct span){text.at, link.second->text.at}) &&
           read_rest(line, (struct span){link.second->text.end, text.end}, link.form, labels);
}

/* Three stacks or more, of which one is empty or none repeats a disk. */
static bool is_board(struct span text)
{
    uint64_t disks = 0;
    int stacks = 0;
    bool repeats = false, has_empty = false;
    for (; text.at < text.end; text.at = glyph_skip(text)) {
        uint32_t disk;
        if (glyph_number(text, &disk) > text.at) {
            repeats |= disks >> disk % MAX_DISKS & 1;
            disks |= UINT64_C(1) << disk % MAX_DISKS;
        } else if (glyph_in(text.at, "[(") && text.at + 1 < text.end) {
            stacks += !glyph_in(text.at + 1, "[(");
            has_empty |= glyph_in(text.at + 1, "])");
        }
    }
    return stacks >= 3 && stacks <= MAX_PEGS && (has_empty || (disks && !repeats));
}

/* As in "A: 3 2 1" or "0: [3, 2]". */
static bool is_stack(struct span text)
{
    const struct glyph *colon = glyph_find(text, ":");
    return colon && colon > text.at && colon + 1 < text.end &&
           (colon[1].fold == '[' ? colon[-1].kind == GLYPH_LETTER || colon[-1].fold < '4'
                                 : colon[-1].kind == GLYPH_LETTER);
}

/* Skips the one word of "move A C" or "move(1, A, C)". "Peg 1: 3 2" and "Step 1.2" keep theirs. */
static struct span skip_verb(struct span text)
{
    struct span rest = {glyph_skip(text), text.end};
    bool is_verb = text.at->kind == GLYPH_LETTER && rest.at - text.at > 2 &&
                   !glyph_find(rest, ":.[-") && !words_start(lexicon_part, text) &&
                   !words_start(lexicon_summary, text);
    return is_verb ? rest : text;
}

/* Pegs and numbers with no words: "1 3", "2,A,C" or "AC AB CB", but no board and no sum. */
static bool read_bare_move(struct reply_line *line)
{
    enum { MOST_VALUES_OF_MOVE = 4 };
    int values = 0;
    for (struct span rest = skip_verb(line->text); rest.at < rest.end; rest.at = glyph_skip(rest)) {
        struct span piece = {rest.at, glyph_skip(rest)};
        bool is_pair = piece.end - piece.at == 2 && glyph_is_capital(piece.at + 1) &&
                       piece.at[0].fold < 'a' + MAX_PEGS && piece.at[1].fold < 'a' + MAX_PEGS;
        if ((is_word(piece) && !is_pair) || glyph_in(piece.at, "^=+"))
            return false;
        values += (piece.at->kind != GLYPH_SYMBOL) + is_pair;
    }
    line->form = FORM_BARE;
    line->several = values > MOST_VALUES_OF_MOVE;
    return values >= 2 && !is_board(line->text) && !is_stack(line->text);
}

bool reply_line_has_comment(struct span text, const struct glyph *at)
{
    if (at->fold == '/')
        return at->repeat > 1;
    return at->fold == '#' && (at + 1 == text.end || at[1].spaced || at[1].kind != GLYPH_DIGIT);
}

static struct span without_comment(struct span text)
{
    for (const struct glyph *at = text.at + 1; at + 1 < text.end; at++)
        if (at->spaced && reply_line_has_comment(text, at) && at[1].kind != GLYPH_DIGIT)
            return (struct span){text.at, at};
    return text;
}

static bool read_move(struct reply_line *line, struct span text, const struct names *labels)
{
    *line = (struct reply_line){.kind = REPLY_LINE_MOVE, .text = text};
    if (read_linked_move(line, labels))
        return true;
    *line = (struct reply_line){.kind = REPLY_LINE_MOVE, .text = text};
    return read_bare_move(line);
}

static bool is_data(struct span text)
{
    int words = count_words(text);
    if (!words)
        return true;
    if (reply_line_is_heading(text) || reply_line_cue(text))
        return false;
    if (words <= LONGEST_HEADER && !glyph_find(text, ".0123456789") &&
        words_in(lexicon_from, text) && words_in(lexicon_to, text))
        return true;
    return reply_line_longest_phrase(text) < SHORTEST_PHRASE && glyph_find(text, ":=[|") &&
           !words_in(lexicon_summary, text);
}

struct reply_line reply_line_read(struct span text, const struct names *labels)
{
    struct reply_line line;
    struct span code = without_comment(text);
    const struct glyph *colon = glyph_find(code, ":");
    if (colon && colon + 1 < code.end && count_words((struct span){code.at, colon}) > 1 &&
        read_move(&line, (struct span){colon + 1, code.end}, labels) && line.several &&
        line.form != FORM_BARE)
        return line;
    if (read_move(&line, code, labels))
        return line;
    return (struct reply_line){.kind = is_data(text) ? REPLY_LINE_DATA : REPLY_LINE_PROSE,
                               .text = text};
}

/* From an opening bracket to the one that closes it, or to the end. */
static struct span bracketed(struct span text)
{
    int depth = 0;
    for (const struct glyph *at = text.at; at < text.end; at++) {
        depth += at->repeat * (glyph_in(at, "[({") - glyph_in(at, "])}"));
        if (depth <= 0)
            return (struct span){text.at, at + 1};
    }
    return text;
}

/* "[[disk, from, to], ...]" only shows the form of a list. */
static bool starts_with_values(struct span list)
{
    const struct glyph *close = glyph_find(list, "])");
    struct span first = {list.at, close ? close : list.end};
    return glyph_find(first, "{0123456789") || !count_words(first) || !close;
}

static bool opens_list(struct span text, const struct glyph *at)
{
    struct span list = bracketed((struct span){at, text.end});
    bool is_assigned = at > text.at && at[-1].fold == '=';
    if (at + 1 == text.end || reply_line_has_comment(text, at + 1))
        return at == text.at || is_assigned || at[-1].fold == ':' || at->repeat > 1;
    if (at->repeat == 1 && at[1].fold == ']')
        return is_assigned && !text.at->column &&
               words_end(lexicon_moves, (struct span){text.at, at});
    return (at->repeat > 1 || glyph_in(at + 1, "[({")) && starts_with_values(list) &&
           !is_board(list);
}

const struct glyph *reply_line_find_list(struct span text)
{
    const struct glyph *at = glyph_find(text, "[");
    while (at && !opens_list(text, at))
        at = glyph_find((struct span){bracketed((struct span){at, text.end}).end, text.end}, "[");
    return at;
}

/* "Let me check the answer" is a check, but "I checked it. The answer is" is not. */
enum cue reply_line_cue(struct span text)
{
    if (words_in(lexicon_correction, text))
        return CUE_ANSWER;
    struct span check = words_last(lexicon_check, text);
    if (check.at)
        text.at = glyph_find((struct span){check.end, text.end}, ".,;");
    if (text.at && words_in(lexicon_answer, text))
        return CUE_ANSWER;
    return check.at ? CUE_CHECK : CUE_NONE;
}

const struct glyph *reply_line_skip_answer_label(struct span text)
{
    const struct glyph *colon = glyph_find(text, ":");
    struct span label = {text.at, colon ? colon + 1 : text.end};
    if (count_words(label) > LONGEST_LABEL || !reply_line_is_heading(label) ||
        !words_in(lexicon_answer, label) || words_in(lexicon_check, label))
        return NULL;
    return label.end;
}

bool reply_line_is_heading(struct span text)
{
    const struct glyph *last = text.end - 1;
    if (text.at->fold == '#' || (text.at->fold == '*' && last->fold == '*' && last->repeat > 1))
        return true;
    return last->fold == ':' || (last > text.at && last->fold == '*' && last[-1].fold == ':');
}

bool reply_line_tells_a_move(struct span text)
{
    for (const struct glyph *at = text.at; at < text.end;
         at = glyph_skip((struct span){at, text.end})) {
        if (at->kind == GLYPH_DIGIT && words_announce_disk_at(text, at))
            return words_arrow(text) ||
                   (words_in(lexicon_from, text) && words_in(lexicon_to, text));
    }
    return false;
}
