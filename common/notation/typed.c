#include "notation/typed.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { LAST_LETTER = 'Z' - 'A' };

static bool is_separator(char c)
{
    return c == ' ' || c == ',' || c == ';' || (c >= '\t' && c <= '\r');
}

static void skip_separators(struct typed *typed)
{
    while (typed->at < typed->end && is_separator(*typed->at))
        typed->at++;
}

static bool take(struct typed *typed, const char *text)
{
    size_t length = strlen(text);
    if ((size_t)(typed->end - typed->at) < length || memcmp(typed->at, text, length) != 0)
        return false;
    typed->at += length;
    return true;
}

static bool take_disk(struct typed *typed, uint8_t *disk)
{
    const char *start = typed->at;
    unsigned value = 0;
    for (; typed->at < typed->end && isdigit((unsigned char)*typed->at); typed->at++)
        value = value > MAX_DISKS ? value : value * 10 + (unsigned)(*typed->at - '0');
    *disk = value >= 1 && value <= MAX_DISKS ? (uint8_t)value : MOVE_NO_SUCH_DISK;
    return typed->at > start;
}

static void take_claim(struct typed *typed, struct move *move)
{
    struct typed ahead = *typed;
    struct move claim = {0};
    while (take_disk(&ahead, &claim.disk)) {
        if (take(&ahead, ":")) {
            skip_separators(&ahead);
            *typed = ahead;
            *move = claim;
            return;
        }
        if (!take(&ahead, "+"))
            return;
        claim.several = true;
    }
}

static bool take_peg(struct typed *typed, uint8_t *peg)
{
    if (typed->at == typed->end)
        return false;
    char c = *typed->at, lower = (char)(c | 0x20);
    if (isdigit((unsigned char)c))
        *peg = c == '0' ? MOVE_NO_SUCH_PEG : (uint8_t)(c - '1');
    else if (lower >= 'a' && lower <= 'z')
        *peg = (uint8_t)(lower - 'a');
    else
        return false;
    typed->at++;
    return true;
}

static void skip_arrow(struct typed *typed)
{
    skip_separators(typed);
    while (take(typed, "-") || take(typed, "=") || take(typed, ">") || take(typed, "\xE2\x86\x92"))
        continue;
    skip_separators(typed);
}

static bool take_move(struct typed *typed, struct move *move)
{
    *move = (struct move){0};
    take_claim(typed, move);
    if (!take_peg(typed, &move->from))
        return false;
    skip_arrow(typed);
    return take_peg(typed, &move->to) && (typed->at == typed->end || is_separator(*typed->at));
}

enum typed_result typed_next(struct typed *typed, struct move *move, struct error *error)
{
    skip_separators(typed);
    if (typed->at == typed->end)
        return TYPED_END;
    const char *start = typed->at;
    if (take_move(typed, move))
        return TYPED_MOVE;

    while (typed->at < typed->end && !is_separator(*typed->at))
        typed->at++;
    error_set(error, ERROR_USAGE,
              "'%.*s' is not a move: name two pegs, as in AC, a->c, 1 3 or 2:AC",
              typed->at - start < 40 ? (int)(typed->at - start) : 40, start);
    return TYPED_MALFORMED;
}

static char peg_letter(uint8_t peg)
{
    return peg <= LAST_LETTER ? (char)('A' + peg) : '0';
}

char *typed_format(struct move move, char text[TYPED_MOVE_SIZE])
{
    char claim[8] = "";
    if (move.several)
        snprintf(claim, sizeof claim, "1+2:");
    else if (move.disk)
        snprintf(claim, sizeof claim, "%u:", move.disk);
    snprintf(text, TYPED_MOVE_SIZE, "%s%c%c", claim, peg_letter(move.from), peg_letter(move.to));
    return text;
}

char *typed_format_all(const struct move *moves, size_t count, char *text)
{
    for (size_t i = 0; i < count; i++) {
        text[3 * i] = peg_letter(moves[i].from);
        text[3 * i + 1] = peg_letter(moves[i].to);
        text[3 * i + 2] = ' ';
    }
    text[count ? 3 * count - 1 : 0] = '\0';
    return text;
}
