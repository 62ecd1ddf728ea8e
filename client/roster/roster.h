#pragma once

#include "bundle.h"

/* The submissions that some paths hold. Their files are read one submission at a time. */
struct roster;

enum roster_kind {
    ROSTER_ANY, /* a course site's download is split by student; any other path is one submission */

    /*
     * Every submission has a student. A plain folder or archive holds a folder or file for each,
     * named after them; but of several plain paths, each is one student's.
     */
    ROSTER_CLASS,

    ROSTER_ONE, /* all the paths are one submission */
};

struct roster_student {
    const char *name;    /* clean UTF-8 of at most 200 bytes, with " (SITE_ID)" if two share it */
    const char *site_id; /* the site's number in decimal, or NULL */
    bool late;
};

/* The paths must outlive it. What cannot be read, or is nobody's, is a submission that fails. */
struct roster *roster_new(char *const *paths, size_t count, enum roster_kind kind,
                          struct error *error);
void roster_free(struct roster *roster);

size_t roster_count(const struct roster *roster);

/* What to call a submission in results: valid UTF-8, and safe to print. */
const char *roster_path(const struct roster *roster, size_t index);

/* NULL if it is nobody's. */
const struct roster_student *roster_student(const struct roster *roster, size_t index);

/* A failure here is that submission's alone. Deinit the bundle either way. */
bool roster_read(struct roster *roster, size_t index, struct bundle *bundle, struct error *error);
