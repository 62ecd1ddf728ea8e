#include "store/share_rows.h"

#include "store/sql.h"

enum access share_rows_find(struct store *store, int64_t session, uint32_t user)
{
    return (enum access)sql_integer(store,
                                    "SELECT access FROM shares WHERE session = ? AND user = ?",
                                    VALUES(INTEGER(session), INTEGER(user)));
}

void share_rows_set(struct store *store, int64_t session, uint32_t user, enum access access)
{
    if (access == ACCESS_NONE)
        sql_write(store, "DELETE FROM shares WHERE session = ? AND user = ?",
                  VALUES(INTEGER(session), INTEGER(user)));
    else
        sql_write(store, "INSERT OR REPLACE INTO shares VALUES (?, ?, ?)",
                  VALUES(INTEGER(session), INTEGER(user), INTEGER(access)));
}

json_t *share_rows_list(struct store *store, int64_t session)
{
    return sql_rows(store, "SELECT user, access FROM shares WHERE session = ? ORDER BY user",
                    VALUES(INTEGER(session)));
}
