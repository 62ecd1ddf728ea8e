#include "methods/access.h"
#include "methods/methods.h"
#include "store/upload_rows.h"
#include "submission/filename.h"
#include "submission/size_limits.h"

/* Beyond a full practice queue, there is always room for an assignment's files. */
enum { SPARE_UPLOADS = 4 };

static bool check_room(struct call *call, int64_t upload, const struct upload_piece *piece)
{
    struct upload_size size = upload_rows_size_with(call->service->store, upload, piece);
    if (!size_limits_check(size.files, size.bytes, call->error))
        return false;
    uint64_t most =
        (call->service->config->quota.queued_jobs + SPARE_UPLOADS) * LIMIT_SUBMISSION_BYTES;
    if (!call->peer->staff &&
        upload_rows_bytes(call->service->store, call->peer->uid, false) > most)
        return error_set(call->error, "limit",
                         "your unused uploads are over the limit of %ju bytes", (uintmax_t)most);
    return true;
}

static bool check_no_clash(struct call *call, int64_t upload, const char *name)
{
    json_auto_t *clash = upload_rows_find_clash(call->service->store, upload, name);
    return !clash || filename_refuse_clash(name, value_text(clash, "name"), call->error);
}

static enum call_status add(struct call *call)
{
    struct store *store = call->service->store;
    struct slice data = call_bytes(call, "data");
    struct upload_piece piece = {call_text(call, "name"), call_flag(call, "executable"), data.bytes,
                                 data.length};
    int64_t id;
    if (!access_read_upload(call, "upload", &id) || !filename_check(piece.name, call->error) ||
        !check_no_clash(call, id, piece.name) || !check_room(call, id, &piece))
        return CALL_FAILED;
    if (!id)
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
