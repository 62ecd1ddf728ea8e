#include "methods/expect_from.h"

#include "jobs/job_input.h"
#include "methods/access.h"
#include "wire/value.h"

static int64_t add_job(struct call *call, int64_t upload, const json_t *request)
{
    json_auto_t *own = value_pick(request, "groups", "seconds");
    json_object_update_new(
        own, json_pack("{sb sb}", "expect_only", true, "sandbox", !call_flag(call, "no_sandbox")));
    return jobs_add(call->service->jobs,
                    &(struct job_row){.owner = call->peer->uid,
                                      .holder = service_holder(call->service, call->peer),
                                      .with_files = upload,
                                      .request = own});
}

static bool check_job(struct call *call, int64_t id)
{
    struct store *store = call->service->store;
    struct job_status job;
    /* After a failed commit, its id may have gone to someone else's. */
    if (!job_rows_find(store, id, &job) || job.holder != call->peer->holder)
        return error_set(call->error, "storage", "the teacher's program could not be queued");
    if (!job.done)
        return call_await_job(call) == CALL_DEFERRED &&
               error_set(call->error, CALL_PENDING, "the teacher's program is running");
    if (job.verdict != VERDICT_JUDGE_ERROR)
        return true;
    json_auto_t *result = job_rows_result(store, id);
    return error_set(call->error,
                     value_flag(result, "sandbox_failed") ? "no-sandbox" : "expect-from", "%s",
                     value_text(json_array_get(json_object_get(result, "groups"), 0), "message"));
}

bool expect_from_prepare(struct call *call, int64_t upload, const json_t *request)
{
    int64_t *job = &call->peer->progress.job;
    if (*job)
        return check_job(call, *job);
    json_auto_t *outputs = json_object();
    if (job_input_find_expected(call->service->store, upload, request, outputs))
        return true;
    if (!access_check_sandbox_choice(call))
        return false;
    *job = add_job(call, upload, request);
    return check_job(call, *job);
}
