#include "views/text/event_text.h"

#include "base/memory.h"
#include "base/text.h"
#include "views/text/lab_text.h"
#include "views/text/report_text.h"
#include "wire/codec.h"

static const struct {
    const char *event, *action;
} actions[] = {
    {"move", "played many moves"},      {"undo", "went back"},
    {"reset", "started again"},         {"hint", "asked for a hint"},
    {"removed", "removed the session"}, {"revoked", "stopped sharing the session with you"},
    {"not-started", "has not started"}, {"lagged", "some events were missed"},
};

static const char *action_of(const json_t *event)
{
    for (size_t i = 0; i < LENGTH_OF(actions); i++)
        if (value_is(event, "event", actions[i].event))
            return actions[i].action;
    return value_text(event, "event");
}

char *event_text_describe(const json_t *event, char *text, size_t size)
{
    const char *by = value_text(event, "by"), *played = value_string(event, "played");
    const char *refusal = value_string(json_object_get(event, "illegal"), "message");
    char puzzle[REPORT_TEXT_SIZE];
    if (played && refusal)
        return text_format(text, size, "%s played %s, and was then refused (%s)", by, played,
                           refusal);
    if (refusal)
        return text_format(text, size, "%s was refused (%s)", by, refusal);
    if (played)
        return text_format(text, size, "%s played %s", by, played);
    if (value_is(event, "event", "status"))
        return report_text_describe_puzzle(event, NULL, text, size);
    if (value_is(event, "event", "new"))
        return text_format(text, size, "%s started %s", by,
                           report_text_describe_puzzle(event, NULL, puzzle, sizeof puzzle));
    return text_format(text, size, "%s%s%s", by, by[0] ? " " : "", action_of(event));
}

void event_text_print(const json_t *event)
{
    char action[REPORT_TEXT_SIZE], place[LAB_TEXT_SIZE], line[3 * REPORT_TEXT_SIZE];
    const char *subject = value_text(event, value_has(event, "session") ? "session" : "owner");
    puts(text_format(line, sizeof line, "%s%s%s%s%s%s", subject,
                     lab_text_describe_place(event, place), subject[0] ? ": " : "",
                     event_text_describe(event, action, sizeof action),
                     value_has(event, "message") ? "; " : "", value_text(event, "message")));
    fflush(stdout);
}
