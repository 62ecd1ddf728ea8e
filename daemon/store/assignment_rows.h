#pragma once

#include "assignment/assignment.h"
#include "store/store.h"

struct assignment_row {
    int64_t id;       /* 0 for one that is not posted */
    int64_t revision; /* rises whenever a change could alter a result */
    int64_t with_files;
    bool withdrawn;
    struct assignment assignment;
};

void assignment_row_deinit(struct assignment_row *row);

/* By its name in any letter case. If there is none, the row is empty. */
bool assignment_rows_find(struct store *store, const char *name, struct assignment_row *row);

/* The same for the oldest after that id that is not withdrawn. */
bool assignment_rows_find_next(struct store *store, int64_t after_id, struct assignment_row *row);

/* Adds the assignment, or replaces the one of that name. Returns its id. */
int64_t assignment_rows_put(struct store *store, const struct assignment_row *row);

void assignment_rows_set_withdrawn(struct store *store, int64_t id, bool withdrawn);

/* The secret behind one student's start in one group. It is drawn on first use, and then kept. */
int64_t assignment_rows_seed(struct store *store, int64_t id, const char *user, const char *group);
