#pragma once

#include <stdbool.h>
#include <stddef.h>

/* How the course sites name the files in a download. */

enum scheme { SCHEME_NONE, SCHEME_MOODLE, SCHEME_CANVAS };

/* Whose a file is. The pointers are into its path. */
struct scheme_match {
    const char *name;
    size_t name_length;
    const char *id; /* the site's number, if id_length is not 0 */
    size_t id_length;
    bool late;
    const char *file; /* the rest, which the student chose */
};

/* Looks at each part of the path in turn, since a download may have been put in a folder. */
bool scheme_match(enum scheme scheme, const char *path, struct scheme_match *match);

/* The evidence that some paths are a download. All zeros is none. */
struct scheme_survey {
    size_t paths;
    struct scheme_tally {
        size_t matches;
        struct scheme_match first;
        bool varied; /* there are two students who share neither name nor number */
        bool short_number;
    } of[SCHEME_CANVAS + 1];
};

/* The path must outlive the survey. */
void scheme_survey_add(struct scheme_survey *survey, const char *path);
enum scheme scheme_survey_result(const struct scheme_survey *survey);

/* A new string without the "-1" that Canvas adds to a name it has seen before; NULL if it has none.
 */
char *scheme_without_repeat_mark(const char *file);
