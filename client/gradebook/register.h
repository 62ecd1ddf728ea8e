#pragma once

#include <stdint.h>

#include "gradebook/sheet.h"

/* A sheet read as a list of students: where its headings are, and which columns say who is who. */

#define REGISTER_NONE SIZE_MAX

enum role {
    ROLE_NAME,
    ROLE_FIRST_NAME,
    ROLE_LAST_NAME,
    ROLE_LOGIN,
    ROLE_EMAIL,
    ROLE_NUMBER, /* the school's own number for a student */
    ROLE_ID,     /* perhaps the site's */
    ROLE_GROUP,
    ROLE_GRADE,
    ROLE_MAXIMUM,
    ROLE_OTHER,
};

enum register_kind { REGISTER_PLAIN, REGISTER_CANVAS, REGISTER_WORKSHEET };

struct class_register {
    struct sheet sheet;
    enum register_kind kind;
    size_t heading_row;
    size_t points_row; /* Canvas's "Points Possible", or REGISTER_NONE */
    size_t width;
    enum role *roles;           /* for each heading */
    size_t columns[ROLE_OTHER]; /* the first with each role, or REGISTER_NONE */
};

/* The bytes must outlive it. Deinit whether or not it succeeds. */
bool register_init(struct class_register *book, const char *bytes, size_t length,
                   const char *encoding, struct error *error);
void register_deinit(struct class_register *book);

bool register_role_identifies(enum role role);

const char *register_heading(const struct class_register *book, size_t column);

/* "" if there is no such column. */
const char *register_text(const struct class_register *book, size_t row, enum role role);

bool register_is_student(const struct class_register *book, size_t row);

/* New strings: the student's full name, which may be ""; and whatever best says who they are. */
char *register_name(const struct class_register *book, size_t row);
char *register_label(const struct class_register *book, size_t row);

/* The digits that end the row's id, as in "Participant 12"; or "". */
const char *register_site_id(const struct class_register *book, size_t row);
