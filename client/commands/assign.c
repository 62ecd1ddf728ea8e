#include <stdlib.h>

#include "base/text.h"
#include "cli/options.h"
#include "rpc/download.h"
#include "rpc/upload.h"
#include "views/text/assignment_text.h"
#include "views/text/score_text.h"
#include "views/text/submissions_text.h"
#include "views/text/terminal.h"
#include "wire/value.h"

static void print_posted(const json_t *posted)
{
    const char *name = value_text(posted, "name");
    json_int_t stale = value_integer(posted, "stale");
    printf("%s %s: %.10g point%s, %s%s.\n", value_flag(posted, "updated") ? "Updated" : "Posted",
           name, value_number(posted, "possible"), value_number(posted, "possible") == 1 ? "" : "s",
           value_has(posted, "due") ? "due " : "no deadline", value_text(posted, "due_text"));
    if (stale > 0)
        printf(
            "The old tests still decide the score of %lld submission%s; see 'hanoi rejudge %s'.\n",
            stale, text_plural((uint64_t)stale), name);
    score_text_print_changes(json_object_get(posted, "changes"));
    terminal_print_warnings(json_object_get(posted, "warnings"));
}

static void print_preview(const json_t *preview)
{
    size_t count = json_array_size(json_object_get(preview, "changes"));
    printf("Nothing was posted. This file would change %zu score%s.\n", count, text_plural(count));
    score_text_print_changes(json_object_get(preview, "changes"));
    puts("\nFor programs, new tests or points change earlier scores only with 'hanoi rejudge "
         "--apply'.");
}

/* Asked before the file is posted, while the old assignment is still there to compare with. */
static json_t *list_changes(struct rpc *rpc, const json_t *params)
{
    return rpc_call_pages(rpc, "assignment.preview", value_pick(params, "text", "file"), "changes");
}

/* It runs the teacher's programs too, since posting would fail if they do. */
static int preview(struct invocation *invocation, json_t *params, json_t *changes)
{
    json_auto_t *outputs = rpc_call(&invocation->rpc, "assignment.expect", json_incref(params));
    return invocation_show(invocation, outputs ? json_pack("{sO}", "changes", changes) : NULL,
                           print_preview);
}

static int assign(struct invocation *invocation)
{
    struct rpc *rpc = &invocation->rpc;
    json_auto_t *params = upload_assignment(rpc, invocation_argument(invocation, 0));
    json_auto_t *changes = params ? list_changes(rpc, params) : NULL;
    if (!changes)
        return COMMAND_FAILED;
    if (invocation_has(invocation, "no-sandbox"))
        json_object_set_new(params, "no_sandbox", json_true());
    if (invocation_has(invocation, "dry-run"))
        return preview(invocation, params, changes);
    json_t *posted = rpc_call(rpc, "assignment.post", json_incref(params));
    json_object_set(posted, "changes", changes);
    return invocation_show(invocation, posted, print_posted);
}

static void print_list(const json_t *list)
{
    if (json_array_size(json_object_get(list, "assignments")) > 0)
        assignment_text_print_table(json_object_get(list, "assignments"));
    else
        fputs("There are no assignments.\n", stderr);
}

static int fetch_files(struct invocation *invocation)
{
    if (invocation->argument_count != 1)
        return invocation_fail(invocation, ERROR_USAGE,
                               "--files needs the name of an assignment, and no user");
    json_t *files =
        download_fetch(&invocation->rpc, "assignment.files", options_course_params(invocation),
                       invocation_value(invocation, "files"));
    return invocation_show(invocation, files, submissions_text_print_files);
}

static int assignments(struct invocation *invocation)
{
    if (invocation_has(invocation, "files"))
        return fetch_files(invocation);
    if (invocation->argument_count > 0)
        return invocation_show(
            invocation,
            rpc_call(&invocation->rpc, "assignment.get", options_course_params(invocation)),
            assignment_text_print);
    json_t *rows = rpc_call_pages(&invocation->rpc, "assignment.list", NULL, "assignments");
    return invocation_show(invocation, rows ? json_pack("{so}", "assignments", rows) : NULL,
                           print_list);
}

static void print_extension(const json_t *terms)
{
    printf("For %s, %s %s%s.\n", value_text(terms, "user"), value_text(terms, "name"),
           value_has(terms, "due") ? "is due at " : "has no deadline",
           value_text(terms, "due_text"));
    score_text_print_changes(json_object_get(terms, "changes"));
}

static int extend(struct invocation *invocation)
{
    if (invocation_has(invocation, "clear") == (invocation->argument_count > 2))
        return invocation_fail(invocation, ERROR_USAGE, "give either the new deadline or --clear");
    json_t *params = options_course_params(invocation);
    options_set_words(params, "due", invocation, 2);
    return invocation_show(invocation, rpc_call(&invocation->rpc, "assignment.extend", params),
                           print_extension);
}

static const struct option_spec assign_options[] = {
    {"dry-run", 0, NULL, "post nothing; only show which scores would change"},
    {0},
};

const struct command assign_command = {
    .name = "assign",
    .section = SECTION_TEACHING,
    .arguments = "FILE",
    .least_arguments = 1,
    .most_arguments = 1,
    .summary = "Post a new assignment, or update one (staff)",
    .details = "The file has one [assignment] and one or more groups of tests:\n"
               "\n"
               "  [assignment]\n"
               "  name = hw1\n"
               "  due = 2027-01-15 23:59\n"
               "\n"
               "  [test small]\n"
               "  disks = 1-4\n"
               "  points = 40\n"
               "\n"
               "[assignment] may also have title, description, late-penalty, late-until,\n"
               "attempts, count, reveal, languages, with and helper. A group may have hidden,\n"
               "scoring, solved-share, 'random = student', and the puzzle, notation and limit\n"
               "options of judge. For a lab, where students solve puzzles by hand, write\n"
               "[puzzle NAME] instead of [test NAME]. An update lists every score that it\n"
               "changes.\n",
    .examples = "hanoi assign hw1.ini\n",
    .options = {assign_options, options_sandbox},
    .run = assign,
};

static const struct option_spec assignments_options[] = {
    {"files", 0, "DIR", "write the teacher's files and programs into a new folder (staff)"},
    {0},
};

const struct command assignments_command = {
    .name = "assignments",
    .section = SECTION_PROGRAMS,
    .arguments = "[ASSIGNMENT [USER]]",
    .most_arguments = 2,
    .summary = "List the assignments, or show what one asks you to do",
    .details = "Staff may name a USER, to see that student's deadline and starting positions.\n",
    .examples = "hanoi assignments\n"
                "hanoi assignments hw1\n",
    .options = {assignments_options},
    .run = assignments,
};

static const struct option_spec extend_options[] = {
    {"clear", 0, NULL, "take the extension away"},
    {0},
};

const struct command extend_command = {
    .name = "extend",
    .section = SECTION_TEACHING,
    .arguments = "ASSIGNMENT USER [TIME]",
    .least_arguments = 2,
    .most_arguments = COMMAND_ANY_NUMBER,
    .summary = "Give one student a later deadline (staff)",
    .details = "The new deadline also applies to work that the student has already handed in,\n"
               "so its late penalty may go away.\n",
    .examples = "hanoi extend hw1 student1 2027-01-20 23:59\n",
    .options = {extend_options},
    .run = extend,
};
