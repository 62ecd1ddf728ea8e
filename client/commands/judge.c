#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/options.h"
#include "exercise/plan.h"
#include "export/junit.h"
#include "rpc/batch.h"
#include "rpc/upload.h"
#include "submissions/same_files.h"
#include "views/html/html.h"
#include "views/text/progress.h"
#include "views/text/result_text.h"
#include "views/text/submissions_text.h"
#include "views/text/terminal.h"
#include "wire/codec.h"

struct judging {
    const struct invocation *invocation;
    json_t *results;
    int exit_code;
    struct progress progress;
    struct same_files same_files;
    size_t answered;
    bool is_alone; /* there is only one submission */
    bool has_shown_verdict;
};

/* Adds what the daemon cannot know, since it sees one submission at a time, or none. */
static void extend_review(struct judging *judging, json_t *result)
{
    struct review review = {0};
    codec_decode_review(json_object_get(result, "review"), &review);
    if (value_has(result, "error"))
        review_add(&review, REVIEW_NOT_JUDGED, "It could not be judged: %s",
                   value_text(json_object_get(result, "error"), "message"));
    same_files_review(&judging->same_files, judging->answered++, &review);
    json_object_set_new(result, "review", codec_encode_review(&review));
}

static void on_result(void *context, json_t *result)
{
    struct judging *judging = context;
    extend_review(judging, result);
    progress_clear(&judging->progress);
    judging->exit_code =
        verdict_combine_exit_codes(judging->exit_code, result_text_exit_code(result));
    if (judging->invocation->json)
        terminal_print_json(result);
    if (!judging->invocation->json || invocation_has(judging->invocation, "html") ||
        invocation_has(judging->invocation, "junit"))
        json_array_append(judging->results, result);
    progress_add(&judging->progress, 1);
}

static void on_verdict(void *context, json_t *result)
{
    struct judging *judging = context;
    if (!judging->is_alone || judging->invocation->json ||
        invocation_has(judging->invocation, "csv"))
        return;
    result_text_print_tests(result);
    fflush(stdout);
    judging->has_shown_verdict = true;
}

static struct submissions *find_submissions(struct invocation *invocation)
{
    enum submissions_kind kind = invocation_has(invocation, "class")    ? SUBMISSIONS_CLASS
                                 : invocation_has(invocation, "single") ? SUBMISSIONS_ONE
                                                                        : SUBMISSIONS_ANY;
    struct submissions *submissions = submissions_new(
        invocation->arguments, invocation->argument_count, kind, &invocation->error);
    if (submissions)
        submissions_text_print_notes(submissions);
    return submissions;
}

static bool judge_all(struct invocation *invocation, const json_t *params, struct judging *judging)
{
    struct submissions *submissions = find_submissions(invocation);
    if (!submissions)
        return false;
    size_t count = submissions_count(submissions);
    progress_init(&judging->progress, "judging", PROGRESS_ITEMS, count);
    judging->is_alone = count == 1;
    judging->progress.enabled &= count > 1;
    same_files_init(&judging->same_files, submissions);
    bool judged = batch_run(&(struct batch){.rpc = &invocation->rpc,
                                            .submissions = submissions,
                                            .params = params,
                                            .on_verdict = on_verdict,
                                            .on_result = on_result,
                                            .context = judging});
    progress_clear(&judging->progress);
    same_files_deinit(&judging->same_files);
    submissions_free(submissions);
    return judged;
}

static bool upload_teachers_files(struct invocation *invocation, json_t *params)
{
    struct file_set set = {0};
    json_int_t upload_id = 0;
    bool read = true;
    for (size_t i = 0; read && i < invocation->option_count; i++) {
        const char *option = invocation->options[i].spec->name,
                   *path = invocation->options[i].value;
        if (strcmp(option, "with") == 0 || strcmp(option, "helper") == 0 ||
            strcmp(option, "expect-from") == 0)
            read = file_set_add_teacher_path(&set, option, path, path, &invocation->error);
    }
    bool sent = read && upload_send(&invocation->rpc, &set, &upload_id);
    if (upload_id)
        json_object_set_new(params, "with", json_integer(upload_id));
    file_set_deinit(&set);
    return sent;
}

static json_t *params_from_settings(struct invocation *invocation, json_t *settings)
{
    json_auto_t *params = json_pack("{sO}", "settings", settings);
    struct plan plan;
    if (!plan_init(&plan, settings, &invocation->error) ||
        !upload_teachers_files(invocation, params))
        return NULL;
    return json_incref(params);
}

/* A bare word is a name even where a file has it, as a student's compiled hw1 well may. */
static bool names_a_file(const char *text)
{
    const char *dot = strrchr(text, '.');
    return strchr(text, '/') || (dot && (strcasecmp(dot, ".ini") == 0 || access(text, F_OK) == 0));
}

static json_t *params_from_assignment(struct invocation *invocation, const char *assignment)
{
    bool is_file = names_a_file(assignment);
    json_t *params = is_file ? upload_assignment(&invocation->rpc, assignment) : json_object();
    if (!is_file)
        options_set_text(params, "assignment", assignment);
    json_object_set_new(params, "hidden", json_boolean(invocation_has(invocation, "hidden")));
    json_object_set_new(params, "student_view",
                        json_boolean(invocation_has(invocation, "student-view")));
    return params;
}

