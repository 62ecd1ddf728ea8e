#include "exercise/signature.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

#define EXAMPLE "'hanoi({disks}, {source}, {target}, {spare})'"

static const char *const placeholders[] = {
    [ARGUMENT_DISKS] = "{disks}", [ARGUMENT_SOURCE] = "{source}", [ARGUMENT_TARGET] = "{target}",
    [ARGUMENT_SPARE] = "{spare}", [ARGUMENT_STEP] = "{step}",
};

static const char *const literal_words[] = {"true", "false", "null", "nullptr", "none", "nil"};

static const char *skip_spaces(const char *at)
{
    return at + strspn(at, " \t");
}

static bool keep(char out[SIGNATURE_TEXT_SIZE], const char *text, size_t length)
{
    if (length >= SIGNATURE_TEXT_SIZE)
        return false;
    memcpy(out, text, length);
    out[length] = '\0';
    return true;
}

bool signature_parse_literal(struct argument *argument, const char *text)
{
    size_t length = strlen(text);
    uint64_t number;
    if (length >= 2 && strchr("'\"", text[0]) && strchr(text + 1, text[0]) == text + length - 1) {
        argument->role = ARGUMENT_TEXT;
        return keep(argument->text, text + 1, length - 2);
    }
    bool known = false;
    for (size_t i = 0; i < LENGTH_OF(literal_words); i++)
        known |= strcasecmp(text, literal_words[i]) == 0;
    if (known)
        argument->role = ARGUMENT_LITERAL;
    else if (strcmp(text, "[]") == 0)
        argument->role = ARGUMENT_LIST;
    else if (text_to_number(text + (text[0] == '-'), INT64_MAX, &number))
        argument->role = ARGUMENT_NUMBER;
    else
        return false;
    return keep(argument->text, text, length);
}

static bool parse_argument(struct argument *argument, const char *text, struct error *error)
{
    for (size_t role = 0; role < LENGTH_OF(placeholders); role++) {
        argument->role = (enum argument_role)role;
        if (strcmp(text, placeholders[role]) == 0)
            return true;
    }
    return signature_parse_literal(argument, text) ||
           error_set(error, ERROR_USAGE,
                     "call has the argument '%s'; write {disks}, {source}, {target}, {spare}, "
                     "{step}, a whole number, short text in quotes, [], true, false or null",
                     text);
}

/* A comma or a bracket in quotes does not end it. */
static size_t argument_length(const char *at)
{
    const char *close = *at && strchr("'\"", *at) ? strchr(at + 1, *at) : NULL;
    size_t length = close ? (size_t)(close - at) : 0;
    length += strcspn(at + length, ",)");
    while (length > 0 && isblank((unsigned char)at[length - 1]))
        length--;
    return length;
}

static bool refuse(const char *text, struct error *error)
{
    return error_set(error, ERROR_USAGE,
                     "call must be auto, no, or a call such as " EXAMPLE ", not '%s'", text);
}

/* `at` is after the opening bracket. */
static bool parse_arguments(struct signature *signature, const char *whole, const char *at,
                            struct error *error)
{
    for (at = skip_spaces(at); *at && *at != ')';) {
        if (signature->count == MAX_ARGUMENTS)
            return error_set(error, ERROR_USAGE, "call may have at most %d arguments",
                             MAX_ARGUMENTS);
        size_t length = argument_length(at);
        char *text = memory_string(at, length);
        bool parsed = parse_argument(&signature->arguments[signature->count++], text, error);
        free(text);
        if (!parsed)
            return false;
        at = skip_spaces(at + length);
        at = skip_spaces(at + (*at == ','));
    }
    return (*at == ')' && !*skip_spaces(at + 1)) || refuse(whole, error);
}

static bool take_name(char out[SIGNATURE_TEXT_SIZE], const char **at)
{
    const char *start = *at;
    while (isalnum((unsigned char)**at) || !isascii(**at) || (**at && strchr("_$-?!'", **at)))
        ++*at;
    return *at > start && keep(out, start, (size_t)(*at - start));
}

static bool parse_name(struct signature *signature, const char **at)
{
    signature->on_source = text_skip_prefix(at, "{source}.");
    bool named = take_name(signature->name, at);
    while (named && (text_skip_prefix(at, ".") || text_skip_prefix(at, "::"))) {
        memcpy(signature->scope, signature->name, sizeof signature->scope);
        named = take_name(signature->name, at);
    }
    *at = skip_spaces(*at);
    return named && text_skip_prefix(at, "(");
}

bool signature_parse(struct signature *signature, const char *text, struct error *error)
{
    *signature = (struct signature){0};
    const char *at = skip_spaces(text);
    if (!parse_name(signature, &at))
        return refuse(text, error);
    if (signature->on_source)
        signature->form = FORM_TOWER;
    if (!parse_arguments(signature, text, at, error))
        return false;
    for (enum argument_role role = ARGUMENT_SOURCE; role <= ARGUMENT_TARGET; role++)
        if (signature_count(signature, role) + (role == ARGUMENT_SOURCE && signature->on_source) >
            1)
            return error_set(error, ERROR_USAGE, "call has %s more than once", placeholders[role]);
    return true;
}

