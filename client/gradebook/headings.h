#pragma once

#include <stdint.h>

#include "gradebook/csv.h"

/*
 * A CSV file read as a list of students: where its headings are, and which columns say who is who.
 */

#define HEADINGS_NONE SIZE_MAX

enum role {
    ROLE_NAME,
    ROLE_FIRST_NAME,
    ROLE_LAST_NAME,
    ROLE_LOGIN,
    ROLE_EMAIL,
    ROLE_NUMBER, /* the school's own number for a student */
    ROLE_ID,     /* perhaps the site's */
    ROLE_STATUS,
    ROLE_GROUP,
    ROLE_GRADE,
    ROLE_MAXIMUM,
    ROLE_SUBMITTED, /* the time */
    ROLE_COMMENTS,
    ROLE_OTHER,
};

enum headings_kind {
    HEADINGS_PLAIN,
    HEADINGS_CANVAS,
    HEADINGS_MOODLE_EXPORT,
    HEADINGS_MOODLE_WORKSHEET
};

struct headings {
    struct csv csv;
    enum headings_kind kind;
    size_t heading_row;
    size_t points_row; /* Canvas's "Points Possible", or HEADINGS_NONE */
    size_t width;
    enum role *roles;           /* for each heading */
    size_t columns[ROLE_OTHER]; /* the first with each role, or HEADINGS_NONE */
};

/* The bytes must outlive it. Deinit whether or not it succeeds. */
bool headings_init(struct headings *book, const char *bytes, size_t length, const char *encoding,
                   struct error *error);
void headings_deinit(struct headings *book);

bool headings_role_identifies(enum role role);

/* Whether any column says who the students are. */
bool headings_identify_students(const struct headings *book);

const char *headings_heading(const struct headings *book, size_t column);

/* "" if there is no such column. */
const char *headings_text(const struct headings *book, size_t row, enum role role);

bool headings_is_student(const struct headings *book, size_t row);

/* New strings: the student's full name, which may be ""; and whatever best says who they are. */
char *headings_name(const struct headings *book, size_t row);
char *headings_label(const struct headings *book, size_t row);

/* A new string: the number in the row's id, as in "Participant 12" or "12.0"; or "". */
char *headings_site_id(const struct headings *book, size_t row);
