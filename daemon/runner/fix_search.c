/*
 * The failing group is judged once more, for evidence. Each candidate is then a job of its own,
 * which is dropped at the first of three stages that it fails: the smallest test that failed, all
 * the groups, and two larger sizes.
 *
 * Whether a student is offered a fix must not depend on what a hidden group holds. So a visible
 * failure is mended without the hidden groups, which are tried afterwards for those who see them.
 */
#include "fix_search.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

#include "base/memory.h"

enum {
    LARGER_SIZES = 2,
    WALL_PER_CPU = 12,   /* for programs that sleep, which costs no CPU time */
    EVIDENCE_MS = 1000,  /* for each test of the original, so that a loop leaves time to mend it */
    SMALL_TEST_MS = 600, /* in which any runtime starts, and prints a small answer */
    SMALL_MOVES = 1023,
};

/* The program with one candidate's edits. */
struct trial {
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

static uint64_t steady_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

static uint64_t ms_left(const struct fix_search *search)
{
    uint64_t used = cpu_ms();
    return used < search->ends_at_cpu_ms && steady_ms() < search->ends_at_ms
               ? search->ends_at_cpu_ms - used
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
    copy->is_trial = true;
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

static const struct group_result *original_result(const struct fix_search *search)
{
    return &search->original.groups[0].result;
}

static void trial_init(struct trial *trial, const struct fix_search *search, const struct fix *fix)
{
    *trial = (struct trial){.search = search};
    copy_job(&trial->job, search->job);
    for (size_t i = 0; i < trial->job.request.files.count; i++) {
        struct source_upload *upload = &trial->job.request.files.files[i];
        const struct student_file *file = failure_find_file(&search->failure, upload->name);
        if (!file)
            continue;
        char *text = fix_apply(fix, file);
        upload->bytes = text;
        upload->length = strlen(text);
        string_list_take(&trial->texts, text);
    }
}

static void trial_deinit(struct trial *trial)
{
    job_deinit(&trial->job);
    string_list_deinit(&trial->texts);
}

/* A mistake can hide the size, or shift it; but not when the tower only ends on the wrong peg. */
static bool had_fixed_size(const struct group_result *original, int size)
{
    if (original->fixed_size)
        return original->fixed_size == size || !original->accepted_by.to_any;
    for (int i = 0; i < original->set.count; i++)
        if (original->set.tests[i]->execution.took_input)
            return false;
    return true;
}

static bool passes(const struct trial *trial, const struct group_result *result)
{
    if (result->fixed_size && !had_fixed_size(original_result(trial->search), result->fixed_size))
        return false;
    return verdict_passes(result->report.verdict) ||
           (result->report.verdict == VERDICT_FIXED_SIZE && result->accepted_by.any_size);
}

/* Recursion is left to the real groups: it takes another run, and a larger size than some have. */
static bool passes_extra(struct trial *trial, struct job_group *group)
{
    group->plan.recursion = RECURSION_UNKNOWN;
    job_run_extra(&trial->job, group);
    bool passed = passes(trial, &group->result);
    group_result_deinit(&group->result);
    return passed;
}

/* Little more than the original took, so that an endless loop costs little. */
static uint64_t ms_for_smallest(const struct test_run *failed)
{
    bool has_ended = failed && !test_run_passed_limit(failed);
    uint64_t took = has_ended ? failed->execution.end.cpu_ms : 0;
    bool is_small = !failed || failed->report.optimum.moves <= SMALL_MOVES;
    return is_small ? 2 * took + SMALL_TEST_MS : UINT64_MAX;
}

static bool passes_smallest_failure(struct trial *trial)
{
    const struct group_result *original = original_result(trial->search);
    const struct test_run *failed = test_set_first_failure(&original->set);
    struct job_group group = {.plan = trial->search->failed->plan};
    if (failed && !original->fixed_size)
        group.plan.puzzles[0] = failed->execution.given;
    group.plan.test_count = 1;
    group.plan.cpu_ms = (uint64_t)count_min(group.plan.cpu_ms, ms_for_smallest(failed));
    return passes_extra(trial, &group);
}

static bool passes_groups(struct trial *trial)
{
    job_run(&trial->job);
    for (size_t i = 0; i < trial->job.group_count; i++)
        if (!passes(trial, &trial->job.groups[i].result))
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
static bool passes_larger(struct trial *trial)
{
    struct job_group group = {0};
    if (!plan_larger(&trial->job, &group.plan))
        return true;
    group.plan.cpu_ms = ms_left(trial->search) + 1;
    group.plan.wall_ms += WALL_PER_CPU * group.plan.cpu_ms;
    group.plan.output_bytes = 0;
    return passes_extra(trial, &group);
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
    SCOPED(trial) trial;
    trial_init(&trial, search, fix);
    for (size_t i = 0; i < search->job->group_count; i++)
        if (search->failed->hidden || !search->job->groups[i].hidden)
            add_group(&trial.job, &search->job->groups[i], ms_left(search) + 1);
    if (!passes_smallest_failure(&trial) || !passes_groups(&trial) || !passes_larger(&trial))
        return false;
    search->fixed_size = find_fixed_size(&trial.job);
    return true;
}

static bool passes_hidden(const struct fix_search *search)
{
    SCOPED(trial) trial;
    trial_init(&trial, search, search->fix);
    for (size_t i = 0; !search->failed->hidden && i < search->job->group_count; i++)
        if (search->job->groups[i].hidden)
            add_group(&trial.job, &search->job->groups[i], UINT64_MAX);
    return !trial.job.group_count || passes_groups(&trial);
}

static uint64_t ms_of_tests(const struct test_set *set)
{
    uint64_t ms = 0;
    for (int i = 0; i < set->count; i++)
        ms += set->tests[i]->execution.end.cpu_ms;
    return ms;
}

/* The original's sandboxes stay open to the end, so its compile is not counted. Its tests are. */
static void examine_original(struct fix_search *search)
{
    uint64_t budget = search->failed->fix_ms;
    struct job *original = &search->original;
    copy_job(original, search->job);
    add_group(original, search->failed, EVIDENCE_MS);
    job_run(original);
    failure_init(&search->failure, &original->request, original_result(search), original->shown);
    struct clues *evidence = &search->failure.suspect.evidence;
    evidence->diagnosis = search->diagnosis.code;
    evidence->file = search->diagnosis.file;
    evidence->line = search->diagnosis.line;
    search->ends_at_cpu_ms =
        budget - (uint64_t)count_min(budget, ms_of_tests(&original_result(search)->set));
    search->ends_at_ms = steady_ms() + WALL_PER_CPU * budget;
}

void fix_search_run(struct fix_search *search)
{
    examine_original(search);
    /* A program that fails only now and then would seem to be mended by any edit. */
    if (!failure_may_have_fix(original_result(search), search->failure.suspect.recipe))
        return;
    candidates_init(&search->candidates, &search->failure.suspect);
    for (size_t i = 0; !search->fix && i < search->candidates.count && ms_left(search); i++)
        if (try_candidate(search, &search->candidates.fixes[i]))
            search->fix = &search->candidates.fixes[i];
    search->fails_hidden = search->fix && !passes_hidden(search);
}

void fix_search_deinit(struct fix_search *search)
{
    candidates_deinit(&search->candidates);
    failure_deinit(&search->failure);
    job_deinit(&search->original);
}
