#pragma once

#include "fixes/draft.h"

/* Words in the string that a statement prints, which should have been the values of variables. */

/* Steps through the words in its strings. Start with a zeroed `word`. */
bool literal_next_word(const struct student_code *code, struct range statement, struct range *word);

/*
 * Makes the statement print each of `names` in place of each of `words`, in the way that suits it.
 * `conversion` is what printf() would need for them.
 */
void literal_replace(struct draft *draft, struct range statement, const struct range *words,
                     const struct range *names, int count, const char *conversion);
