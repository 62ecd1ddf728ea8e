#include "notation/setup.h"

#include <string.h>

#include "base/text.h"

bool setup_check_options(struct reader_settings *settings, const struct reader_options *options,
                         int pegs, struct error *error)
{
    *settings = (struct reader_settings){.has_notation = options->notation != NULL,
                                         .has_labels = options->labels != NULL,
                                         .strict = options->strict,
                                         .last = options->last};
    if (options->notation && !notation_parse(&settings->notation, options->notation, pegs, error))
        return false;
    if (!labels_parse(&settings->labels, options->labels, pegs, error))
        return false;
    if (!options->labels && settings->notation.has_labels)
        settings->labels = settings->notation.labels;
    settings->has_labels |= settings->notation.has_labels;
    if (!options->encoding)
        return true;
    text_clean(settings->encoding, ENCODING_SIZE, options->encoding, strlen(options->encoding));
    struct decoder *decoder = decoder_new(settings->encoding, error);
    bool known = decoder != NULL;
    decoder_free(decoder);
    return known;
}
