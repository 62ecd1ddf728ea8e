#include "base/string_list.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"

void string_list_deinit(struct string_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free((void *)list->items);
    *list = (struct string_list){0};
}

void string_list_add(struct string_list *list, const char *text)
{
    string_list_take(list, memory_strdup(text));
}

void string_list_take(struct string_list *list, char *text)
{
    list->items = (char **)memory_resize((void *)list->items, list->count + 2, sizeof *list->items);
    list->items[list->count++] = text;
    list->items[list->count] = NULL;
}

static bool has(const struct string_list *list, const char *text,
                int (*compare)(const char *, const char *))
{
    for (size_t i = 0; i < list->count; i++)
        if (compare(list->items[i], text) == 0)
            return true;
    return false;
}

bool string_list_has(const struct string_list *list, const char *text)
{
    return has(list, text, strcmp);
}

bool string_list_has_any_case(const struct string_list *list, const char *text)
{
    return has(list, text, strcasecmp);
}
