#include "notation/setup.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"

static bool read_total(struct reader_settings *settings, const char *total, struct error *error)
{
    bool is_counted = settings->notation.form == NOTATION_COUNTED;
    if (!total) {
        settings->total = is_counted && settings->exact ? TOTAL_FIRST : TOTAL_NOT_ASKED;
        return true;
    }
    if (strcmp(total, "first") != 0 && strcmp(total, "last") != 0)
        return error_set(error, ERROR_USAGE, "total must be first or last, not '%s'", total);
    settings->total = strcmp(total, "first") == 0 ? TOTAL_FIRST : TOTAL_LAST;
    if (settings->last)
        return error_set(error, ERROR_USAGE,
                         "total and last cannot be used together, because last ignores the text "
                         "around the moves");
    if (is_counted && settings->total == TOTAL_LAST)
        return error_set(error, ERROR_USAGE,
                         "total is last, but the notation pairs has the number of moves first; "
                         "use the notation '{from} {to}' with the labels 1,2,3");
    return true;
}

static bool check_exact(const struct reader_settings *settings, struct error *error)
{
    static const enum slot unchecked[] = {SLOT_SPARE, SLOT_TEXT, SLOT_STATE};
    const struct notation *notation = &settings->notation;
    if (!settings->has_notation)
        return error_set(error, ERROR_USAGE,
                         "exact needs a notation to compare with, such as '{from} -> {to}'");
    if (settings->last)
        return error_set(error, ERROR_USAGE,
                         "exact and last cannot be used together, because last ignores the text "
                         "around the moves");
    if (notation_is_boards(notation) || notation->form == NOTATION_TYPED)
        return error_set(error, ERROR_USAGE,
                         "exact needs one way to write a move, but the notation %s has many",
                         notation->name);
    for (int i = 0; i < notation->wording_count; i++)
        for (size_t j = 0; j < LENGTH_OF(unchecked); j++)
            if (template_has(&notation->wordings[i], unchecked[j]))
                return error_set(error, ERROR_USAGE,
                                 "exact cannot be used with %s, whose text is not checked",
                                 template_slot_name(unchecked[j]));
    return true;
}

/* An exact text has no names of its own choice, so the usual ones count as given. */
static void state_labels(struct reader_settings *settings, int pegs)
{
    for (int peg = 0; peg < pegs && !settings->has_labels; peg++)
        settings->labels.names[peg][0] = labels_name(NULL, peg)[0];
    settings->has_labels = true;
}

/* In JSON, a name that is no number stands in quotes. */
static bool allow_quoted_names(struct reader_settings *settings, struct error *error)
{
    static const char quoted[] = "[{disk}, \"{from}\", \"{to}\"]";
    struct notation *notation = &settings->notation;
    const char *name = settings->labels.names[0];
    return notation->form != NOTATION_LIST || notation->wording_count > 1 ||
           !name[strspn(name, "0123456789")] ||
           template_parse(&notation->wordings[notation->wording_count++], quoted, strlen(quoted),
                          error);
}

bool setup_check_options(struct reader_settings *settings, const struct reader_options *options,
                         int pegs, struct error *error)
{
    *settings = (struct reader_settings){.has_notation = options->notation != NULL,
                                         .has_labels = options->labels != NULL,
                                         .strict = options->strict,
                                         .last = options->last,
                                         .exact = options->exact};
    if (options->notation && !notation_parse(&settings->notation, options->notation, pegs, error))
        return false;
    if (!labels_parse(&settings->labels, options->labels, pegs, error))
        return false;
    if (!options->labels && settings->notation.has_labels)
        settings->labels = settings->notation.labels;
    settings->has_labels |= settings->notation.has_labels;
    if (!allow_quoted_names(settings, error) || !read_total(settings, options->total, error) ||
        (options->exact && !check_exact(settings, error)))
        return false;
    if (options->exact)
        state_labels(settings, pegs);
    if (!options->encoding)
        return true;
    text_clean(settings->encoding, ENCODING_SIZE, options->encoding, strlen(options->encoding));
    struct decoder *decoder = decoder_new(settings->encoding, error);
    bool known = decoder != NULL;
    decoder_free(decoder);
    return known;
}
