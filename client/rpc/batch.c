#include "rpc/batch.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "rpc/upload.h"
#include "wire/codec.h"

enum { QUEUE_RETRY_MS = 200 };

struct run {
    const struct batch *batch;
    json_t *waiting; /* for each submission sent and not answered: its job's id, or its result */
    json_t *notes;   /* for each of those, the notes on its files, or null */
};

/* Replaces a result that is still `searching` by the one that has its fix. */
static bool await_fix(const struct batch *batch, json_t **result)
{
    if (!value_flag(*result, "searching"))
        return true;
    batch->on_verdict(batch->context, *result);
    json_t *params = json_pack("{sI sb}", "id", value_integer(*result, "id"), "wait_for_fix", true);
    json_decref(*result);
    *result = rpc_call(batch->rpc, "job.get", params);
    return *result != NULL;
}

static bool take_result(struct run *run)
{
    struct rpc *rpc = run->batch->rpc;
    json_t *first = json_array_get(run->waiting, 0);
    json_auto_t *result =
        json_is_integer(first)
            ? rpc_call(rpc, "job.get", json_pack("{sO sb}", "id", first, "wait", true))
            : json_incref(first);
    if (!result || !await_fix(run->batch, &result))
        return false;
    if (value_flag(result, "sandbox_failed"))
        return error_set(rpc->error, "no-sandbox", "%s", value_text(result, "message"));
    json_t *notes = json_array_get(run->notes, 0);
    if (json_is_array(notes))
        json_object_set(result, "file_notes", notes);
    json_array_remove(run->notes, 0);
    json_array_remove(run->waiting, 0);
    run->batch->on_result(run->batch->context, result);
    return true;
}

static bool submit(struct run *run, const char *path, json_int_t upload_id)
{
    struct rpc *rpc = run->batch->rpc;
    for (;;) {
        json_t *params = json_pack("{ss sI}", "path", path, "upload", upload_id);
        json_object_update(params, (json_t *)run->batch->params);
        json_auto_t *job = rpc_call(rpc, "job.submit", params);
        if (job)
            return json_array_append(run->waiting, json_object_get(job, "id")) == 0;
        if (!error_is(rpc->error, "queue-full"))
            return false;
        /* With none of ours to wait for, it is another of this user's commands that fills it. */
        if (json_array_size(run->waiting) == 0)
            usleep(QUEUE_RETRY_MS * 1000);
        else if (!take_result(run))
            return false;
    }
}

static bool send_submission(struct run *run, size_t index)
{
    struct submissions *submissions = run->batch->submissions;
    struct file_set set = {0};
    struct error error;
    json_int_t upload_id;
    bool sent = true;
    if (submissions_read(submissions, index, &set, &error))
        sent = upload_send(run->batch->rpc, &set, &upload_id) &&
               submit(run, submissions_path(submissions, index), upload_id);
    else
        json_array_append_new(run->waiting,
                              json_pack("{ss so}", "path", submissions_path(submissions, index),
                                        "error", codec_encode_error(&error)));
    json_array_append(run->notes, set.notes ? set.notes : json_null());
    file_set_deinit(&set);
    return sent;
}

bool batch_run(const struct batch *batch)
{
    json_auto_t *hello = rpc_call(batch->rpc, "hello", NULL);
    json_auto_t *waiting = json_array(), *notes = json_array();
    /* Results are taken in order, so there must be work for the others while one is slow. */
    size_t window = 16 * (size_t)value_integer(json_object_get(hello, "limits"), "workers");
    size_t count = submissions_count(batch->submissions);
    struct run run = {.batch = batch, .waiting = waiting, .notes = notes};

    bool going = hello != NULL;
    for (size_t next = 0; going && (next < count || json_array_size(waiting) > 0);)
        going = next < count && json_array_size(waiting) <= window ? send_submission(&run, next++)
                                                                   : take_result(&run);
    return going;
}
