/*
 * Each candidate is a job of its own, which is dropped at the first of three stages that it fails:
 * the smallest test that failed, all the groups, and two larger sizes.
 *
 * Whether a student is offered a fix must not depend on what a hidden group holds. So a visible
 * failure is mended without the hidden groups, which are tried afterwards for those who see them.
 */
#include "fix_search.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "base/memory.h"
#include "base/text.h"
#include "program/code.h"
#include "program/place.h"
#include "system/io.h"

enum {
    LARGER_SIZES = 2,
    WALL_PER_CPU = 12,   /* for programs that sleep, which costs no CPU time */
    SMALL_TEST_MS = 600, /* in which any runtime starts, and prints a small answer */
    SMALL_DISKS = 8,
};

/* The program with one candidate's edits. */
struct edited_job {
    const struct fix_search *search;
    struct job job;
    struct string_list texts; /* of the files that it has edited */
};

static uint64_t rusage_ms(int who)
{
    struct rusage usage;
    getrusage(who, &usage);
    return (uint64_t)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000 +
           (uint64_t)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1000;
}

/* Ours, and that of every sandbox that has been closed. */
static uint64_t cpu_ms(void)
{
    return rusage_ms(RUSAGE_SELF) + rusage_ms(RUSAGE_CHILDREN);
}

static uint64_t ms_left(const struct fix_search *search)
{
    uint64_t used = cpu_ms();
    return used < search->failed->fix_ms && io_now_ms() < search->ends_at_ms
               ? search->failed->fix_ms - used
               : 0;
}

static struct source_uploads copy_uploads(const struct source_uploads *uploads)
{
    struct source_uploads copy = {memory_new(uploads->count + 1, sizeof *copy.files),
                                  uploads->count};
    memcpy(copy.files, uploads->files, uploads->count * sizeof *copy.files);
    return copy;
}

/* A job for the same files, with room for all the groups but none of them yet. */
static void copy_job(struct job *copy, const struct job *job)
{
    job_init(copy, job->group_count);
    copy->group_count = 0;
    copy->confined = job->confined;
    copy->verdicts_only = true;
    copy->request.recipes = job->request.recipes;
    copy->request.files = copy_uploads(&job->request.files);
    copy->request.with = copy_uploads(&job->request.with);
    for (size_t i = 0; i < job->request.languages.count; i++)
        string_list_add(&copy->request.languages, job->request.languages.items[i]);
}

static void add_group(struct job *job, const struct job_group *group, uint64_t most_ms)
{
    struct job_group *copy = &job->groups[job->group_count++];
    *copy = (struct job_group){.plan = group->plan, .hidden = group->hidden};
    copy->plan.cpu_ms = (uint64_t)count_min(copy->plan.cpu_ms, most_ms);
}

const struct student_file *fix_search_find_file(const struct fix_search *search, const char *name)
{
    for (size_t i = 0; i < search->file_count; i++)
        if (strcmp(search->files[i].name, name) == 0)
            return &search->files[i];
    return NULL;
}

static void edited_job_init(struct edited_job *edited, const struct fix_search *search,
                            const struct fix *fix)
{
    *edited = (struct edited_job){.search = search};
    copy_job(&edited->job, search->job);
    for (size_t i = 0; i < edited->job.request.files.count; i++) {
        struct source_upload *upload = &edited->job.request.files.files[i];
        const struct student_file *file = fix_search_find_file(search, upload->name);
        if (!file)
            continue;
        char *text = fix_apply(fix, file);
        upload->bytes = text;
        upload->length = strlen(text);
        string_list_take(&edited->texts, text);
    }
}

static void edited_job_deinit(struct edited_job *edited)
{
    job_deinit(&edited->job);
    string_list_deinit(&edited->texts);
}

static bool passes(const struct edited_job *edited, const struct group_result *result)
{
    if (result->fixed_size && !failure_had_fixed_size(&edited->search->failure, result->fixed_size))
        return false;
    return verdict_passes(result->report.verdict) ||
           (result->report.verdict == VERDICT_FIXED_SIZE && result->accepted_by.any_size);
}

/* Recursion is left to the real groups: it takes another run, and a larger size than some have. */
static bool passes_extra(struct edited_job *edited, struct job_group *group)
{
    group->plan.recursion = RECURSION_UNKNOWN;
    job_run_extra(&edited->job, group);
    bool passed = passes(edited, &group->result);
    group_result_deinit(&group->result);
    return passed;
}

static void keep_only_failure(struct plan *plan, const struct failure *failure)
{
    for (int i = 1; i < plan->test_count; i++)
        if (plan->puzzles[i].disks == failure->disks)
            plan->puzzles[0] = plan->puzzles[i];
    plan->test_count = 1;
}

/* A small test gets little more time than it took before, so that an endless loop costs little. */
static bool passes_smallest_failure(struct edited_job *edited)
{
    const struct failure *failure = &edited->search->failure;
    struct job_group group = {.plan = edited->search->failed->plan};
    struct plan *plan = &group.plan;
    if (!plan->cases) /* or the tests are one run already */
        keep_only_failure(plan, failure);
    if (job_largest_size(&group) <= SMALL_DISKS)
        plan->cpu_ms = (uint64_t)count_min(plan->cpu_ms, 2 * failure->cpu_ms + SMALL_TEST_MS);
    return passes_extra(edited, &group);
}

