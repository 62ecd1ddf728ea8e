#pragma once

#include "submissions/collect.h"
#include "submissions/site_names.h"
#include "submissions/submissions.h"

struct submission {
    char *path;
    struct submissions_student student; /* it owns the strings; no name if it is nobody's */
    struct collect collected;
    bool plain;          /* its student was named by a folder or a file, not by a site */
    char *unread_time;   /* the site's date, if it could not be read */
    size_t index;        /* in the order of finding */
    size_t place;        /* the index of its student's first submission */
    struct error *fault; /* why it cannot be read, or NULL */
};

/* Submissions in the order in which they were found. All zeros is empty. */
struct submission_list {
    struct submission *all;
    size_t count;
    size_t capacity;
    json_t *by_owner; /* indexes */
};

void submission_list_deinit(struct submission_list *found);

/* What these two return is valid until either is next called. */
struct submission *submission_list_add(struct submission_list *found, const char *path);

/*
 * A student's submission, or attempt, in `folder`, which is added if it is new. It is called `path`
 * or, if that is NULL, after the folder and the student.
 */
struct submission *submission_list_of(struct submission_list *found, const char *folder,
                                      const struct site_names_match *owner, const char *path);

void submission_list_fail(struct submission *submission, const struct error *error);

/*
 * Ends the finding. Adds the site's number to a name that two students share, fails namesakes who
 * have none, and puts each student's attempts in order of time.
 */
void submission_list_finish(struct submission_list *found);
