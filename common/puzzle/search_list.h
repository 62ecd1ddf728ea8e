#pragma once

#include "puzzle/search.h"

enum { SEARCH_LIST_ENTRIES = 512, SEARCH_LIST_BYTES = 256 << 20 };

/* The searches that were used last, for one who judges many texts. All zeros is empty. */
struct search_list {
    struct search_list_entry {
        struct puzzle puzzle;
        struct search *search;
    } * entries; /* the one used last comes first */
    size_t count;
    size_t bytes;
};

void search_list_deinit(struct search_list *list);

/* As search_new(), but the search is borrowed until the next call. */
const struct search *search_list_get(struct search_list *list, const struct puzzle *puzzle);
