#pragma once

#include "assignment/lab_grade.h"
#include "store/assignment_rows.h"
#include "store/session_rows.h"

/*
 * What is stored of labs. A student has one start for each puzzle that they have begun. It outlasts
 * their sessions, and holds their finishes.
 */

/* Where a start stands in its lab, as that is posted now. */
struct lab_place {
    char assignment[LIMIT_NAME_BYTES + 1];
    char puzzle[LIMIT_NAME_BYTES + 1];
    int64_t place; /* from 1; 0 if the lab no longer has this puzzle */
    int64_t total;
    int64_t finished; /* by this student */
    int64_t best;     /* the moves of their shortest finish of it, or 0 */
    bool hints_allowed;
};

/* A finish, and whose it is. */
struct finish_row {
    struct finish finish;
    int64_t start;
    char assignment[LIMIT_NAME_BYTES + 1];
    char user[LIMIT_STUDENT_NAME_BYTES + 1];
};

enum { FINISH_ROWS_PER_PAGE = 50 };

/* Notes which puzzles an assignment has now. */
void lab_rows_put_puzzles(struct store *store, const struct assignment_row *row);

bool lab_rows_any_started(struct store *store, int64_t assignment);
bool lab_rows_any_finished(struct store *store, int64_t assignment, int64_t fingerprint);

/* Sets the start's id. */
void lab_rows_insert_start(struct store *store, int64_t student, struct lab_start *start,
                           const struct puzzle *puzzle);

/* Stores a session's hints and undos in its start. */
void lab_rows_update_start(struct store *store, const struct session_row *session);

struct lab_place lab_rows_place(struct store *store, int64_t start);

/*
 * Adds a finish, with the session's first moves. Its puzzle and seconds follow from the start. Past
 * LIMIT_LAB_FINISHES it takes the place of the one before, unless that was the first of its
 * verdict.
 */
void lab_rows_insert_finish(struct store *store, const struct session_row *session,
                            const struct finish *finish, const char *packed);

/* A student's whole record; or only the finishes of one start. */
struct lab_record lab_rows_record(struct store *store, int64_t student);
struct lab_record lab_rows_record_of_start(struct store *store, int64_t start);

bool lab_rows_find_finish(struct store *store, int64_t id, struct finish_row *row);

/* Fills a page, oldest first, and returns how many there are. `user` may be NULL. */
size_t lab_rows_list_finishes(struct store *store, int64_t assignment, const char *user,
                              int64_t after_id, struct finish_row page[FINISH_ROWS_PER_PAGE]);

/* For a reply: a new {disks, puzzle, packed}, or NULL. */
json_t *lab_rows_moves(struct store *store, int64_t finish);

/* What a user's finishes take up. */
uint64_t lab_rows_bytes(struct store *store, uint32_t owner);
