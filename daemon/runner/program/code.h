#pragma once

#include <stdint.h>

#include "base/buffer.h"

/* Looks at source text without parsing it. Copies keep every offset, and the caller frees them. */

/* Turns a text file into UTF-8 with plain line feeds. False, with no change, if it is not text. */
bool code_normalize(struct buffer *data);

/* A copy with comments and the insides of strings blanked. `comments` is a recipe's, or NULL. */
char *code_mask(const char *text, const char *comments);

/* The same, but with the strings left as they are. */
char *code_without_comments(const char *text, const char *comments);

/* A copy of masked code with all that is inside braces blanked. */
char *code_top_level(const char *code);

bool code_is_word_part(char letter);

/* The next place in `text`, from `at` on, that has it as a whole word; or NULL. */
const char *code_find_word(const char *text, const char *at, const char *word);

bool code_has_word(const char *text, const char *word);

/* Whether a name such as `fromPeg` or `from_peg` has one of the words, which spaces separate. */
bool code_name_has(const char *name, const char *words);

/* Where a line starts, counting from 1; or the end of the text. */
const char *code_find_line(const char *text, uint64_t line);
