#pragma once

#include "base/string_list.h"
#include "submissions/file_set.h"

/* The submissions that some paths hold. Their files are read one submission at a time. */
struct submissions;

enum submissions_kind {
    /* A site's download, or what looks like a class, is split. Any other path is one submission. */
    SUBMISSIONS_ANY,

    /*
     * Every submission has a student. A plain folder or archive holds a folder or file for each,
     * named after them; but of several plain paths, each is one student's.
     */
    SUBMISSIONS_CLASS,

    SUBMISSIONS_ONE, /* all the paths are one submission */
};

struct submissions_student {
    const char *name;    /* clean UTF-8 of at most 200 bytes, with " (SITE_ID)" if two share it */
    const char *site_id; /* the site's number, or NULL */
    const char *time;    /* when the site took this attempt, in an unstated zone; or NULL */
    bool late;
};

/*
 * The paths must outlive it. What cannot be read, or is nobody's, is a submission that fails. A
 * student's attempts come oldest first.
 */
struct submissions *submissions_new(char *const *paths, size_t count, enum submissions_kind kind,
                                    struct error *error);
void submissions_free(struct submissions *submissions);

size_t submissions_count(const struct submissions *submissions);

/* Sentences on what was passed over or assumed in the paths as a whole. */
const struct string_list *submissions_notes(const struct submissions *submissions);

/* What to call a submission in results: valid UTF-8, and safe to print. */
const char *submissions_path(const struct submissions *submissions, size_t index);

/* NULL if it is nobody's. */
const struct submissions_student *submissions_student(const struct submissions *submissions,
                                                      size_t index);

/* A failure here is that submission's alone. Deinit the set either way. */
bool submissions_read(struct submissions *submissions, size_t index, struct file_set *set,
                      struct error *error);
