#pragma once

#include <stdbool.h>
#include <stddef.h>

/* How the course sites name the files in a download. */

enum site { SITE_NONE, SITE_MOODLE, SITE_CANVAS };

/* Whose a file is. The pointers are into its path. */
struct site_names_match {
    const char *name;
    size_t name_length;
    const char *id; /* the site's number, if id_length is not 0 */
    size_t id_length;
    bool late;
    const char *file; /* the rest, which the student chose */
};

/* Looks at each part of the path in turn, since a download may have been put in a folder. */
bool site_names_match(enum site site, const char *path, struct site_names_match *match);

/* The evidence that some paths are a download. All zeros is none. */
struct site_names_counts {
    size_t paths;
    struct site_names_tally {
        size_t matches;
        struct site_names_match first;
        bool varied; /* there are two students who share neither name nor number */
        bool short_number;
    } of[SITE_CANVAS + 1];
};

/* The path must outlive the counts. */
void site_names_count(struct site_names_counts *counts, const char *path);
enum site site_names_detect(const struct site_names_counts *counts);

/* A new string without the "-1" that Canvas adds to a name it has seen before; NULL if it has none.
 */
char *site_names_without_repeat_mark(const char *file);
