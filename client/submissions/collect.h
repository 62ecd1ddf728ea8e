#pragma once

#include "submissions/file_list.h"
#include "submissions/file_set.h"
#include "submissions/site_names.h"

/* Turns the items of one submission into a file_set, with the archives among them unpacked. */

struct collect_file {
    struct file_list *list;
    struct file_list_item *item;
    const char *name; /* in the submission */
    enum site_content content;
};

struct collect {
    struct collect_file *files;
    size_t count;
    size_t capacity;
    bool wrapped;      /* a folder that holds everything is left out of the names */
    bool repeat_marks; /* Canvas may have added to the names */
};

void collect_add(struct collect *collected, struct collect_file file);
void collect_add_list(struct collect *collected, struct file_list *list);
void collect_deinit(struct collect *collected);

/* Appends an object's first `most` keys, for a message: "a, b and 3 more". */
enum { COLLECT_NAMES_SHOWN = 5 };
void collect_list_keys(json_t *names, size_t most, struct buffer *out);

struct site_scheme collect_find_scheme(const struct file_list *list);

/* Fails if a course site has named the files as those of several students. */
bool collect_check_is_no_download(struct site_scheme scheme, struct error *error);

bool collect_is_archive(const struct collect_file *file);

bool collect_read(const struct collect *collected, struct file_set *set, struct error *error);