static bool passes_groups(struct edited_job *edited)
{
    job_run(&edited->job);
    for (size_t i = 0; i < edited->job.group_count; i++)
        if (!passes(edited, &edited->job.groups[i].result))
            return false;
    return true;
}

/* The next sizes of the largest group that has any. False if all are puzzles of one size. */
static bool plan_larger(const struct job *job, struct plan *larger)
{
    const struct job_group *largest = NULL, *end = job->groups + job->group_count;
    for (const struct job_group *group = job->groups; group < end; group++)
        if ((!largest || job_largest_size(group) > job_largest_size(largest)) &&
            plan_init_larger(larger, &group->plan, LARGER_SIZES))
            largest = group;
    return largest && plan_init_larger(larger, &largest->plan, LARGER_SIZES);
}

/* The limits of time and output were set for smaller puzzles. */
static bool passes_larger(struct edited_job *edited)
{
    struct job_group group = {0};
    if (!plan_larger(&edited->job, &group.plan))
        return true;
    group.plan.cpu_ms = ms_left(edited->search) + 1;
    group.plan.wall_ms += WALL_PER_CPU * group.plan.cpu_ms;
    group.plan.output_bytes = 0;
    return passes_extra(edited, &group);
}

/* The size of a program that is right, but does not pass because it has only that one. Or 0. */
static int find_fixed_size(const struct job *job)
{
    for (size_t i = 0; i < job->group_count; i++)
        if (job->groups[i].result.report.verdict == VERDICT_FIXED_SIZE)
            return job->groups[i].result.fixed_size;
    return 0;
}

static bool try_candidate(struct fix_search *search, const struct fix *fix)
{
    SCOPED(edited_job) edited;
    edited_job_init(&edited, search, fix);
    for (size_t i = 0; i < search->job->group_count; i++)
        if (search->failed->hidden || !search->job->groups[i].hidden)
            add_group(&edited.job, &search->job->groups[i], ms_left(search) + 1);
    if (!passes_smallest_failure(&edited) || !passes_groups(&edited) || !passes_larger(&edited))
        return false;
    search->fixed_size = find_fixed_size(&edited.job);
    return true;
}

static bool passes_hidden(const struct fix_search *search)
{
    SCOPED(edited_job) edited;
    edited_job_init(&edited, search, search->fix);
    for (size_t i = 0; !search->failed->hidden && i < search->job->group_count; i++)
        if (search->job->groups[i].hidden)
            add_group(&edited.job, &search->job->groups[i], UINT64_MAX);
    return !edited.job.group_count || passes_groups(&edited);
}

/* A program that was only just too slow would seem to be mended by any edit. */
static bool passes_unedited(const struct fix_search *search)
{
    SCOPED(edited_job) edited;
    edited_job_init(&edited, search, &(struct fix){0});
    add_group(&edited.job, search->failed, UINT64_MAX);
    return passes_smallest_failure(&edited);
}

/* The command that lists functions is given the files that make the program, and no others. */
static bool is_listed(const struct program *code, const char *uploaded_name)
{
    for (size_t i = 0; i < code->run.count; i++) {
        const char *name = code->run.items[i];
        text_skip_prefix(&name, "./");
        struct place place = place_of(code, name, 1);
        if (place.line && strcmp(place.file, uploaded_name) == 0)
            return true;
    }
    return false;
}

static void add_file(struct fix_search *search, const struct source_upload *upload)
{
    struct buffer text = {0};
    buffer_append(&text, upload->bytes, upload->length);
    code_normalize(&text);
    search->files[search->file_count++] = (struct student_file){
        .name = memory_strdup(upload->name),
        .text = buffer_string(&text),
    };
}

static enum asked find_asked(const struct plan *plan)
{
    if (!plan_asks_for_value(plan))
        return ASKED_MOVES;
    return plan->steps ? ASKED_OTHER : ASKED_COUNT;
}

static void propose(struct fix_search *search)
{
    struct program_request request = search->job->request;
    request.purpose = PROGRAM_OUTLINE;
    SCOPED(program) code = {0};
    struct refusal unused;
    if (!program_init(&code, &request, &unused))
        return;
    search->files = memory_new(request.files.count + 1, sizeof *search->files);
    for (size_t i = 0; i < request.files.count; i++)
        if (is_listed(&code, request.files.files[i].name))
            add_file(search, &request.files.files[i]);
    candidates_init(&search->candidates,
                    &(struct failed_program){.recipe = code.recipe,
                                             .files = search->files,
                                             .file_count = search->file_count,
                                             .clues = search->failure.clues,
                                             .asked = find_asked(&search->failed->plan)});
}

void fix_search_run(struct fix_search *search)
{
    search->ends_at_ms = io_now_ms() + WALL_PER_CPU * search->failed->fix_ms;
    propose(search);
    for (size_t i = 0; !search->fix && i < search->candidates.count && ms_left(search); i++)
        if (try_candidate(search, &search->candidates.fixes[i]))
            search->fix = &search->candidates.fixes[i];
    if (search->fix && search->failure.exceeded_limit && passes_unedited(search))
        search->fix = NULL;
    search->fails_hidden = search->fix && !passes_hidden(search);
}

void fix_search_deinit(struct fix_search *search)
{
    candidates_deinit(&search->candidates);
    for (size_t i = 0; i < search->file_count; i++) {
        free(search->files[i].name);
        free(search->files[i].text);
    }
    free(search->files);
}
