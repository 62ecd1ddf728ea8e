#include "store/action_rows.h"

#include "host/clock.h"
#include "store/sql.h"
#include "wire/protocol.h"

void action_rows_insert(struct store *store, struct action_subject subject, struct action action)
{
    sql_write(store,
              "INSERT INTO actions"
              " (assignment, student, submission, action, detail, why, author, created)"
              " VALUES (?, nullif(?, 0), nullif(?, 0), ?, ?, ?, ?, ?)",
              VALUES(INTEGER(subject.assignment), INTEGER(subject.student),
                     INTEGER(subject.submission), TEXT(action.name), TEXT(action.detail),
                     TEXT(action.why), TEXT(action.by), INTEGER(clock_now())));
}

json_t *action_rows_list(struct store *store, struct action_subject subject)
{
    return sql_rows(store,
                    "SELECT action, detail, why, author AS \"by\", created FROM"
                    " (SELECT * FROM actions WHERE assignment = ? AND student IS nullif(?, 0)"
                    "  AND submission IS nullif(?, 0) ORDER BY id DESC LIMIT ?) ORDER BY id",
                    VALUES(INTEGER(subject.assignment), INTEGER(subject.student),
                           INTEGER(subject.submission), INTEGER(LIMIT_PAGE_ROWS)));
}
