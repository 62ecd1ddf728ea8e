#pragma once

#include <stdbool.h>
#include <stddef.h>

/* How the course sites name the files in a download. */

enum site {
    SITE_NONE,
    SITE_MOODLE,
    SITE_BLACKBOARD,
    SITE_BRIGHTSPACE,
    SITE_CANVAS,
    SITE_ROLL_NUMBERS, /* not a site: a name, a year and a roll number, which look like Canvas's */
    SITE_COUNT,
};

enum site_content {
    SITE_CONTENT_FILE,    /* as the student uploaded it */
    SITE_CONTENT_PAGE,    /* what they pasted, as HTML */
    SITE_CONTENT_RECEIPT, /* Blackboard's record of an attempt, which may hold what they pasted */
};

enum { SITE_TIME_SIZE = 20 };

/* Whose a file is. The pointers are into its path. */
struct site_names_match {
    const char *part; /* where the site's naming starts; NULL if no site named it */
    const char *name;
    size_t name_length;
    const char *id; /* the site's number, if id_length is not 0 */
    size_t id_length;
    bool late;
    const char *attempt; /* its date as the site wrote it, if attempt_length is not 0 */
    size_t attempt_length;
    char time[SITE_TIME_SIZE]; /* that as "2027-01-15 23:59:00"; empty if it cannot be read */
    const char *file;          /* the rest, which the student chose */
    enum site_content content;
};

/* How one download is named. */
struct site_scheme {
    enum site site;
    bool several;        /* it shows two students who share neither name nor number */
    const char *title;   /* what Blackboard puts before each login; it points into a path */
    size_t title_length; /* with its '_' */
};

/* The scheme that most of the paths follow. They must outlive it. */
struct site_scheme site_names_detect(const char *const *paths, size_t count);

/* Looks at each part of the path in turn, since a download may have been put in a folder. */
bool site_names_match(const struct site_scheme *scheme, const char *path,
                      struct site_names_match *match);

/* Both a title and a login may hold '_'. A receipt, at `path`, settles where the login starts. */
void site_names_learn_title(struct site_scheme *scheme, const char *path, const char *receipt);

/* A new string without the "-1" that Canvas adds to a name it has seen before; or NULL. */
char *site_names_without_repeat_mark(const char *file);
