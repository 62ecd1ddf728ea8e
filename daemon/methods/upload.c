#include "methods/upload.h"

#include "methods/methods.h"
#include "store/upload_rows.h"

/* Beyond a full practice queue, there is always room for an assignment's files. */
enum { SPARE_UPLOADS = 4 };

static json_t *find_held(struct call *call, const char *parameter, const char *file)
{
    uint64_t id = call_integer(call, parameter, 0);
    json_t *upload =
        upload_rows_find_held(call->service->store, (int64_t)id, call->peer->holder, file);
    if (!upload)
        error_set(call->error, "no-such-upload", "this connection holds no upload %ju",
                  (uintmax_t)id);
    return upload;
}

bool upload_read_argument(struct call *call, const char *name, int64_t *upload)
{
    *upload = (int64_t)call_integer(call, name, 0);
    json_auto_t *found = call_has(call, name) ? find_held(call, name, NULL) : json_null();
    return found != NULL;
}

static bool check_room(struct call *call, const json_t *upload, size_t length)
{
    size_t files = (size_t)value_integer(upload, "files") + !value_flag(upload, "has_name");
    if (!protocol_check_submission(files, (size_t)value_integer(upload, "bytes") + length,
                                   call->error))
        return false;
    uint64_t most =
        (call->service->config->quota.queued_jobs + SPARE_UPLOADS) * LIMIT_SUBMISSION_BYTES;
    if (!call->peer->staff &&
        upload_rows_bytes(call->service->store, call->peer->uid, false) > most)
        return error_set(call->error, "limit",
                         "your unused uploads have passed the limit of %ju bytes", (uintmax_t)most);
    return true;
}

static enum call_status add(struct call *call)
{
    struct store *store = call->service->store;
    struct bytes data = call_bytes(call, "data");
    struct upload_piece piece = {call_text(call, "name"), call_flag(call, "executable"), data.data,
                                 data.length};
    json_auto_t *upload =
        call_has(call, "upload") ? find_held(call, "upload", piece.name) : json_object();
    if (!upload || !protocol_check_file_name(piece.name, call->error) ||
        !check_room(call, upload, piece.length))
        return CALL_FAILED;

    int64_t id = (int64_t)call_integer(call, "upload", 0);
    if (!call_has(call, "upload"))
        id = upload_rows_insert(store, call->peer->uid, service_holder(call->service, call->peer));
    upload_rows_append(store, id, &piece);
    return call_reply(call, json_pack("{sI}", "upload", (json_int_t)id));
}

const struct method upload_methods[] = {
    {
        .name = "upload.add",
        .handle = add,
        .parameters = {OPTIONAL("upload", INTEGER), REQUIRED("name", TEXT), REQUIRED("data", BYTES),
                       OPTIONAL("executable", FLAG)},
    },
    {0},
};
