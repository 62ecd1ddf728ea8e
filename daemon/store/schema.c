#include <stdlib.h>

#include "assignment/result.h"
#include "base/memory.h"
#include "base/text.h"
#include "store/sql.h"

enum { APPLICATION_ID = 0x48414E4F }; /* "HANO" */

/* Step i takes the file from version i to version i + 1. A released step never changes. */
static const char *const steps[] = {
    /* `tail` is the last moves, a byte each; `moves` holds those before it. */
    "CREATE TABLE sessions ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT, owner INTEGER NOT NULL, name TEXT NOT NULL,"
    "  created INTEGER NOT NULL, updated INTEGER NOT NULL,"
    "  pegs INTEGER NOT NULL, start TEXT NOT NULL, goal TEXT NOT NULL, allow TEXT NOT NULL,"
    "  position TEXT NOT NULL, moves INTEGER NOT NULL DEFAULT 0,"
    "  first_wasted INTEGER NOT NULL DEFAULT 0, rejected INTEGER NOT NULL DEFAULT 0,"
    "  undos INTEGER NOT NULL DEFAULT 0, hints INTEGER NOT NULL DEFAULT 0,"
    "  revision INTEGER NOT NULL DEFAULT 0, tail BLOB NOT NULL DEFAULT x'',"
    "  optimum INTEGER NOT NULL, remaining INTEGER NOT NULL," /* by search; else 0 */
    "  UNIQUE (owner, name));"
    "CREATE INDEX sessions_by_owner ON sessions (owner);"
    "CREATE TABLE moves ("
    "  place INTEGER PRIMARY KEY," /* the session's id << 32 | the number of moves before */
    "  packed BLOB NOT NULL);",

    /* A `holder` is a connection, and what it holds goes when it does. */
    "CREATE TABLE uploads ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT, owner INTEGER NOT NULL, holder INTEGER,"
    "  files INTEGER NOT NULL DEFAULT 0, bytes INTEGER NOT NULL DEFAULT 0,"
    "  charge INTEGER NOT NULL DEFAULT 0);"
    "CREATE INDEX uploads_by_owner ON uploads (owner);"
    "CREATE INDEX uploads_by_holder ON uploads (holder) WHERE holder NOT NULL;"
    "CREATE TABLE pieces ("
    "  id INTEGER PRIMARY KEY, upload INTEGER NOT NULL REFERENCES uploads ON DELETE CASCADE,"
    "  name TEXT NOT NULL, executable INTEGER NOT NULL, data BLOB NOT NULL);"
    "CREATE INDEX pieces_by_upload ON pieces (upload, name);"
    "CREATE TABLE jobs ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT, owner INTEGER NOT NULL, holder INTEGER NOT NULL,"
    "  path TEXT, created INTEGER NOT NULL, state TEXT NOT NULL DEFAULT 'queued', verdict TEXT,"
    "  bytes INTEGER NOT NULL DEFAULT 0, files INTEGER NOT NULL, with_files INTEGER NOT NULL,"
    "  summary TEXT, request TEXT NOT NULL, result TEXT);"
    "CREATE INDEX jobs_by_owner ON jobs (owner);"
    "CREATE INDEX jobs_queued ON jobs (owner) WHERE state = 'queued';",

    "CREATE TABLE shares ("
    "  session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE, user INTEGER NOT NULL,"
    "  access INTEGER NOT NULL, PRIMARY KEY (session, user)) WITHOUT ROWID;"
    "CREATE INDEX shares_by_user ON shares (user, session);",

    "CREATE TABLE assignments ("
    "  id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE COLLATE NOCASE,"
    "  revision INTEGER NOT NULL, with_files INTEGER NOT NULL, definition TEXT NOT NULL);"
    "CREATE TABLE seeds ("
    "  assignment INTEGER NOT NULL REFERENCES assignments, user TEXT NOT NULL,"
    "  test TEXT NOT NULL COLLATE NOCASE, seed INTEGER NOT NULL,"
    "  PRIMARY KEY (assignment, user, test)) WITHOUT ROWID;"
    "CREATE TABLE students ("
    "  id INTEGER PRIMARY KEY, assignment INTEGER NOT NULL REFERENCES assignments,"
    "  user TEXT NOT NULL, site_id TEXT, extension INTEGER,"
    "  UNIQUE (user, assignment), UNIQUE (assignment, site_id));"
    "CREATE INDEX students_by_assignment ON students (assignment);"
    "CREATE TABLE overrides ("
    "  id INTEGER PRIMARY KEY, student INTEGER NOT NULL REFERENCES students, score NUMERIC,"
    "  why TEXT NOT NULL, author TEXT NOT NULL, created INTEGER NOT NULL);"
    "CREATE INDEX overrides_by_student ON overrides (student);"
    "CREATE TABLE submissions ("
    "  id INTEGER PRIMARY KEY, student INTEGER NOT NULL REFERENCES students,"
    "  job INTEGER NOT NULL," /* the one whose result holds */
    "  path TEXT NOT NULL, files INTEGER NOT NULL, received INTEGER NOT NULL, handed_in INTEGER,"
    "  marked_late INTEGER NOT NULL, author TEXT NOT NULL, imported INTEGER NOT NULL);"
    "CREATE INDEX submissions_by_student ON submissions (student);"
    "CREATE TABLE judgements ("
    "  job INTEGER PRIMARY KEY REFERENCES jobs ON DELETE CASCADE,"
    "  submission INTEGER NOT NULL REFERENCES submissions, holder INTEGER,"
    "  revision INTEGER NOT NULL, adjustments TEXT, author TEXT NOT NULL);"
    "CREATE INDEX judgements_by_submission ON judgements (submission);"
    "CREATE INDEX judgements_by_holder ON judgements (holder) WHERE holder NOT NULL;"
    "CREATE VIEW sound_proposals AS"
    "  SELECT job, submission, j.holder FROM judgements j JOIN jobs ON jobs.id = job"
    "  WHERE j.holder NOT NULL AND verdict != 'judge-error';",

    /* `actions` is the record of what staff did. Equal `fingerprint`s mean the same files. */
    "CREATE TABLE actions ("
    "  id INTEGER PRIMARY KEY, assignment INTEGER NOT NULL REFERENCES assignments,"
    "  student INTEGER REFERENCES students, submission INTEGER REFERENCES submissions,"
    "  action TEXT NOT NULL, detail TEXT, why TEXT, author TEXT NOT NULL,"
    "  created INTEGER NOT NULL);"
    "CREATE INDEX actions_by_subject ON actions (assignment, student, submission);"
    "CREATE TABLE digests ("
    "  upload INTEGER NOT NULL REFERENCES uploads ON DELETE CASCADE, name TEXT NOT NULL,"
    "  digest INTEGER NOT NULL, PRIMARY KEY (upload, name)) WITHOUT ROWID;"
    "INSERT INTO digests SELECT upload, name, digest(NULL, group_concat(data, ''))"
    "  FROM pieces INDEXED BY pieces_by_upload GROUP BY upload, name;"
    "ALTER TABLE assignments ADD COLUMN withdrawn INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE students ADD COLUMN comment TEXT;"
    "ALTER TABLE students ADD COLUMN site_lateness TEXT;"
    "ALTER TABLE submissions ADD COLUMN withdrawn INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE submissions ADD COLUMN site_time TEXT;"
    "ALTER TABLE submissions ADD COLUMN fingerprint TEXT;"
    "UPDATE submissions SET fingerprint = ("
    "  SELECT a.id || ':' || sum(digest >> 9) FROM digests, students s"
    "  JOIN assignments a ON a.id = assignment WHERE s.id = student AND upload = files"
    "  AND digest != digest(NULL, '')"
    "  AND digest NOT IN (SELECT digest FROM digests WHERE upload = a.with_files));"
    "CREATE INDEX submissions_by_fingerprint ON submissions (fingerprint, student)"
    "  WHERE withdrawn = 0;"
    "UPDATE jobs SET summary = coalesce(summarize(result), summary)"
    "  WHERE id IN (SELECT job FROM judgements) AND result NOT NULL;"

    /* A session's `moves` from the place `first` on were undone, and are yet to be deleted. */
    "CREATE TABLE dropped_moves (session INTEGER PRIMARY KEY, first INTEGER NOT NULL);"
    "CREATE INDEX pieces_in_order ON pieces (upload);"
    "CREATE INDEX jobs_queued_by_holder ON jobs (holder) WHERE state = 'queued';"

    /* The bytes that each user has stored, so that checking a quota adds nothing up. */
    "CREATE TABLE usage (owner INTEGER, kind TEXT, bytes INTEGER NOT NULL,"
    "  PRIMARY KEY (owner, kind)) WITHOUT ROWID;"
    "INSERT INTO usage SELECT owner, 'practice', sum(bytes) FROM jobs WHERE holder > 0 GROUP BY 1;"
    "INSERT INTO usage SELECT owner, iif(holder ISNULL, 'kept', 'held'), sum(charge)"
    "  FROM uploads GROUP BY 1, 2;"
    "CREATE TRIGGER job_changed AFTER UPDATE OF bytes, holder ON jobs BEGIN"
    "  INSERT INTO usage VALUES (new.owner, 'practice',"
    "   new.bytes * (new.holder > 0) - old.bytes * (old.holder > 0))"
    "  ON CONFLICT DO UPDATE SET bytes = bytes + excluded.bytes; END;"
    "CREATE TRIGGER job_deleted AFTER DELETE ON jobs WHEN old.holder > 0 BEGIN"
    "  UPDATE usage SET bytes = bytes - old.bytes WHERE owner = old.owner AND kind = 'practice';"
    "  END;"
    "CREATE TRIGGER upload_changed AFTER UPDATE OF charge, holder ON uploads BEGIN"
    "  INSERT INTO usage VALUES (old.owner, iif(old.holder ISNULL, 'kept', 'held'), -old.charge),"
    "   (new.owner, iif(new.holder ISNULL, 'kept', 'held'), new.charge)"
    "  ON CONFLICT DO UPDATE SET bytes = bytes + excluded.bytes; END;"
    "CREATE TRIGGER upload_deleted AFTER DELETE ON uploads BEGIN"
    "  UPDATE usage SET bytes = bytes - old.charge"
    "  WHERE owner = old.owner AND kind = iif(old.holder ISNULL, 'kept', 'held'); END;"

    /* The finished jobs for which a fix is yet to be sought. */
    "CREATE TABLE fix_searches ("
    "  job INTEGER PRIMARY KEY REFERENCES jobs ON DELETE CASCADE, owner INTEGER NOT NULL,"
    "  holder INTEGER NOT NULL, visible INTEGER NOT NULL, to_fix TEXT NOT NULL);"
    "CREATE INDEX fix_searches_by_holder ON fix_searches (holder);",

    /* What the teacher's programs in an upload have printed. A `key` is a program and its input. */
    "CREATE TABLE expected_outputs ("
    "  upload INTEGER NOT NULL REFERENCES uploads ON DELETE CASCADE, key TEXT NOT NULL,"
    "  data BLOB NOT NULL, PRIMARY KEY (upload, key));"
    "CREATE TRIGGER expected_output_added AFTER INSERT ON expected_outputs BEGIN"
    "  UPDATE uploads SET charge = charge + length(new.key) + length(new.data)"
    "  WHERE id = new.upload; END;"

    /* `lab_puzzles` is what each lab has now: a session finds its place there. See lab_rows.h. */
    "CREATE TABLE lab_puzzles ("
    "  assignment INTEGER NOT NULL REFERENCES assignments, fingerprint INTEGER NOT NULL,"
    "  place INTEGER NOT NULL, hints INTEGER NOT NULL,"
    "  PRIMARY KEY (assignment, fingerprint)) WITHOUT ROWID;"
    "CREATE TABLE lab_starts ("
    "  id INTEGER PRIMARY KEY, assignment INTEGER NOT NULL REFERENCES assignments,"
    "  student INTEGER NOT NULL REFERENCES students, fingerprint INTEGER NOT NULL,"
    "  name TEXT NOT NULL, started INTEGER NOT NULL, hints INTEGER NOT NULL DEFAULT 0,"
    "  undos INTEGER NOT NULL DEFAULT 0, best INTEGER NOT NULL DEFAULT 0," /* moves */
    "  disks INTEGER NOT NULL, puzzle TEXT NOT NULL, UNIQUE (student, fingerprint));"
    "CREATE INDEX lab_starts_by_puzzle ON lab_starts (assignment, fingerprint, best);"
    "CREATE TABLE finishes ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT, start INTEGER NOT NULL REFERENCES lab_starts,"
    "  assignment INTEGER NOT NULL REFERENCES assignments, owner INTEGER NOT NULL,"
    "  verdict TEXT NOT NULL, moves INTEGER NOT NULL, optimum INTEGER NOT NULL,"
    "  hints INTEGER NOT NULL, undos INTEGER NOT NULL, seconds INTEGER NOT NULL,"
    "  received INTEGER NOT NULL, packed BLOB NOT NULL);"
    "CREATE INDEX finishes_by_start ON finishes (start);"
    "CREATE INDEX finishes_by_assignment ON finishes (assignment);"
    "CREATE INDEX finishes_by_owner ON finishes (owner, moves);"
    "ALTER TABLE sessions ADD COLUMN lab_start INTEGER;"
    "CREATE INDEX sessions_by_lab_start ON sessions (lab_start, owner) WHERE lab_start NOT NULL;"
    /* At most one session of each user is `resumed`, and counts as their newest. */
    "ALTER TABLE sessions ADD COLUMN resumed INTEGER NOT NULL DEFAULT 0;"
    "CREATE INDEX sessions_by_newness ON sessions (owner, resumed);",
};

