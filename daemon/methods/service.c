#include "methods/service.h"

#include <stdlib.h>

#include "base/memory.h"
#include "host/clock.h"
#include "host/log.h"

enum { CACHED_SESSIONS = 8192, TURN_MS = 3 };

/* How long a request for a result waits for a failing store to recover. */
enum { FAILING_STORE_SECONDS = 5 };

/* Above any that a predecessor gave out, even one that died this very second. */
static int64_t first_holder(void)
{
    struct timespec now = clock_read();
    return ((int64_t)now.tv_sec << 24) + now.tv_nsec / 64;
}

struct service *service_new(const struct config *config, const struct executor *executor,
                            struct error *error)
{
    struct store *store = store_open(config->temporary ? NULL : config->state_directory, error);
    if (!store)
        return NULL;
    if (!config->temporary)
        snapshot_remove_leftover(config->state_directory);
    struct service *service = memory_new(1, sizeof *service);
    *service = (struct service){.config = config, .executor = executor, .store = store};
    service->last_holder = first_holder();
    service->users = users_new(config, executor, &service->woken);
    service->sessions = session_cache_new(store, &service->accounts);
    service->searches = search_cache_new(executor, &service->woken);
    service->jobs = jobs_new(executor, store, config, &service->woken);
    return service;
}

void service_close(struct service *service)
{
    if (service)
        jobs_close(service->jobs);
}

void service_free(struct service *service)
{
    if (!service)
        return;
    jobs_free(service->jobs);
    search_cache_free(service->searches);
    session_cache_free(service->sessions);
    accounts_deinit(&service->accounts);
    users_free(service->users);
    store_close(service->store);
    free(service);
}

void service_begin_turn(struct service *service)
{
    service->turn_ends = clock_steady_ms() + TURN_MS;
    jobs_begin_turn(service->jobs, service->turn_ends);
    service->sweeping = !service->store_failing && !store_is_damaged(service->store) &&
                        session_rows_sweep(service->store);
    /* Work of our own that is likely to fail must not take this turn's requests with it. */
    struct error ignored;
    if (store_has_failed(service->store) ||
        (service->store_failing && store_has_changes(service->store)))
        service_commit(service, &ignored);
}

bool service_is_out_of_time(const struct service *service)
{
    return clock_steady_ms() >= service->turn_ends;
}

/* Logs once for each spell of failures, and once when damage is found. */
static void note_failure(struct service *service, const struct error *error)
{
    bool damaged = store_is_damaged(service->store);
    if (!service->store_failing || damaged != service->damage_logged)
        log_line("%s", error->message);
    service->woken |= damaged != service->damage_logged; /* those who wait for jobs must be told */
    service->last_failure = *error;
    service->last_failure_time = clock_now();
    if (!service->store_failing)
        service->failing_since = service->last_failure_time;
    service->store_failing = true;
    service->damage_logged = damaged;
}

bool service_commit(struct service *service, struct error *error)
{
    session_cache_flush(service->sessions);
    bool changed = store_has_changes(service->store);
    bool committed = store_commit(service->store, error);
    subscriptions_end_turn(&service->subscriptions, committed);
    if (!committed) {
        note_failure(service, error);
        session_cache_trim(service->sessions, 0);
        accounts_forget_counts(&service->accounts);
        jobs_end_turn(service->jobs, false);
        return false;
    }
    if (changed) {
        if (service->store_failing)
            log_line("the database takes changes again");
        service->store_failing = false;
        service->commits++;
    }
    if (service->snapshot && !snapshot_is_finished(service->snapshot)) {
        snapshot_step(service->snapshot);
        service->woken = true;
    }
    service->woken |= service->sweeping;
    session_cache_trim(service->sessions, CACHED_SESSIONS);
    jobs_end_turn(service->jobs, true);
    return true;
}

bool service_check_jobs_can_end(const struct service *service, int64_t since, struct error *error)
{
    int64_t start = since > service->failing_since ? since : service->failing_since;
    bool is_stuck = store_is_damaged(service->store) ||
                    service->last_failure_time - start >= FAILING_STORE_SECONDS;
    return !service->store_failing || !is_stuck ||
           error_set(error, "storage", "no result can be stored, because %s",
                     service->last_failure.message);
}

int64_t service_holder(struct service *service, struct peer *peer)
{
    if (!peer->holder)
        peer->holder = ++service->last_holder;
    return peer->holder;
}

void service_catch_up(struct service *service, struct peer *peer)
{
    const struct subscription *subscription = &peer->subscription;
    if (subscription->lagging)
        subscriptions_catch_up(peer, subscription->session ? session_cache_find(service->sessions,
                                                                                subscription->owner,
                                                                                subscription->name)
                                                           : NULL);
}

void service_end_backup(struct service *service, const struct peer *peer)
{
    if (service->snapshot_reader != peer)
        return;
    snapshot_free(service->snapshot, service->executor);
    service->snapshot = NULL;
    service->snapshot_reader = NULL;
}

void service_release(struct service *service, struct peer *peer)
{
    service_end_backup(service, peer);
    subscriptions_remove(peer);
    progress_clear(&peer->progress);
    if (peer->holder)
        jobs_release(service->jobs, peer->holder);
    peer->holder = 0;
}

struct account *service_count_usage(struct service *service, struct account *account)
{
    if (!account->counted) {
        session_cache_flush(service->sessions);
        session_rows_usage(service->store, account->uid, &account->sessions,
                           &account->stored_bytes);
        account->stored_bytes += job_rows_practice_bytes(service->store, account->uid);
        account->stored_bytes += lab_rows_bytes(service->store, account->uid);
        account->counted = true;
    }
    return account;
}
