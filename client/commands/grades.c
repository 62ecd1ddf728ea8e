#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/text.h"
#include "cli/options.h"
#include "commands/grades_site.h"
#include "views/html/html.h"
#include "views/text/assignment_text.h"
#include "views/text/gradebook_text.h"
#include "views/text/grades_text.h"
#include "views/text/mistakes_text.h"
#include "views/text/review_text.h"
#include "views/text/terminal.h"
#include "wire/value.h"

static int compare_names(const json_t *one, const json_t *other)
{
    int order = strcasecmp(value_text(one, "user"), value_text(other, "user"));
    return order ? order : strcmp(value_text(one, "user"), value_text(other, "user"));
}

/* Feedback pages show the task, so a hidden group has none. */
static json_t *describe_group(const json_t *group)
{
    json_t *described = value_pick(group, "name", "possible");
    struct buffer task = {0};
    if (!value_flag(group, "hidden"))
        assignment_text_write_task(json_object_get(group, "settings"), &task);
    if (task.length)
        json_object_set_new(described, "task", value_clean_text(task.data, task.length - 1));
    buffer_deinit(&task);
    return described;
}

static json_t *list_groups(const json_t *terms)
{
    json_t *groups = json_array();
    size_t i;
    const json_t *group;
    json_array_foreach (json_object_get(terms, "groups"), i, group)
        json_array_append_new(groups, describe_group(group));
    return groups;
}

/* `options` ends with NULL. */
static bool has_any(const struct invocation *invocation, const char *const *options)
{
    while (*options && !invocation_has(invocation, *options))
        options++;
    return *options != NULL;
}

/* A file that we write must not lack a score that is still being judged. */
static bool must_wait(const struct invocation *invocation)
{
    static const char *const waiting[] = {"wait",     "review",       "csv",   "into", "html",
                                          "feedback", "feedback-zip", "times", NULL};
    return has_any(invocation, waiting);
}

/* Gives the grades as they are printed, and in `list` as they are decided from. */
static json_t *fetch_grades(struct invocation *invocation, bool student_view,
                            struct grade_list *list)
{
    json_auto_t *terms =
        rpc_call(&invocation->rpc, "assignment.get", options_course_params(invocation));
    if (!terms)
        return NULL;
    json_t *params = options_course_params(invocation);
    json_object_update_new(
        params, json_pack("{sb sb}", "wait", must_wait(invocation), "student_view", student_view));
    json_t *grades = rpc_call_pages(&invocation->rpc, "grade.list", params, "grades");
    if (!grades)
        return NULL;
    value_sort(grades, compare_names);
    json_auto_t *all_grades = json_pack("{ss}", "assignment", value_text(terms, "name"));
    json_object_update_new(all_grades,
                           value_pick(terms, "title", "lab", "description", "possible", "stale"));
    json_object_set_new(all_grades, "groups", list_groups(terms));
    json_object_update_new(all_grades, json_pack("{so so}", "mistakes", mistakes_text_count(grades),
                                                 "grades", grades));
    return grade_list_decode(list, all_grades, &invocation->error) ? json_incref(all_grades) : NULL;
}

static bool fetch_results(struct invocation *invocation, const json_t *all_grades,
                          bool student_view)
{
    size_t i;
    json_t *grade;
    json_array_foreach (json_object_get(all_grades, "grades"), i, grade) {
        json_t *result = json_null();
        if (value_has(grade, "submission"))
            result = rpc_call(&invocation->rpc, "job.get",
                              json_pack("{sI sb}", "id", value_integer(grade, "submission"),
                                        "student_view", student_view));
        if (json_object_set_new(grade, "result", result) != 0)
            return false;
    }
    return true;
}

static json_t *fetch_grades_with_results(struct invocation *invocation, bool student_view)
{
    SCOPED(grade_list) list = {0};
    json_auto_t *all_grades = fetch_grades(invocation, student_view, &list);
    return all_grades && fetch_results(invocation, all_grades, student_view)
               ? json_incref(all_grades)
               : NULL;
}

/* Feedback goes to students, so it shows only what they could see for themselves. */
static bool write_pages(struct invocation *invocation, const char *option)
{
    const char *path = invocation_value(invocation, option);
    bool feedback = strcmp(option, "feedback") == 0;
    if (!path)
        return true;
    json_auto_t *all_grades = fetch_grades_with_results(invocation, feedback);
    return all_grades && (feedback ? html_write_feedback : html_write_grades)(path, all_grades,
                                                                              &invocation->error);
}

/* A search for a fix changes the diagnosis, which pages and feedback show. */
static bool await_fixes(struct invocation *invocation)
{
    static const char *const showing[] = {"html", "feedback", "feedback-zip", "comments", NULL};
    if (!has_any(invocation, showing))
        return true;
    SCOPED(grade_list) list = {0};
    json_auto_t *all_grades = fetch_grades(invocation, false, &list);
    bool waited = all_grades != NULL;
    for (size_t i = 0; waited && i < list.count; i++) {
        const struct grade *grade = &list.items[i];
        if (!grade->submission || verdict_passes(grade->counted.result.verdict))
            continue;
        json_auto_t *result = rpc_call(
            &invocation->rpc, "job.get",
            json_pack("{sI sb}", "id", (json_int_t)grade->submission, "wait_for_fix", true));
        waited = result != NULL;
    }
    return waited;
}

