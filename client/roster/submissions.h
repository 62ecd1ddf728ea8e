#pragma once

#include "roster/contents.h"
#include "roster/roster.h"
#include "roster/scheme.h"

struct submission {
    char *path;
    struct roster_student student; /* it owns the strings; no name if it is nobody's */
    struct contents contents;
    struct error *fault; /* why it cannot be read, or NULL */
};

/* Submissions in the order in which they were found. All zeros is empty. */
struct submissions {
    struct submission *all;
    size_t count;
    size_t capacity;
    json_t *by_owner; /* indexes */
};

void submissions_deinit(struct submissions *submissions);

/* What these two return is valid until either is next called. */
struct submission *submissions_add(struct submissions *submissions, const char *path);

/*
 * A student's submission in `folder`, which is added if it is new. It is called `path` or, if that
 * is NULL, after the folder and the student.
 */
struct submission *submissions_of(struct submissions *submissions, const char *folder,
                                  const struct scheme_match *owner, const char *path);

void submissions_fail(struct submission *submission, const struct error *error);

/* Adds the site's number to a name that two students share. */
void submissions_tell_namesakes_apart(struct submissions *submissions);
