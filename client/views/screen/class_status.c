#include "views/screen/class_status.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "wire/codec.h"

void class_status_deinit(struct class_status *status)
{
    for (size_t i = 0; i < status->count; i++)
        json_decref(status->members[i].report);
    free(status->members);
    json_decref(status->expected);
    json_decref(status->lab_sessions);
}

void class_status_expect(struct class_status *status, const char *user, const json_t *grade)
{
    json_t *entry = json_pack("{so sb}", "owner", value_clean_text(user, strlen(user)), "started",
                              value_has(grade, "score"));
    if (value_has(grade, "score"))
        json_object_set_new(entry, "lab", value_pick(grade, "finished", "total"));
    if (!status->expected)
        status->expected = json_object();
    json_object_set_new(status->expected, value_text(entry, "owner"), entry);
}

bool class_status_wants(const struct class_status *status, const json_t *event)
{
    const char *lab = value_text(json_object_get(event, "lab"), "assignment");
    if (!status->assignment || !value_has(event, "session"))
        return true;
    if (value_is(event, "event", "removed")) /* it says nothing but the session's name */
        return value_has(status->lab_sessions, value_text(event, "session"));
    return strcasecmp(lab, status->assignment) == 0;
}

static struct class_member *find_member(const struct class_status *status, const char *key,
                                        const char *value)
{
    for (size_t i = 0; i < status->count; i++)
        if (value_is(status->members[i].report, key, value))
            return &status->members[i];
    return NULL;
}

const struct class_member *class_status_find(const struct class_status *status, const char *user)
{
    return find_member(status, "owner", user);
}

static struct class_member *add_member(struct class_status *status)
{
    status->members = memory_resize(status->members, status->count + 1, sizeof *status->members);
    status->members[status->count] = (struct class_member){.activity = ACTIVITY_PLAYING};
    return &status->members[status->count++];
}

/* Where the distance to the goal is unknown, any move counts as progress. */
static void note_progress(struct class_member *member, const json_t *event, bool afresh)
{
    count_t remaining = COUNT_UNKNOWN;
    bool known = count_parse(value_text(event, "remaining"), &remaining);
    if (afresh || (known ? remaining < member->nearest : value_is(event, "event", "move"))) {
        member->nearest = remaining;
        member->progress_at = value_integer(event, "updated");
    }
}

static bool is_solved(const json_t *report)
{
    return verdict_is_solved(codec_decode_verdict(report));
}

static void take_report(struct class_member *member, json_t *event)
{
    bool same = value_is(member->report, "session", value_text(event, "session")) &&
                !value_is(event, "event", "new");
    const char *clock = same ? "revision" : "updated";
    if (member->confirmed && value_integer(event, clock) < value_integer(member->report, clock))
        return;
    note_progress(member, event,
                  !same || is_solved(member->report) || value_is(event, "event", "reset"));
    json_decref(member->report);
    member->report = json_incref(event);
    member->confirmed = true;
}

/* Whoever removes their session has started all the same. */
static void note_start(struct class_status *status, const json_t *event)
{
    const char *owner = value_text(event, "owner");
    if (status->assignment && !value_has(status->expected, owner))
        class_status_expect(status, owner, NULL);
    json_t *entry = json_object_get(status->expected, owner);
    json_object_set_new(entry, "started", json_true());
    if (value_has(event, "lab"))
        json_object_set(entry, "lab", json_object_get(event, "lab"));
}

static void note_lab_session(struct class_status *status, const json_t *event)
{
    if (!status->lab_sessions)
        status->lab_sessions = json_object();
    json_object_set_new(status->lab_sessions, value_text(event, "session"), json_true());
}

void class_status_add_event(struct class_status *status, json_t *event)
{
    if (value_is(event, "event", "lagged")) {
        for (size_t i = 0; i < status->count; i++)
            status->members[i].confirmed = false;
    } else if (value_is(event, "event", "removed")) {
        struct class_member *member = find_member(status, "session", value_text(event, "session"));
        if (member)
            member->confirmed = false;
        json_object_del(status->lab_sessions, value_text(event, "session"));
    } else if (value_has(event, "owner") && class_status_wants(status, event)) {
        struct class_member *member = find_member(status, "owner", value_text(event, "owner"));
        note_start(status, event);
        if (status->assignment)
            note_lab_session(status, event);
        take_report(member ? member : add_member(status), event);
    }
}

static enum activity activity_of(const struct class_status *status,
                                 const struct class_member *member)
{
    if (!value_has(member->report, "session"))
        return value_flag(member->report, "started") ? ACTIVITY_AWAY : ACTIVITY_NOT_STARTED;
    if (is_solved(member->report))
        return ACTIVITY_SOLVED;
    if (status->now - value_integer(member->report, "updated") >= CLASS_STATUS_AWAY_SECONDS)
        return ACTIVITY_AWAY;
    return status->now - member->progress_at >= status->stuck_seconds ? ACTIVITY_STUCK
                                                                      : ACTIVITY_PLAYING;
}

static int compare_members(const void *left, const void *right)
{
    const struct class_member *a = left, *b = right;
    if (a->activity != b->activity)
        return (int)a->activity - (int)b->activity;
    return strverscmp(value_text(a->report, "owner"), value_text(b->report, "owner"));
}

static void drop_gone(struct class_status *status)
{
    size_t kept = 0;
    for (size_t i = 0; i < status->count; i++) {
        if (status->members[i].confirmed)
            status->members[kept++] = status->members[i];
        else
            json_decref(status->members[i].report);
    }
    status->count = kept;
}

static void add_expected(struct class_status *status)
{
    const char *user;
    json_t *entry;
    json_object_foreach (status->expected, user, entry)
        if (!class_status_find(status, user))
            *add_member(status) = (struct class_member){
                json_incref(entry), .activity = ACTIVITY_AWAY, .confirmed = true};
}

void class_status_update(struct class_status *status, json_int_t now)
{
    status->now = now;
    drop_gone(status);
    add_expected(status);
    for (size_t i = 0; i < status->count; i++) {
        struct class_member *member = &status->members[i];
        enum activity activity = activity_of(status, member);
        member->has_changed = activity != member->activity;
        member->activity = activity;
    }
    if (status->count > 0)
        qsort(status->members, status->count, sizeof *status->members, compare_members);
}
