#include "commands/grades_site.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "assignment/datetime.h"
#include "base/memory.h"
#include "cli/options.h"
#include "gradebook/gradebook.h"
#include "gradebook/match.h"
#include "submissions/feedback_zip.h"
#include "system/io.h"
#include "system/output_file.h"
#include "views/html/html.h"
#include "views/text/gradebook_text.h"
#include "wire/value.h"

const struct option_spec grades_site_options[] = {
    {"into", 0, "FILE", "fill a column of a gradebook that the course site exported"},
    {"column", 0, "HEADING",
     "with --into: the column to fill, if its heading does not name the assignment"},
    {"comments", 0, NULL, "with --into: also fill the feedback comments of Moodle's worksheet"},
    {"feedback-zip", 0, "FILE", "write feedback as a zip for Moodle's or Canvas's upload"},
    {"download", 0, "FILE",
     "with --feedback-zip: the site's zip of submissions, from which the names are taken"},
    {"times", 0, "FILE",
     "read the times of handing in from Moodle's worksheet, and show what they would change"},
    {"zone", 0, "ZONE", "with --times: the worksheet's time zone (default: this machine's)"},
    {"apply", 0, NULL, "with --times: give the imported work those times"},
    {0},
};

bool grades_site_check_options(struct invocation *invocation)
{
    static const char *const needs[][2] = {
        {"column", "into"},           {"comments", "into"}, {"feedback-zip", "download"},
        {"download", "feedback-zip"}, {"zone", "times"},    {"apply", "times"},
    };
    static const char *const outputs[] = {"into", "review",   "csv",
                                          "html", "feedback", "feedback-zip"};
    for (size_t i = 0; i < LENGTH_OF(needs); i++)
        if (!invocation_check_needs(invocation, needs[i][0], needs[i][1]))
            return false;
    for (size_t i = 0; i < LENGTH_OF(outputs); i++)
        if (invocation_has(invocation, "times") && invocation_has(invocation, outputs[i]))
            return error_set(&invocation->error, ERROR_USAGE,
                             "use --times first, and --%s in a second command", outputs[i]);
    return true;
}

static bool add_comments(struct buffer *csv, const struct grade_list *list, const json_t *feedback,
                         json_t *filling, struct error *error)
{
    json_auto_t *comments = json_object();
    size_t i;
    const json_t *grade;
    json_array_foreach (json_object_get(feedback, "grades"), i, grade) {
        SCOPED(buffer) text = {0};
        gradebook_text_add_feedback(&text, grade, " ");
        json_object_set_new(comments, value_text(grade, "user"), json_string(buffer_string(&text)));
    }
    struct buffer out = {0};
    json_t *report = gradebook_fill_comments(csv->data, csv->length, list, comments, &out, error);
    buffer_deinit(csv);
    *csv = out;
    return json_object_set_new(filling, "comments", report) == 0;
}

/* Only staff's notes are kept, but a student may fill in a list too. */
static bool note_lateness(struct invocation *invocation, const char *user, const json_t *text)
{
    json_t *params = options_course_params(invocation);
    json_object_update_new(params,
                           json_pack("{ss ss*}", "user", user, "text", json_string_value(text)));
    json_auto_t *reply = rpc_call(&invocation->rpc, "grade.note_lateness", params);
    return reply || error_is(&invocation->error, "forbidden");
}

bool grades_site_note_lateness(struct invocation *invocation, const struct grade_list *list)
{
    const char *path = invocation_value(invocation, "into");
    SCOPED(buffer) csv = {0};
    if (!io_read_file(path, &csv, GRADEBOOK_LIMIT_BYTES, &invocation->error))
        return false;
    json_auto_t *said = gradebook_read_lateness(csv.data, csv.length, list, &invocation->error);
    if (!said)
        return error_prefix(&invocation->error, "%s", path);
    for (size_t i = 0; i < list->count; i++) {
        const struct grade *grade = &list->items[i];
        const json_t *text = json_object_get(said, grade->student.user);
        bool is_news =
            json_is_string(text) || (text && review_has(&grade->review, REVIEW_LATE_ON_SITE));
        if (is_news && !note_lateness(invocation, grade->student.user, text))
            return false;
    }
    return true;
}

json_t *grades_site_fill(struct invocation *invocation, const struct grade_list *list,
                         const json_t *feedback)
{
    const char *path = invocation_value(invocation, "into");
    struct error *error = &invocation->error;
    SCOPED(buffer) csv = {0};
    SCOPED(buffer) filled = {0};
    if (!io_read_file(path, &csv, GRADEBOOK_LIMIT_BYTES, error))
        return NULL;
    json_auto_t *filling = gradebook_fill(csv.data, csv.length, list,
                                          invocation_value(invocation, "column"), &filled, error);
    if (!filling || (feedback && !add_comments(&filled, list, feedback, filling, error))) {
        error_prefix(error, "%s", path);
        return NULL;
    }
    return output_file_write(path, &output_file_edited, filled.data, filled.length, error)
               ? json_incref(filling)
               : NULL;
}

/* Both the number and the name must agree, in case this is another assignment's download. */
static const char *find_entry(const json_t *entries, const json_t *grade)
{
    char *name = match_name_of(&(struct student){.user = value_text(grade, "user"),
                                                 .site_id = value_string(grade, "site_id")});
    const char *found = NULL;
    size_t i;
    const json_t *entry;
    json_array_foreach (entries, i, entry)
        if (!found && value_is(entry, "site_id", value_text(grade, "site_id")) &&
            value_is(entry, "name", name))
            found = value_text(entry, "entry");
    free(name);
    return found;
}

