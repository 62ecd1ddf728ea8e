#pragma once

#include "assignment/grade.h"
#include "store/store.h"

/*
 * Those who have a submission, an extension, a comment or an override in an assignment, or have
 * begun one of its puzzles. They are known by name, and need no account.
 */

struct student_row {
    struct student student;
    json_t *stored; /* owns the student's texts */
};

struct student_rows {
    size_t count;
    struct student *items;
    json_t *stored;
};

void student_row_deinit(struct student_row *row);
void student_rows_deinit(struct student_rows *rows);

/* If nothing is stored about them, the student has only that name, and the id 0. */
struct student_row student_rows_find(struct store *store, int64_t assignment, const char *user);

/* The id is 0 if there is none. */
struct student_row student_rows_find_by_site(struct store *store, int64_t assignment,
                                             const char *site_id);

/* A page, in the order in which they came, without those who have only withdrawn work. */
struct student_rows student_rows_list(struct store *store, int64_t assignment, int64_t after_id);

/* The same from every assignment, as a new [{id, user}]. */
json_t *student_rows_names(struct store *store, int64_t after_id);

/* Returns the id of that student, who is added if need be. `site_id` may be NULL. */
int64_t student_rows_put(struct store *store, int64_t assignment, const char *user,
                         const char *site_id);

/* 0 takes the extension away. */
void student_rows_extend(struct store *store, int64_t id, int64_t deadline);

/* NULL takes the comment away. */
void student_rows_comment(struct store *store, int64_t id, const char *comment);

/* What a course site says, such as "2 days late"; or NULL. */
void student_rows_note_lateness(struct store *store, int64_t id, const char *lateness);

/* Every override stays on record, and the last one holds. A negative score lifts it. */
void student_rows_override(struct store *store, int64_t id, double score, const char *why,
                           const char *by);

/* The last few as [{score, why, by, created}], oldest first. */
json_t *student_rows_overrides(struct store *store, int64_t id);
