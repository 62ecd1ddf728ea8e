#pragma once

#include "submissions/file_list.h"
#include "submissions/file_set.h"

/* Turns the items of one submission into a file_set, with the archives among them unpacked. */

struct collect_file {
    struct file_list *list;
    struct file_list_item *item;
    const char *name; /* in the submission */
};

struct collect {
    struct collect_file *files;
    size_t count;
    size_t capacity;
    bool wrapped;      /* a folder that holds everything is left out of the names */
    bool repeat_marks; /* Canvas may have added to the names */
};

void collect_add(struct collect *collected, struct collect_file file);
void collect_deinit(struct collect *collected);

bool collect_read(const struct collect *collected, struct file_set *set, struct error *error);