/* digest(SO_FAR, BYTES) is text_digest(), so a file can be hashed as its pieces come. */
static void digest(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    (void)count;
    bool fresh = sqlite3_value_type(arguments[0]) == SQLITE_NULL;
    uint64_t so_far = fresh ? TEXT_DIGEST_START : (uint64_t)sqlite3_value_int64(arguments[0]);
    const char *bytes = sqlite3_value_blob(arguments[1]);
    uint64_t hash = text_digest(so_far, bytes, (size_t)sqlite3_value_bytes(arguments[1]));
    sqlite3_result_int64(context, (int64_t)hash);
}

/* summarize(RESULT) gives an earlier release's result the summary that it would get today. */
static void summarize(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    (void)count;
    struct error unused;
    json_auto_t *result = json_loads((const char *)sqlite3_value_text(arguments[0]), 0, NULL);
    json_auto_t *summary = result ? result_summarize(result, &unused) : NULL;
    if (summary)
        sqlite3_result_text(context, json_dumps(summary, JSON_COMPACT), -1, free);
}

bool schema_check(struct store *store, struct error *error)
{
    int64_t version = sql_integer(store, "PRAGMA user_version", NULL);
    int64_t application = sql_integer(store, "PRAGMA application_id", NULL);
    int64_t tables = sql_integer(store, "SELECT count(*) FROM sqlite_master", NULL);
    if (store->failed)
        return error_set(error, "storage", "%s; it was left untouched", store->failure.message);
    if (version > (int64_t)LENGTH_OF(steps))
        return error_set(error, "storage",
                         "written by a newer release (schema %lld; this one knows up to %zu); it "
                         "was left untouched",
                         (long long)version, LENGTH_OF(steps));
    if (version < 0 || (application != APPLICATION_ID && (tables > 0 || version > 0)))
        return error_set(error, "storage", "not a hanoi database; it was left untouched");
    return true;
}

bool schema_migrate(struct store *store, struct error *error)
{
    sqlite3_create_function(store->db, "digest", 2, SQLITE_UTF8, NULL, digest, NULL, NULL);
    sqlite3_create_function(store->db, "summarize", 1, SQLITE_UTF8, NULL, summarize, NULL, NULL);
    size_t version = (size_t)sql_integer(store, "PRAGMA user_version", NULL);
    if (version < LENGTH_OF(steps))
        sql_write(store, "SELECT 1", NULL); /* opens the transaction */
    for (; version < LENGTH_OF(steps) && !store->failed; version++) {
        char *script = memory_printf("%s PRAGMA user_version = %zu; PRAGMA application_id = %d",
                                     steps[version], version + 1, APPLICATION_ID);
        if (sqlite3_exec(store->db, script, NULL, NULL, NULL) != SQLITE_OK)
            sql_fail(store);
        free(script);
    }
    struct error failure;
    return store_commit(store, &failure) ||
           error_set(error, "storage", "%s; it was left untouched", failure.message);
}

void schema_touch(struct store *store)
{
    char *script = memory_printf("PRAGMA application_id = %d", APPLICATION_ID);
    sqlite3_exec(store->db, script, NULL, NULL, NULL);
    free(script);
}
