#pragma once

#include "cli/invocation.h"
#include "exercise/plan.h"
#include "puzzle/options.h"

/* Options that several commands share, and what they mean. */

extern const struct option_spec options_sandbox[];
extern const struct option_spec options_session[];
extern const struct option_spec options_html[];

/* The puzzle's options as they were given, for a caller who adds others. */
bool options_read_spec(struct invocation *invocation, struct puzzle_spec *spec);

/* `sized`, unless NULL, is set to whether the user settled the number of disks. */
bool options_read_puzzle(struct invocation *invocation, struct puzzle *puzzle, bool *sized);

/* True if any option of a list was given. */
bool options_any_given(const struct invocation *invocation, const struct option_spec *list);

bool options_read_labels(struct invocation *invocation, int pegs, struct labels *labels);

struct reader_options options_read_reader(const struct invocation *invocation);

/* Whichever of a plan's settings were given, as a new object. */
json_t *options_read_settings(const struct invocation *invocation);

/* New params that hold the session the user means; none leaves the choice to the daemon. */
json_t *options_session_params(const struct invocation *invocation);

/* New params from the arguments ASSIGNMENT and, if it is there, USER. */
json_t *options_course_params(const struct invocation *invocation);

/* The arguments from `first` on, with spaces between them, in `text`. NULL if there are none. */
const char *options_join_arguments(const struct invocation *invocation, size_t first,
                                   struct buffer *text);

/* Sets a field to those, if there are any. So a time or a comment need not be quoted. */
void options_set_words(json_t *params, const char *key, const struct invocation *invocation,
                       size_t first);

/* Sets a field to what the user typed, unless that is NULL. The daemon checks the text. */
void options_set_text(json_t *params, const char *key, const char *text);
