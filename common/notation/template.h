#pragma once

#include <stddef.h>

#include "base/error.h"

enum { TEMPLATE_SIZE = 400, TEMPLATE_PIECES = 48 };

enum slot {
    SLOT_NONE, /* plain text */
    SLOT_FROM,
    SLOT_TO,
    SLOT_DISK,
    SLOT_STEP,
    SLOT_SPARE,  /* a peg that takes no part */
    SLOT_NUMBER, /* any number */
    SLOT_TEXT,   /* at either end: whatever else is on the line */
    SLOT_STATE,  /* at the end: the disks on each peg, up to the end of the line */
};

struct template_piece {
    enum slot slot;
    unsigned short start, length; /* of plain text, within `plain` */
};

/* One wording of a move, such as "Move disk {disk} from {from} to {to}". */
struct template
{
    char source[TEMPLATE_SIZE];
    char plain[TEMPLATE_SIZE]; /* with each \n turned into a line feed */
    int count;
    struct template_piece pieces[TEMPLATE_PIECES];
};

/* A brace that does not enclose a word is plain text. Fails with ERROR_USAGE. */
bool template_parse(struct template *template, const char *text, size_t length,
                    struct error *error);

bool template_has(const struct template *template, enum slot slot);

/* With its braces: "{from}". */
const char *template_slot_name(enum slot slot);
