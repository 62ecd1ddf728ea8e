#pragma once

#include <stddef.h>

#include "puzzle/puzzle.h"

#define SEARCH_MAX_POSITIONS (UINT32_C(1) << 24)

/* The distance to the goal from every position of a puzzle. Never changes once built. */
struct search;

/* True for four or more pegs and at most SEARCH_MAX_POSITIONS positions. */
bool search_applies(const struct puzzle *puzzle);

/* Takes up to a few seconds. NULL unless search_applies(). */
struct search *search_new(const struct puzzle *puzzle);
void search_free(struct search *search);

/* True if one search serves both puzzles: they differ at most in their start. */
bool search_is_shared(const struct puzzle *a, const struct puzzle *b);

/* The memory that a search of this puzzle keeps. */
size_t search_bytes(const struct puzzle *puzzle);

unsigned search_distance(const struct search *search, const struct board *board);