static json_t *read_params(struct invocation *invocation)
{
    const char *assignment = invocation_value(invocation, "assignment");
    json_auto_t *settings = options_read_settings(invocation);
    json_t *params = NULL;
    const char *files = invocation_has(invocation, "helper") ? "helper" : "with";
    if (assignment && (json_object_size(settings) > 0 || invocation_has(invocation, files)))
        error_set(&invocation->error, ERROR_USAGE,
                  "an assignment has its own tests and files; leave out --%s",
                  json_object_size(settings) > 0 ? json_object_iter_key(json_object_iter(settings))
                                                 : files);
    else if (invocation_check_needs(invocation, "hidden", "assignment") &&
             invocation_check_needs(invocation, "student-view", "assignment"))
        params = assignment ? params_from_assignment(invocation, assignment)
                            : params_from_settings(invocation, settings);
    json_object_set_new(params, "no_sandbox",
                        json_boolean(invocation_has(invocation, "no-sandbox")));
    return params;
}

static int print_results(struct invocation *invocation, const struct judging *judging)
{
    const json_t *first = json_array_get(judging->results, 0),
                 *error = json_object_get(first, "error");
    if (invocation_has(invocation, "csv"))
        result_text_print_csv(judging->results);
    else if (json_array_size(judging->results) > 1)
        result_text_print_table(judging->results);
    else if (error)
        return invocation_fail(invocation, value_text(error, "code"), "%s",
                               value_text(error, "message"));
    else if (judging->has_shown_verdict)
        result_text_print_cause(first);
    else if (first)
        result_text_print_one(first);
    if (!invocation_has(invocation, "csv"))
        submissions_text_print_file_notes(judging->results);
    return judging->exit_code;
}

static bool ends_like_a_submission(const struct invocation *invocation, const char *path)
{
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending && i < invocation->argument_count; i++) {
        const char *other = strrchr(invocation->arguments[i], '.');
        if (other && strcmp(ending, other) == 0)
            return true;
    }
    return false;
}

/* An empty file may be replaced, as mktemp makes one. But in `--junit *.py` it is a student's. */
static bool check_file(struct invocation *invocation, const char *option,
                       const struct output_file_kind *kind)
{
    const char *path = invocation_value(invocation, option);
    struct stat old;
    if (path && stat(path, &old) == 0 && old.st_size == 0 &&
        ends_like_a_submission(invocation, path))
        return error_set(
            &invocation->error, ERROR_USAGE,
            "%s looks like a submission, so it was not replaced; give --%s the name of a new file",
            path, option);
    return !path || output_file_check(path, kind, &invocation->error);
}

static bool write_files(struct invocation *invocation, const json_t *results)
{
    const char *page = invocation_value(invocation, "html");
    const char *junit = invocation_value(invocation, "junit");
    return (!page || html_write_results(page, results, &invocation->error)) &&
           (!junit || junit_write(junit, results, &invocation->error));
}

static int show_submissions(struct invocation *invocation)
{
    struct submissions *submissions = find_submissions(invocation);
    int exit_code =
        submissions ? submissions_text_print(submissions, invocation->json) : COMMAND_FAILED;
    submissions_free(submissions);
    return exit_code;
}

static int run(struct invocation *invocation)
{
    if (!invocation_check_not_both(invocation, "json", "csv") ||
        !invocation_check_not_both(invocation, "class", "single"))
        return COMMAND_FAILED;
    if (invocation_has(invocation, "dry-run"))
        return show_submissions(invocation);
    if (!check_file(invocation, "html", &html_page) ||
        !check_file(invocation, "junit", &junit_report))
        return COMMAND_FAILED;
    json_auto_t *params = read_params(invocation);
    json_auto_t *results = json_array();
    struct judging judging = {.invocation = invocation, .results = results};
    if (!params || !judge_all(invocation, params, &judging))
        return COMMAND_FAILED;
    int status = invocation->json ? judging.exit_code : print_results(invocation, &judging);
    return write_files(invocation, results) ? status : COMMAND_FAILED;
}

static const struct option_spec sizes[] = {
    {"disks", 'n', "LIST", "the numbers of disks to test, such as 5 or 1-4,10 (default: 1-8)"},
    {0},
};

static const struct option_spec options[] = {
    {"with", 0, "FILE",
     "add your own file to each program, such as a driver (a main that calls it); may be repeated"},
    {"helper", 0, "FILE", "like --with, but a main in FILE is never run"},
    {"assignment", 0, "FILE|NAME", "run an assignment's tests; this uses no attempt"},
    {"hidden", 0, NULL, "with --assignment: also run the hidden tests, if you may see them"},
    {"student-view", 0, NULL, "with --assignment: show only what a student would see"},
    {"class", 0, NULL, "PATH holds a folder or a file for each student"},
    {"single", 0, NULL, "all the PATHs are one person's submission"},
    {"dry-run", 0, NULL, "show which files belong to each student, and run nothing"},
    {"csv", 0, NULL, "print the table as CSV"},
    {"junit", 0, "FILE", "also write JUnit XML, for CI"},
    {0},
};

const struct command judge_command = {
    .name = "judge",
    .section = SECTION_PROGRAMS,
    .arguments = "PATH...",
    .least_arguments = 1,
    .most_arguments = COMMAND_ANY_NUMBER,
    .summary = "Compile, run and judge programs, and name their bugs",
    .details = "Each PATH is one submission: a file, a folder or an archive. It can also be a\n"
               "whole class's work, downloaded from a course site. A program gets the number of\n"
               "disks on stdin and as its first argument. It may print its moves in any way.\n",
    .examples = "hanoi judge solver.c\n"
                "hanoi judge -n 1-10 --to any --csv submissions/* > verdicts.csv\n",
    .options = {sizes, PUZZLE_OPTIONS_BUT_DISKS, plan_label_options, plan_reader_options,
                plan_format_options, plan_program_options, options, options_sandbox, options_html},
    .run = run,
};