static json_t *make_feedback(enum site site, const json_t *feedback, const json_t *grade)
{
    SCOPED(buffer) text = {0};
    if (site == SITE_CANVAS) {
        gradebook_text_add_feedback(&text, grade, "\n");
        buffer_append_string(&text, "\n");
    } else {
        html_add_feedback(&text, feedback, grade);
    }
    return value_bytes(text.data, text.length);
}

json_t *grades_site_write_zip(struct invocation *invocation, const json_t *feedback)
{
    const char *path = invocation_value(invocation, "feedback-zip");
    const char *download = invocation_value(invocation, "download");
    enum site site;
    json_auto_t *entries = feedback_zip_list_entries(download, &site, &invocation->error);
    if (!entries)
        return NULL;
    json_auto_t *files = json_object(), *left_out = json_array();
    size_t i;
    const json_t *grade;
    json_array_foreach (json_object_get(feedback, "grades"), i, grade) {
        const char *entry = find_entry(entries, grade);
        if (entry)
            json_object_set_new(files, entry, make_feedback(site, feedback, grade));
        else
            json_array_append(left_out, json_object_get(grade, "user"));
    }
    if (json_object_size(files) == 0) {
        error_set(&invocation->error, ERROR_USAGE,
                  "nobody with a file in %s has a grade here; give the download that you imported",
                  download);
        return NULL;
    }
    if (!feedback_zip_write(path, files, &invocation->error))
        return NULL;
    return json_pack("{sI sO}", "written", (json_int_t)json_object_size(files), "left_out",
                     left_out);
}

static json_t *read_times(struct invocation *invocation, const struct grade_list *list)
{
    const char *path = invocation_value(invocation, "times");
    const char *zone = invocation_value(invocation, "zone");
    SCOPED(buffer) csv = {0};
    if (!io_read_file(path, &csv, GRADEBOOK_LIMIT_BYTES, &invocation->error))
        return NULL;
    json_t *times =
        gradebook_read_times(csv.data, csv.length, list, zone ? zone : "", &invocation->error);
    if (!times)
        error_prefix(&invocation->error, "%s", path);
    return times;
}

/* A new object: each user's last import, which is the one that the site's time is about. */
static json_t *find_last_imports(struct invocation *invocation)
{
    json_auto_t *submissions = rpc_call_pages(&invocation->rpc, "submission.list",
                                              options_course_params(invocation), "submissions");
    if (!submissions)
        return NULL;
    json_t *imports = json_object(), *submission;
    size_t i;
    json_array_foreach (submissions, i, submission)
        if (value_flag(submission, "imported") && !value_flag(submission, "withdrawn"))
            json_object_set(imports, value_text(submission, "user"), submission);
    return imports;
}

static bool redate(struct invocation *invocation, const json_t *submission, time_t seconds,
                   json_t *report)
{
    char at[DATETIME_SIZE];
    strftime(at, sizeof at, "%Y-%m-%d %H:%M:%S UTC", gmtime_r(&seconds, &(struct tm){0}));
    json_auto_t *reply =
        rpc_call(&invocation->rpc, "submission.redate",
                 json_pack("{sI ss ss sb}", "id", value_integer(submission, "id"), "at", at, "why",
                           "the course site's time", "preview", !value_flag(report, "applied")));
    if (!reply)
        return false;
    json_array_append_new(
        json_object_get(report, "dated"),
        value_pick(reply, "user", "id", "received", "received_text", "late", "penalty"));
    return json_array_extend(json_object_get(report, "changes"),
                             json_object_get(reply, "changes")) == 0;
}

/* A time after the import belongs to newer files, and must not make the imported ones late. */
static const char *find_obstacle(const json_t *submission, json_int_t seconds)
{
    if (!submission)
        return "their work was not imported from the site";
    if (!seconds)
        return "the worksheet has no time for them";
    if (seconds > value_integer(submission, "created"))
        return "the site's time is after the import, so import a new download, or check --zone";
    return NULL;
}

static bool take_time(struct invocation *invocation, const char *user, const json_t *submission,
                      json_int_t seconds, json_t *report)
{
    const char *obstacle = find_obstacle(submission, seconds);
    if (obstacle && (submission || seconds))
        json_array_append_new(json_object_get(report, "warnings"),
                              json_sprintf("%s was not dated: %s.", user, obstacle));
    return obstacle || value_integer(submission, "received") == seconds ||
           redate(invocation, submission, (time_t)seconds, report);
}

json_t *grades_site_take_times(struct invocation *invocation, const struct grade_list *list)
{
    json_auto_t *times = read_times(invocation, list);
    json_auto_t *imports = times ? find_last_imports(invocation) : NULL;
    if (!imports)
        return NULL;
    json_auto_t *report =
        json_pack("{ss sb s[] s[] s[]}", "assignment", list->assignment, "applied",
                  invocation_has(invocation, "apply"), "dated", "changes", "warnings");
    for (size_t i = 0; i < list->count; i++) {
        const char *user = list->items[i].student.user;
        if (!take_time(invocation, user, json_object_get(imports, user), value_integer(times, user),
                       report))
            return NULL;
    }
    return json_incref(report);
}
