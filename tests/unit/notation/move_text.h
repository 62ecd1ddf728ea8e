#pragma once

#include "base/buffer.h"
#include "puzzle/rules.h"

/* In a wording, D is the disk, F and T are the pegs as letters, and S and G as digits from 0. */
void move_text_move(struct buffer *out, const char *wording, struct move move);

/* The shortest way to carry a tower on three pegs. */
void move_text_tower(struct buffer *out, const char *wording, int disks, int from, int to);
