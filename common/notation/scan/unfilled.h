/* What a faulty program prints where a disk or a peg should be. */
#pragma once

#include "notation/scan/glyph.h"

enum unfilled {
    UNFILLED_NONE,
    UNFILLED_LETTER, /* "disk n". But several letters may be the names of the disks */
    UNFILLED_VALUE,  /* "disk None", "disk %d", "disk {n}" */
};

/* Looks in the plain text of a wording, between two slots. `opens` says that no slot is before. */
enum unfilled unfilled_find_disk(struct span text, bool opens);

/*
 * Does that text end with a minus sign, if a number is glued to it? "Disk-2" has only a hyphen.
 * `apart` says that the text touches no slot before it.
 */
bool unfilled_ends_with_minus(struct span text, bool apart);
