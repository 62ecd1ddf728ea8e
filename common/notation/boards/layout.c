#include "notation/boards/layout.h"

#include "notation/scan/token.h"
#include "notation/scan/words.h"

static void push(struct stack *stack, uint32_t number)
{
    if (stack->count <= MAX_DISKS)
        stack->numbers[stack->count++] = number;
}

static void push_token(const struct layout *layout, const struct token *token, struct stack *stack)
{
    if (!layout->packed)
        push(stack, token->value);
    for (const struct glyph *at = token->text.at; layout->packed && at < token->text.end; at++)
        push(stack, at->fold - '0');
}

static void name_stack(const struct layout *layout, const struct token *token, struct stack *stack)
{
    stack->head = (int)token->value;
    stack->peg =
        names_are_guessed(&layout->names) ? LAYOUT_ANY_PEG : layout->names.words[token->value].peg;
}

static bool is_name(const struct token *token)
{
    return token->kind == TOKEN_NAME && token->alone;
}

static bool next_bracketed(const struct layout *layout, struct span *rest, struct stack *stack)
{
    const struct span line = *rest;
    bool inside = false, quoted = layout->brackets[0] == layout->brackets[1];
    while (rest->at < rest->end) {
        struct token token = token_read(&layout->names, line, rest->at);
        uint32_t fold = token.text.at->fold;
        rest->at = token.text.end;
        if (fold == (uint32_t)layout->brackets[0] && !(quoted && inside)) {
            inside = true;
            stack->count = 0;
            if (quoted && token.text.at->repeat > 1)
                return true;
        } else if (fold == (uint32_t)layout->brackets[1] && inside) {
            bool is_index = stack->count == 1 && rest->at < rest->end && glyph_in(rest->at, ":=");
            if (!is_index)
                return true;
            inside = false;
        } else if (token.kind == TOKEN_NUMBER && inside) {
            push_token(layout, &token, stack);
        } else if (token.text.at->kind >= GLYPH_LETTER) {
            inside = false;
            if (is_name(&token))
                name_stack(layout, &token, stack);
        }
    }
    return false;
}

static bool is_numbered_head(const struct token *token, struct span line)
{
    return token->kind == TOKEN_NUMBER && token->text.end < line.end &&
           glyph_in(token->text.end, ":=");
}

/* Takes the numbers up to the next head, or up to the first word that follows a number. */
static void read_disks(const struct layout *layout, struct span line, struct span *rest,
                       struct stack *stack)
{
    while (rest->at < rest->end) {
        struct token token = token_read(&layout->names, line, rest->at);
        if (layout->style == LAYOUT_NAMED ? is_name(&token) : is_numbered_head(&token, line))
            return;
        if (token.kind == TOKEN_NUMBER)
            push_token(layout, &token, stack);
        else if (token.text.at->kind >= GLYPH_LETTER && stack->count)
            return;
        rest->at = token.text.end;
    }
}

static bool next_headed(const struct layout *layout, struct span *rest, int expected,
                        struct stack *stack)
{
    const struct span line = *rest;
    while (rest->at < rest->end) {
        struct token token = token_read(&layout->names, line, rest->at);
        uint32_t peg = token.value - layout->first_peg;
        rest->at = token.text.end;
        if (layout->style == LAYOUT_NAMED && is_name(&token))
            name_stack(layout, &token, stack);
        else if (layout->style == LAYOUT_NUMBERED && token.kind == TOKEN_NUMBER &&
                 (peg == 0 || peg == (uint32_t)expected))
            stack->peg = stack->head = (int)peg;
        else
            continue;
        read_disks(layout, line, rest, stack);
        return true;
    }
    return false;
}

static bool next_row(struct span *rest, struct stack *stack)
{
    if (glyph_has_words(*rest))
        return false;
    for (uint32_t number; rest->at < rest->end; rest->at = glyph_skip(*rest))
        if (glyph_number(*rest, &number) > rest->at)
            push(stack, number);
    return stack->count > 1;
}

