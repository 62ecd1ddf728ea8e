#include "history.h"

#include <inttypes.h>
#include <stdlib.h>

#include "options.h"
#include "session_view.h"

struct listing {
    struct picture picture;
    uint64_t step;
};

static bool print_text(void *context, struct move move)
{
    struct listing *listing = context;
    const struct labels *labels = &listing->picture.labels;
    return printf("%" PRIu64 ". Move disk %d from %s to %s\n", ++listing->step, move.disk,
                  labels_name(labels, move.from), labels_name(labels, move.to)) > 0;
}

/* Printed piece by piece: a history may be too long to hold. */
static bool print_json(void *context, struct move move)
{
    struct listing *listing = context;
    listing->step++;
    return printf("%s{\"step\": %" PRIu64 ", \"disk\": %d, \"from\": \"%s\", \"to\": \"%s\"}",
                  listing->step > 1 ? ", " : "", listing->step, move.disk,
                  labels_name(NULL, move.from), labels_name(NULL, move.to)) > 0;
}

static int run(struct invocation *invocation)
{
    struct listing listing = {0};
    json_auto_t *report = session_view_open(invocation, &listing.picture);
    if (!report)
        return COMMAND_FAILED;
    if (invocation->json) {
        fputs("{\"session\": ", stdout);
        json_dumpf(json_object_get(report, "session"), stdout, JSON_ENCODE_ANY);
        fputs(", \"moves\": [", stdout);
    }
    bool whole =
        history_fetch(invocation, report, invocation->json ? print_json : print_text, &listing);
    if (invocation->json)
        puts(whole ? "]}" : ""); /* half a history must not parse as a whole one */
    return whole ? EXIT_SUCCESS : COMMAND_FAILED;
}

const struct command history_command = {
    .name = "history",
    .summary = "Print a session's moves",
    .examples = "hanoi history\n"
                "hanoi history -s warmup | hanoi check -n 5\n",
    .options = {options_session, options_labels},
    .run = run,
};
