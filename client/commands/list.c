#include "cli/invocation.h"
#include "views/text/report_text.h"
#include "views/text/table.h"
#include "views/text/terminal.h"
#include "wire/codec.h"

static void print_table(const json_t *sessions)
{
    struct table table;
    table_init(&table, "llrll", "SESSION,PUZZLE,MOVES,VERDICT,UPDATED");
    size_t i;
    const json_t *report;
    json_array_foreach (sessions, i, report) {
        char puzzle[REPORT_TEXT_SIZE], updated[TERMINAL_TIME_SIZE];
        table_add(&table, "%s", value_text(report, "session"));
        table_add(&table, "%s", report_text_describe_puzzle(report, NULL, puzzle, sizeof puzzle));
        table_add(&table, "%lld", value_integer(report, "moves"));
        table_add(&table, "%s", value_text(report, "verdict"));
        table_tone(&table, terminal_tone_of(codec_decode_verdict(report)));
        table_add(&table, "%s", terminal_format_time(value_integer(report, "updated"), updated));
    }
    table_finish(&table);
}

static void print_list(const json_t *list)
{
    if (json_array_size(json_object_get(list, "sessions")) > 0)
        print_table(json_object_get(list, "sessions"));
    else
        fputs("You have no session. 'hanoi new' starts one.\n", stderr);
}

static int run(struct invocation *invocation)
{
    json_t *params = json_pack("{sb}", "all", invocation_has(invocation, "all"));
    json_t *sessions = rpc_call_pages(&invocation->rpc, "session.list", params, "sessions");
    return invocation_show(invocation, sessions ? json_pack("{so}", "sessions", sessions) : NULL,
                           print_list);
}

static const struct option_spec options[] = {
    {"all", 0, NULL, "list everyone's sessions (staff)"},
    {0},
};

const struct command list_command = {
    .name = "list",
    .section = SECTION_PLAYING,
    .summary = "List your sessions and those shared with you",
    .examples = "hanoi list\n"
                "hanoi list --json | jq -r '.sessions[].session'\n",
    .options = {options},
    .run = run,
};