static bool note_lateness(struct invocation *invocation)
{
    SCOPED(grade_list) list = {0};
    json_auto_t *all_grades = fetch_grades(invocation, false, &list);
    return all_grades && grades_site_note_lateness(invocation, &list);
}

/* Adds a report to the grades for each file that goes to the course site. */
static bool write_for_site(struct invocation *invocation, json_t *all_grades,
                           const struct grade_list *list)
{
    bool zip = invocation_has(invocation, "feedback-zip");
    bool comments = invocation_has(invocation, "comments");
    json_auto_t *feedback = zip || comments ? fetch_grades_with_results(invocation, true) : NULL;
    if (((zip || comments) && !feedback) ||
        (zip && json_object_set_new(all_grades, "feedback_zip",
                                    grades_site_write_zip(invocation, feedback)) != 0))
        return false;
    if (!invocation_has(invocation, "into"))
        return true;
    json_t *filling = grades_site_fill(invocation, list, comments ? feedback : NULL);
    return json_object_set_new(all_grades, "gradebook", filling) == 0;
}

/* False if there is no such report. */
static bool print_site_reports(const struct invocation *invocation, const json_t *all_grades,
                               FILE *out)
{
    const json_t *filling = json_object_get(all_grades, "gradebook");
    const json_t *zip = json_object_get(all_grades, "feedback_zip");
    if (filling)
        gradebook_text_print_filling(out, filling, invocation_value(invocation, "into"));
    if (zip)
        gradebook_text_print_zip(out, zip, invocation_value(invocation, "feedback-zip"));
    return filling || zip;
}

static void warn(const struct grade_list *list, json_int_t stale)
{
    const char *name = list->assignment;
    fflush(stdout);
    if (stale > 0)
        fprintf(stderr,
                "warning: the tests have changed since %lld submission%s judged; see 'hanoi "
                "rejudge %s'\n",
                stale, stale == 1 ? " was" : "s were", name);
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].unjudged > 0)
            fprintf(stderr,
                    "warning: the judge itself failed on work by %s; staff can run 'hanoi rejudge "
                    "%s'\n",
                    list->items[i].student.user, name);
}

/* A new copy, since the list of structs borrows from the grades that are left out. */
static json_t *choose_shown(const struct invocation *invocation, json_t *all_grades)
{
    json_t *shown = json_copy(all_grades), *grades = json_array(), *grade;
    size_t i;
    json_array_foreach (json_object_get(all_grades, "grades"), i, grade)
        if (!invocation_has(invocation, "review") || review_text_is_marked(grade))
            json_array_append(grades, grade);
    json_object_set_new(shown, "grades", grades);
    return shown;
}

static void print_grades(const struct invocation *invocation, const json_t *all_grades)
{
    bool csv = invocation_has(invocation, "csv");
    bool reported =
        !invocation->json && print_site_reports(invocation, all_grades, csv ? stderr : stdout);
    if (invocation->json)
        terminal_print_json(all_grades);
    else if (csv)
        grades_text_print_csv(all_grades);
    else if (invocation_has(invocation, "review"))
        grades_text_print_review(all_grades);
    else if (reported)
        return;
    else if (json_array_size(json_object_get(all_grades, "grades")) > 0)
        grades_text_print_table(all_grades);
    else
        fputs(value_flag(all_grades, "lab") ? "Nobody has started.\n"
                                            : "Nothing has been handed in.\n",
              stderr);
}

static int run(struct invocation *invocation)
{
    if (!invocation_check_not_both(invocation, "json", "csv") ||
        !grades_site_check_options(invocation) || !await_fixes(invocation) ||
        (invocation_has(invocation, "into") && !note_lateness(invocation)))
        return COMMAND_FAILED;
    SCOPED(grade_list) list = {0};
    json_auto_t *all_grades = fetch_grades(invocation, false, &list);
    if (all_grades && invocation_has(invocation, "times"))
        return invocation_show(invocation, grades_site_take_times(invocation, &list),
                               gradebook_text_print_times);
    if (!all_grades || !write_pages(invocation, "html") || !write_pages(invocation, "feedback") ||
        !write_for_site(invocation, all_grades, &list))
        return COMMAND_FAILED;
    json_auto_t *shown = choose_shown(invocation, all_grades);
    if (invocation_has(invocation, "csv") && !fetch_results(invocation, shown, false))
        return COMMAND_FAILED;
    print_grades(invocation, shown);
    warn(&list, value_integer(all_grades, "stale"));
    return EXIT_SUCCESS;
}

static const struct option_spec options[] = {
    {"review", 0, NULL, "list only the work that a teacher should check by hand, and say why"},
    {"csv", 0, NULL, "print a row for each student, as CSV"},
    {"feedback", 0, "DIR", "write a web page for each student"},
    {"wait", 0, NULL,
     "first wait until all work is judged; options that write a file or CSV always do this"},
    {0},
};

const struct command grades_command = {
    .name = "grades",
    .section = SECTION_PROGRAMS,
    .arguments = "ASSIGNMENT [USER]",
    .least_arguments = 1,
    .most_arguments = 2,
    .summary = "Show your grade; staff see all grades and the common mistakes",
    .examples = "hanoi grades hw1\n"
                "hanoi grades hw1 --review\n"
                "hanoi grades hw1 --into gradebook.csv --feedback pages\n"
                "hanoi grades hw1 --times worksheet.csv --apply\n",
    .options = {options, options_html, grades_site_options},
    .run = run,
};