bool layout_next_stack(const struct layout *layout, struct span *rest, int expected,
                       struct stack *stack)
{
    stack->peg = stack->head = LAYOUT_ANY_PEG;
    stack->count = 0;
    if (layout->style == LAYOUT_ROWS)
        return next_row(rest, stack);
    return layout->style == LAYOUT_BRACKETS ? next_bracketed(layout, rest, stack)
                                            : next_headed(layout, rest, expected, stack);
}

/* What may stand for an empty cell, from the least to the most. */
enum filler { FILLER_NONE, FILLER_BUT_BARS, FILLER_ANY };

static bool read_cells(const struct layout *layout, struct span line, enum filler filler,
                       uint32_t cells[MAX_PEGS])
{
    int count = 0;
    bool has_number = false;
    for (const struct glyph *at = line.at; at < line.end;) {
        uint32_t cell = LAYOUT_EMPTY_CELL;
        const struct glyph *start = at;
        has_number &= !at->spaced;
        at = at->kind == GLYPH_DIGIT ? glyph_number((struct span){at, line.end}, &cell) : at + 1;
        has_number |= cell != LAYOUT_EMPTY_CELL;
        bool is_filler = !has_number && (at == line.end || at->spaced) &&
                         (filler == FILLER_ANY || (filler && !glyph_in(start, "|")));
        if (cell == LAYOUT_EMPTY_CELL && !is_filler)
            continue;
        if (count == layout->pegs)
            return false;
        cells[count++] = cell;
    }
    return count == layout->pegs;
}

bool layout_set_columns(struct layout *layout, const bool used[LAYOUT_WIDEST])
{
    int count = 0;
    for (uint32_t column = 0; column < LAYOUT_WIDEST; column++) {
        if (!used[column])
            continue;
        if (count == layout->pegs)
            return false;
        layout->columns[count][0] = column;
        while (column + 1 < LAYOUT_WIDEST && used[column + 1])
            column++;
        layout->columns[count++][1] = column;
    }
    return count == layout->pegs;
}

int layout_peg_at(const struct layout *layout, uint32_t first_column, uint32_t last_column)
{
    int peg = 0;
    while (peg < layout->pegs && first_column > layout->columns[peg][1])
        peg++;
    return peg < layout->pegs && last_column >= layout->columns[peg][0] ? peg : layout->pegs;
}

static bool read_columns(const struct layout *layout, struct span line, uint32_t cells[MAX_PEGS])
{
    for (int peg = 0; peg < layout->pegs; peg++)
        cells[peg] = LAYOUT_EMPTY_CELL;
    for (; line.at < line.end; line.at = glyph_skip(line)) {
        if (line.at->kind != GLYPH_DIGIT)
            continue;
        uint32_t number, last = glyph_number(line, &number)[-1].column;
        int peg = layout_peg_at(layout, line.at->column, last);
        if (peg == layout->pegs || cells[peg] != LAYOUT_EMPTY_CELL)
            return false;
        cells[peg] = number;
    }
    return true;
}

bool layout_read_disks(struct span line, struct stack *stack)
{
    stack->count = 0;
    if (!words_arrow(line))
        next_row(&line, stack);
    return stack->count > 0;
}

/* As in "[2,1] [] []", which has a list for each peg and is no row of three cells. */
static bool has_unequal_lists(struct span line)
{
    bool has_empty = false, has_comma = false;
    for (const struct glyph *at = line.at; at + 1 < line.end; at++) {
        has_empty |= glyph_in(at, "[({") && glyph_in(at + 1, "])}");
        has_comma |= at->fold == ',';
    }
    return has_empty && has_comma;
}

bool layout_read_row(const struct layout *layout, struct span line, uint32_t cells[MAX_PEGS])
{
    if (glyph_has_words(line) || words_arrow(line) || has_unequal_lists(line))
        return false;
    if (layout->style == LAYOUT_BLANK)
        return read_columns(layout, line, cells);
    return read_cells(layout, line, FILLER_NONE, cells) ||
           read_cells(layout, line, FILLER_BUT_BARS, cells) ||
           read_cells(layout, line, FILLER_ANY, cells);
}
