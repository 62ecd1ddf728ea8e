#include "puzzle/search_list.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

static void drop_oldest(struct search_list *list)
{
    struct search_list_entry *oldest = &list->entries[--list->count];
    list->bytes -= search_bytes(&oldest->puzzle);
    search_free(oldest->search);
}

void search_list_deinit(struct search_list *list)
{
    while (list->count > 0)
        drop_oldest(list);
    free(list->entries);
}

/* Returns its place, which is the last. */
static size_t add(struct search_list *list, const struct puzzle *puzzle)
{
    list->bytes += search_bytes(puzzle);
    while (list->count == SEARCH_LIST_ENTRIES || list->bytes > SEARCH_LIST_BYTES)
        drop_oldest(list);
    list->entries = memory_resize(list->entries, list->count + 1, sizeof *list->entries);
    list->entries[list->count] = (struct search_list_entry){*puzzle, search_new(puzzle)};
    return list->count++;
}

const struct search *search_list_get(struct search_list *list, const struct puzzle *puzzle)
{
    if (!search_applies(puzzle))
        return NULL;
    size_t place = 0;
    while (place < list->count && !search_is_shared(&list->entries[place].puzzle, puzzle))
        place++;
    if (place == list->count)
        place = add(list, puzzle);
    struct search_list_entry found = list->entries[place];
    memmove(list->entries + 1, list->entries, place * sizeof found);
    list->entries[0] = found;
    return found.search;
}
