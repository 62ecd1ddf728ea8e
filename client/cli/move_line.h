#pragma once

#include <jansson.h>
#include <stdio.h>

#include "base/buffer.h"
#include "notation/transcript.h"

/* Reads a bot's moves a line at a time. Each line stands alone, so a bad one harms no other. */
struct move_line {
    struct reader_options options;
    char *settled_notation; /* with the pegs' names, once a line has shown them; or NULL */
    uint64_t number;        /* of the line, from 1 */
    struct buffer text;     /* at most a byte more than the limit */
    struct buffer typed;    /* its moves, as the daemon takes them */
};

/* Checks the options against the session's puzzle. Zero the line first, and deinit either way. */
bool move_line_init(struct move_line *line, struct reader_options options, const json_t *session,
                    struct error *error);
void move_line_deinit(struct move_line *line);

/* False at the end of the input. */
bool move_line_read(struct move_line *line, FILE *in);

/* Fills `typed`, which a blank line leaves empty. If it cannot, `unreadable` says why. */
bool move_line_parse(struct move_line *line, const json_t *session, struct report *unreadable);
