#include <stdlib.h>

#include "cli/invocation.h"
#include "views/text/table.h"
#include "views/text/terminal.h"
#include "wire/value.h"

static void add_row(struct table *table, const char *name, const json_t *finding)
{
    bool ok = value_flag(finding, "ok");
    bool missing = json_is_false(json_object_get(finding, "installed"));
    table_add(table, "%s", name);
    table_add(table, "%s", ok ? "ok" : missing ? "not installed" : "failed");
    if (!missing)
        table_tone(table, ok ? TONE_GOOD : TONE_BAD);
    table_add(table, "%s", value_text(finding, "message"));
}

static void add_rows(struct table *table, const json_t *findings)
{
    size_t i;
    const json_t *finding;
    json_array_foreach (findings, i, finding)
        add_row(table, value_text(finding, "name"), finding);
}

static void print_findings(const json_t *findings)
{
    struct table table = {0};
    table_init(&table, "lll", "CHECK,STATE,DETAIL");
    add_row(&table, "sandbox", json_object_get(findings, "sandbox"));
    add_rows(&table, json_object_get(findings, "languages"));
    add_rows(&table, json_object_get(findings, "tools"));
    table_finish(&table);
}

static int run(struct invocation *invocation)
{
    json_auto_t *job =
        rpc_call(&invocation->rpc, "job.doctor",
                 json_pack("{sb}", "no_sandbox", invocation_has(invocation, "no-sandbox")));
    if (!job)
        return COMMAND_FAILED;
    json_object_set_new(job, "wait", json_true());
    json_auto_t *done = rpc_call(&invocation->rpc, "job.get", json_incref(job));
    if (!done)
        return COMMAND_FAILED;
    if (!value_has(done, "sandbox"))
        return invocation_fail(invocation, "judge-error", "%s", value_text(done, "failure"));

    json_auto_t *findings =
        json_pack("{sO sO? sO?}", "sandbox", json_object_get(done, "sandbox"), "languages",
                  json_object_get(done, "languages"), "tools", json_object_get(done, "tools"));
    invocation_show(invocation, json_incref(findings), print_findings);
    return value_flag(json_object_get(findings, "sandbox"), "ok") ? EXIT_SUCCESS : EXIT_FAILURE;
}

static const struct option_spec options[] = {
    {"no-sandbox", 0, NULL, "try the languages without the sandbox"},
    {0},
};

const struct command doctor_command = {
    .name = "doctor",
    .section = SECTION_RUNNING,
    .summary = "Test that the sandbox, each language and ctags work",
    .details = "Exits with 1 if the sandbox cannot start. A missing language is only reported.\n",
    .examples = "hanoi doctor\n",
    .options = {options},
    .run = run,
};
