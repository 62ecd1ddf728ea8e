#include <stdlib.h>

#include "base/text.h"
#include "cli/options.h"
#include "views/text/progress.h"
#include "views/text/score_text.h"
#include "wire/value.h"

static json_t *params_for(const struct invocation *invocation, const json_t *student)
{
    json_t *params = value_pick(student, "user");
    options_set_text(params, "assignment", invocation_argument(invocation, 0));
    return params;
}

static bool queue_all(struct invocation *invocation, const json_t *students,
                      const json_t *common_params, json_t *summary)
{
    json_int_t submissions = 0;
    size_t i;
    const json_t *student;
    json_array_foreach (students, i, student) {
        json_t *params = params_for(invocation, student);
        json_object_update(params, (json_t *)common_params);
        json_auto_t *added = rpc_call(&invocation->rpc, "rejudge.add", params);
        if (!added)
            return false;
        submissions += value_integer(added, "submissions");
    }
    return json_object_set_new(summary, "submissions", json_integer(submissions)) == 0;
}

static bool collect_all(struct invocation *invocation, const json_t *students, json_t *summary)
{
    struct progress progress;
    progress_init(&progress, "rejudging", PROGRESS_ITEMS, json_array_size(students));
    json_int_t failed = 0;
    bool going = true;
    for (size_t i = 0; going && i < json_array_size(students); i++, progress_add(&progress, 1)) {
        json_auto_t *outcome = rpc_call(&invocation->rpc, "rejudge.get",
                                        params_for(invocation, json_array_get(students, i)));
        going = outcome != NULL;
        failed += value_integer(outcome, "failed");
        if (json_array_size(json_object_get(outcome, "changes")) > 0)
            json_array_append(json_object_get(summary, "students"), outcome);
    }
    progress_clear(&progress);
    return going && json_object_set_new(summary, "failed", json_integer(failed)) == 0;
}

static void add_change(struct table *table, const json_t *change)
{
    char before[SCORE_TEXT_SIZE], after[SCORE_TEXT_SIZE];
    table_add(table, "%s -> %s",
              score_text_describe_score(json_object_get(change, "before"), before),
              score_text_describe_score(json_object_get(change, "after"), after));
}

static void print_changes(const json_t *students)
{
    struct table table;
    table_init(&table, "llrll", "STUDENT,GRADE,ID,ITS SCORE,ITS VERDICT");
    size_t i, j;
    const json_t *student, *change;
    json_array_foreach (students, i, student) {
        json_array_foreach (json_object_get(student, "changes"), j, change) {
            table_add(&table, "%s", value_text(student, "user"));
            if (value_has(json_object_get(student, "after"), "override"))
                table_add(&table, "overridden");
            else
                add_change(&table, student);
            table_add(&table, "%lld", value_integer(change, "id"));
            add_change(&table, change);
            table_add(&table, "%s -> %s", value_text(json_object_get(change, "before"), "verdict"),
                      value_text(json_object_get(change, "after"), "verdict"));
        }
    }
    table_finish(&table);
    putchar('\n');
}

static void print_summary(const json_t *summary)
{
    size_t changed = json_array_size(json_object_get(summary, "students"));
    json_int_t count = value_integer(summary, "submissions");
    bool applied = value_flag(summary, "applied");
    if (changed > 0)
        print_changes(json_object_get(summary, "students"));
    printf("Rejudged %lld submission%s: results %s for %zu student%s.%s\n", count,
           text_plural((uint64_t)count), applied ? "changed" : "would change", changed,
           text_plural(changed), applied ? "" : " Nothing changes without --apply.");
    if (value_integer(summary, "failed") > 0)
        printf("The judge itself failed on %lld of them. Their results did not change; see 'hanoi "
               "doctor'.\n",
               value_integer(summary, "failed"));
}

static json_t *read_common_params(struct invocation *invocation)
{
    json_auto_t *settings = options_read_settings(invocation);
    bool adjusted = json_object_size(settings) > 0,
         plain = invocation_has(invocation, "as-assigned");
    if (adjusted && (plain || invocation->argument_count < 2)) {
        error_set(&invocation->error, ERROR_USAGE,
                  plain ? "--as-assigned uses the assignment's own settings, so give no others"
                        : "these options need the name of one student; to change them for the "
                          "class, edit the assignment's file and post it again");
        return NULL;
    }
    return json_pack("{sO? sb}", "settings", adjusted || plain ? settings : NULL, "no_sandbox",
                     invocation_has(invocation, "no-sandbox"));
}

static bool rejudge(struct invocation *invocation, const json_t *common_params, json_t *summary)
{
    /* With nothing added it changes nothing, and refuses those who are not staff. */
    json_auto_t *allowed = rpc_call(&invocation->rpc, "rejudge.apply", NULL);
    json_auto_t *students = allowed ? rpc_call_pages(&invocation->rpc, "grade.list",
                                                     options_course_params(invocation), "grades")
                                    : NULL;
    if (!students || !queue_all(invocation, students, common_params, summary) ||
        !collect_all(invocation, students, summary))
        return false;
    json_auto_t *applied = value_flag(summary, "applied")
                               ? rpc_call(&invocation->rpc, "rejudge.apply", NULL)
                               : json_null();
    return applied != NULL;
}

static int run(struct invocation *invocation)
{
    json_auto_t *common_params = read_common_params(invocation);
    json_auto_t *summary =
        json_pack("{sb s[]}", "applied", invocation_has(invocation, "apply"), "students");
    if (!common_params || !rejudge(invocation, common_params, summary))
        return COMMAND_FAILED;
    invocation_show(invocation, json_incref(summary), print_summary);
    return value_integer(summary, "failed") > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}

static const struct option_spec options[] = {
    {"apply", 0, NULL, "use the new results for grades; the old ones are kept in the history"},
    {"as-assigned", 0, NULL, "forget the options that an earlier rejudge gave this student"},
    {0},
};

const struct command rejudge_command = {
    .name = "rejudge",
    .section = SECTION_TEACHING,
    .arguments = "ASSIGNMENT [USER]",
    .least_arguments = 1,
    .most_arguments = 2,
    .summary = "Judge the submissions again, and show what would change (staff)",
    .details = "If you name a USER, the options below replace the assignment's settings for\n"
               "that student. After --apply, later rejudges of those submissions use them too.\n",
    .examples = "hanoi rejudge hw1\n"
                "hanoi rejudge hw1 student1 --input '1\\n{disks}' --apply\n",
    .options = {options, plan_label_options, plan_reader_options, plan_format_options,
                plan_program_options, options_sandbox},
    .run = run,
};
