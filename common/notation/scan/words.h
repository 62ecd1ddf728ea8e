#pragma once

#include "notation/scan/glyph.h"
#include "notation/scan/lexicon.h"

/* Looks for the words of a lexicon's list in text. Only whole words are found. */

/* The end of the longest listed word that starts `text`, or NULL. */
const struct glyph *words_start(const char *list, struct span text);

/* The last listed word in the text. Both ends are NULL if there is none. */
struct span words_last(const char *list, struct span text);

bool words_in(const char *list, struct span text);

/* Where the listed word that ends the text starts, or NULL. Symbols after it do not count. */
const struct glyph *words_end(const char *list, struct span text);

/* Skips an ending, such as the "nd" of "2nd", that is glued to what came before `text`. */
const struct glyph *words_skip_ending(struct span text);

/* As glyph_number(), but it also reads a number that is spelled out. */
const struct glyph *words_number(struct span text, uint32_t *number);

/* Does the text end with "disk", "disk no.", "disk of size" or the like? */
bool words_announce_disk(struct span text);

/* The same for the few words of a text that stand before `at`. */
bool words_announce_disk_at(struct span text, const struct glyph *at);

/* Does it start with such a word, as after the number in "3rd disk" or "3号盘"? */
bool words_lead_to_disk(struct span text);

/* Does it start with "to", "from" or the like, of two letters or more? */
bool words_start_with_link(struct span text);

enum direction { DIRECTION_UNKNOWN, DIRECTION_FORWARD, DIRECTION_BACKWARD };

/* Where the text's arrows point. "<2>" has both heads, and is no arrow. */
enum direction words_arrow(struct span text);

/* Does the text between two pegs hold an arrow, or a word such as "to"? */
bool words_give_direction(struct span between);

/* Given the text around two pegs, is the second of them the source? */
bool words_reverse(struct span before, struct span between, struct span after);