size_t signature_count(const struct signature *signature, enum argument_role role)
{
    size_t count = 0;
    for (size_t i = 0; i < signature->count; i++)
        count += signature->arguments[i].role == role;
    return count;
}

int signature_source(const struct puzzle *puzzle)
{
    int peg = board_tower_peg(&puzzle->start);
    return peg < 0 ? 0 : peg;
}

static int target_of(const struct puzzle *puzzle)
{
    int peg = puzzle->any_goal ? -1 : board_tower_peg(&puzzle->goal), last = puzzle->pegs - 1;
    if (peg >= 0)
        return peg;
    return signature_source(puzzle) == last ? 0 : last;
}

int signature_peg(const struct signature *signature, size_t index, const struct puzzle *puzzle)
{
    int source = signature_source(puzzle), target = target_of(puzzle), peg = -1;
    if (signature->arguments[index].role != ARGUMENT_SPARE)
        return signature->arguments[index].role == ARGUMENT_SOURCE ? source : target;
    for (size_t i = 0; i <= index; i++) {
        if (signature->arguments[i].role != ARGUMENT_SPARE)
            continue;
        do
            peg = (peg + 1) % puzzle->pegs;
        while (peg == source || peg == target);
    }
    return peg;
}

uint64_t signature_peg_number(enum peg_form form, const struct labels *labels, int peg)
{
    const char *name = labels_name(labels, peg);
    uint64_t number;
    if (form == FORM_CHARACTER)
        return (unsigned char)name[0];
    return text_to_number(name, INT32_MAX, &number) ? number
                                                    : (uint64_t)peg + (form == FORM_FROM_ONE);
}

void signature_write_disks(enum peg_form form, const struct puzzle *puzzle, int peg,
                           const char *separator, struct buffer *out)
{
    size_t start = out->length;
    for (int i = 0; i < puzzle->disks; i++) {
        int disk = form == FORM_TOP_FIRST ? i + 1 : puzzle->disks - i;
        if (board_peg_of(&puzzle->start, disk) == peg)
            buffer_printf(out, "%s%d", out->length > start ? separator : "", disk);
    }
}

static void write_peg(enum peg_form form, const struct puzzle *puzzle, const struct labels *labels,
                      int peg, struct buffer *out)
{
    const char *name = labels_name(labels, peg);
    if (form == FORM_TEXT) {
        buffer_printf(out, "\"%s\"", name);
    } else if (form == FORM_CHARACTER) {
        buffer_printf(out, "'%s'", name);
    } else if (form == FORM_TOWER) {
        buffer_append_string(out, name);
    } else if (signature_has_lists(form)) {
        buffer_append_string(out, "[");
        signature_write_disks(form, puzzle, peg, ", ", out);
        buffer_append_string(out, "]");
    } else {
        buffer_printf(out, "%ju", (uintmax_t)signature_peg_number(form, labels, peg));
    }
}

/* Without a puzzle, the placeholders are written: in their braces, unless there are labels. */
static void write_argument(const struct signature *signature, size_t index,
                           const struct puzzle *puzzle, const struct labels *labels,
                           struct buffer *out)
{
    const struct argument *argument = &signature->arguments[index];
    enum argument_role role = argument->role;
    if (role == ARGUMENT_TEXT)
        buffer_printf(out, strchr(argument->text, '"') ? "'%s'" : "\"%s\"", argument->text);
    else if (role >= LENGTH_OF(placeholders))
        buffer_append_string(out, role == ARGUMENT_LIST ? "[]" : argument->text);
    else if (!labels)
        buffer_append_string(out, placeholders[role]);
    else if (!puzzle)
        buffer_append(out, placeholders[role] + 1, strlen(placeholders[role]) - 2);
    else if (role == ARGUMENT_DISKS)
        buffer_printf(out, "%d", puzzle->disks);
    else if (role == ARGUMENT_STEP)
        buffer_printf(out, "%ju", (uintmax_t)puzzle->step);
    else
        write_peg(signature->form, puzzle, labels, signature_peg(signature, index, puzzle), out);
}

static void write_call(const struct signature *signature, const struct puzzle *puzzle,
                       const struct labels *labels, struct buffer *out)
{
    if (signature->on_source && puzzle)
        buffer_printf(out, "%s.", labels_name(labels, signature_source(puzzle)));
    else if (signature->on_source)
        buffer_append_string(out, labels ? "source." : "{source}.");
    else if (signature->scope[0])
        buffer_printf(out, "%s.", signature->scope);
    buffer_printf(out, "%s(", signature->name);
    size_t count = signature->count - signature_count(signature, ARGUMENT_DEFAULT);
    for (size_t i = 0; i < count; i++) {
        buffer_append_string(out, i ? ", " : "");
        write_argument(signature, i, puzzle, labels, out);
    }
    buffer_append_string(out, ")");
}

void signature_format(const struct signature *signature, struct buffer *out)
{
    write_call(signature, NULL, NULL, out);
}

void signature_write(const struct signature *signature, const struct puzzle *puzzle,
                     const char *labels, struct buffer *out)
{
    struct labels names = {0};
    struct error unused;
    if (puzzle)
        labels_parse(&names, labels, puzzle->pegs, &unused);
    write_call(signature, puzzle, &names, out);
}
