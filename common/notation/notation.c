#include "notation/notation.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "puzzle/report.h"

#define SEPARATOR " || "
#define PEGS_SETTING "pegs="
#define DISKS_SETTING "disks=0"
#define ANY_DISKS_SETTING "disks=any"

_Static_assert(NOTATION_WORDINGS *(TEMPLATE_SIZE + sizeof SEPARATOR) + sizeof(struct labels) +
                       sizeof SEPARATOR PEGS_SETTING SEPARATOR ANY_DISKS_SETTING <=
                   REPORT_NOTATION_SIZE,
               "a report holds the longest notation");

static const struct named {
    const char *name;
    const char *wordings;
    enum notation_form form;
    char first_peg; /* a digit, where the pegs are numbered */
} named[] = {
    {.name = "pairs", .wordings = "{from} {to}", .form = NOTATION_COUNTED, .first_peg = '1'},
    {.name = "arrows", .wordings = "{from} -> {to}"},
    {.name = "sentences", .wordings = "Move disk {disk} from {from} to {to}"},
    {.name = "json", .wordings = "[{disk}, {from}, {to}]", .form = NOTATION_LIST, .first_peg = '0'},
    {.name = "typed",
     .wordings =
         "{from}{to} || {from}->{to} || {from}=>{to} || {from}→{to} || {disk}:{from}{to} || "
         "{disk}:{from}->{to} || {disk}:{from}=>{to} || {disk}:{from}→{to}",
     .form = NOTATION_TYPED},
    {.name = "stacks", .wordings = "", .form = NOTATION_STACKS},
    {.name = "grid", .wordings = "", .form = NOTATION_GRID},
};

static bool parse_clauses(struct notation *notation, const char *text, int pegs,
                          struct error *error);

static bool parse_name(struct notation *notation, const struct named *entry, int pegs,
                       struct error *error)
{
    notation->name = entry->name;
    notation->form = entry->form;
    notation->has_labels = entry->first_peg != 0;
    for (int peg = 0; peg < pegs && entry->first_peg; peg++)
        notation->labels.names[peg][0] = (char)(entry->first_peg + peg);
    return !entry->wordings[0] || parse_clauses(notation, entry->wordings, pegs, error);
}

static bool parse_clause(struct notation *notation, const char *clause, int pegs,
                         struct error *error)
{
    for (size_t i = 0; i < LENGTH_OF(named) && !notation->name && !notation->wording_count; i++)
        if (strcmp(clause, named[i].name) == 0)
            return parse_name(notation, &named[i], pegs, error);
    if (strcmp(clause, DISKS_SETTING) == 0 || strcmp(clause, ANY_DISKS_SETTING) == 0) {
        notation->disks_from_zero = strcmp(clause, DISKS_SETTING) == 0;
        notation->disks_any = !notation->disks_from_zero;
        return true;
    }
    if (text_starts_with(clause, PEGS_SETTING) && !strstr(clause, "{from}")) {
        notation->has_labels = true;
        return labels_parse(&notation->labels, clause + strlen(PEGS_SETTING), pegs, error);
    }
    if (notation_is_boards(notation))
        return error_set(error, ERROR_USAGE, "the notation '%s' takes no template", notation->name);
    if (notation->wording_count == NOTATION_WORDINGS)
        return error_set(error, ERROR_USAGE, "a notation may have %d wordings at most",
                         NOTATION_WORDINGS);
    return template_parse(&notation->wordings[notation->wording_count++], clause, strlen(clause),
                          error);
}

static bool parse_clauses(struct notation *notation, const char *text, int pegs,
                          struct error *error)
{
    for (;;) {
        const char *next = strstr(text, SEPARATOR);
        char *clause = memory_string(text, next ? (size_t)(next - text) : strlen(text));
        bool parsed = parse_clause(notation, clause, pegs, error);
        free(clause);
        if (!parsed || !next)
            return parsed;
        text = next + strlen(SEPARATOR);
    }
}

bool notation_parse(struct notation *notation, const char *text, int pegs, struct error *error)
{
    *notation = (struct notation){0};
    if (!parse_clauses(notation, text, pegs, error))
        return false;
    if (!notation->wording_count && !notation_is_boards(notation))
        return error_set(error, ERROR_USAGE, "the notation '%s' has settings but no template",
                         text);
    return true;
}

void notation_format(const struct notation *notation, int pegs, struct buffer *out)
{
    if (notation->name)
        buffer_append_string(out, notation->name);
    for (int i = 0; i < notation->wording_count && !notation->name; i++)
        buffer_printf(out, "%s%s", i ? SEPARATOR : "", notation->wordings[i].source);
    for (int peg = 0; peg < pegs && notation->has_labels; peg++)
        buffer_printf(out, "%s%s", peg ? "," : SEPARATOR PEGS_SETTING, notation->labels.names[peg]);
    if (notation->disks_from_zero)
        buffer_append_string(out, SEPARATOR DISKS_SETTING);
    if (notation->disks_any)
        buffer_append_string(out, SEPARATOR ANY_DISKS_SETTING);
}
