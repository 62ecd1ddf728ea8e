#include "requests.h"

#include <stdlib.h>
#include <string.h>

#include "unit.h"

struct course open_course(void)
{
    struct fake_daemon *daemon = fake_daemon_new(NULL);
    fake_daemon_set_time(FAKE_DAEMON_FIRST_TIME);
    return (struct course){daemon, fake_daemon_connect(daemon, (struct user){0, "root", true}),
                           fake_daemon_connect(daemon, (struct user){70001, "70001", false}),
                           fake_daemon_connect(daemon, (struct user){70002, "70002", false})};
}

json_t *parse(const char *text)
{
    char *copy = strdup(text);
    for (char *quote = copy; (quote = strchr(quote, '\''));)
        *quote = '"';
    json_t *value = json_loads(copy, JSON_DECODE_ANY, NULL);
    ck_assert_msg(value, "not JSON: %s", copy);
    free(copy);
    return value;
}

/* Equality, except that an object may have more fields than are expected. */
static bool matches(const json_t *actual, json_t *expected)
{
    const char *key;
    json_t *part;
    size_t i;
    if (!json_is_object(expected) && !json_is_array(expected))
        return json_equal(actual, expected);
    json_object_foreach (expected, key, part)
        if (!matches(json_object_get(actual, key), part))
            return false;
    json_array_foreach (expected, i, part)
        if (!matches(json_array_get(actual, i), part))
            return false;
    return actual && json_typeof(actual) == json_typeof(expected) &&
           json_array_size(actual) == json_array_size(expected);
}

void require_match(const char *what, const json_t *actual, const char *expected)
{
    json_auto_t *pattern = parse(expected);
    require(matches(actual, pattern), "%s: expected %s, got %.1500s", what, expected,
            json_dumps(actual, JSON_ENCODE_ANY));
}

void succeeds(const struct course *course, struct peer *peer, const char *method,
              const char *params, const char *expected)
{
    struct error error;
    json_auto_t *result = fake_daemon_call(course->daemon, peer, method, parse(params), &error);
    ck_assert_msg(result, "%s %s: %s", method, params, error.message);
    require_match(method, result, expected);
}

void fails(const struct course *course, struct peer *peer, const char *method, const char *params,
           const char *code)
{
    struct error error;
    json_auto_t *result = fake_daemon_call(course->daemon, peer, method, parse(params), &error);
    ck_assert_msg(!result, "%s %s did not fail", method, params);
    ck_assert_str_eq(error.code, code);
}

void require_events(struct peer *peer, const char *expected)
{
    json_auto_t *events = fake_daemon_take_events(peer);
    require_match("events", events, expected);
}
