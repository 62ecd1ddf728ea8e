#include "program/selection.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "languages/recipe.h"
#include "languages/regexp.h"
#include "program/code.h"
#include "program/identify.h"
#include "program/refusal.h"

/* What makes a file the likeliest start. Each merit outweighs all those below it together. */
enum merit {
    MERIT_NOT_HEADER = 1 << 9,
    MERIT_ENTRY = 1 << 8,
    MERIT_NOT_TEST = 1 << 7,
    MERIT_NOT_CONVERTED = 1 << 6,
    MERIT_NOT_USED = 1 << 5,
    MERIT_ON_TOPIC = 1 << 4,
    MERIT_FIRST_CHOICE = 1 << 3,
    MERIT_NAMED_MAIN = 1 << 2,
    MERIT_NAMED_HANOI = 1 << 1,
    MERIT_AT_TOP = 1 << 0,
};

static const char *const topic_words[] = {"hanoi", "tower", "disk", "disc", "peg", "塔", "盘"};

static bool is_test(const struct source_file *file)
{
    return regexp_find("(^|[/_. -])([Tt]ests?|spec)[/_. 0-9A-Z-]|[a-z]Tests?\\.", file->name) >= 0;
}

static bool is_used(const struct source_set *sources, const struct source_file *file)
{
    for (size_t i = 0; i < sources->count; i++) {
        const struct source_file *user = sources->files[i];
        if (!user->from_teacher && source_uses(user, file) && !is_test(user))
            return true;
    }
    return false;
}

static bool is_on_topic(struct source_file *file)
{
    for (size_t i = 0; i < LENGTH_OF(topic_words); i++)
        if (strcasestr(source_base(file), topic_words[i]) ||
            strcasestr(buffer_string(&file->data), topic_words[i]))
            return true;
    return false;
}

static int merit_of(const struct source_set *sources, struct source_file *file)
{
    if (!file->recipe)
        return 0;
    const char *base = source_base(file);
    return MERIT_NOT_HEADER + MERIT_ENTRY * file->has_entry + MERIT_NOT_TEST * !is_test(file) +
           MERIT_NOT_CONVERTED * !file->converted_to + MERIT_NOT_USED * !is_used(sources, file) +
           MERIT_ON_TOPIC * is_on_topic(file) +
           MERIT_FIRST_CHOICE * !recipe_has_word(file->recipe, RECIPE_SECOND_CHOICE, "yes") +
           MERIT_NAMED_MAIN * (strcasestr(base, "main") != NULL) +
           MERIT_NAMED_HANOI * (strcasestr(base, "hanoi") != NULL) +
           MERIT_AT_TOP * (base == file->name);
}

static bool is_allowed(const struct recipe *recipe, const struct string_list *allowed)
{
    return !allowed || !allowed->count || string_list_has_any_case(allowed, recipe->name);
}

/* Students often hand the driver back along with their answer. */
static bool is_copy_of(const struct source_file *file, const struct source_file *driver)
{
    return driver && file->has_entry && strcmp(source_base(file), source_base(driver)) == 0;
}

/* The best of the student's files that suit the driver, if any. Ties go to the first by name. */
static struct source_file *find_student_main(const struct source_set *sources,
                                             const struct source_file *driver,
                                             const struct string_list *allowed,
                                             const struct source_file *except)
{
    struct source_file *best = NULL;
    int best_merit = 0;
    for (size_t i = 0; i < sources->count; i++) {
        struct source_file *file = sources->files[i];
        if (file->from_teacher || file == except ||
            !(driver ? source_fits(file, driver->recipe)
                     : file->recipe && is_allowed(file->recipe, allowed)))
            continue;
        int merit = is_copy_of(file, driver) ? -1 : merit_of(sources, file);
        /* What a driver calls is more likely in a file that is no program by itself. */
        if (driver && merit > 0)
            merit ^= MERIT_ENTRY | MERIT_NOT_USED;
        if (!best || merit > best_merit ||
            (merit == best_merit && strcmp(file->name, best->name) < 0)) {
            best = file;
            best_merit = merit;
        }
    }
    return best;
}

/* A teacher's file that the student's code imports is a library, whatever else it holds. */
static bool is_driver(const struct source_set *sources, const struct source_file *file)
{
    return file->from_teacher && file->recipe && file->has_entry &&
           (recipe_value(file->recipe, RECIPE_UNIT) || !is_used(sources, file));
}

/* A teacher may give a driver for each language. Returns any one of them, or NULL. */
static const struct source_file *match_driver(struct selection *selection,
                                              const struct source_set *sources,
                                              const struct string_list *allowed)
{
    const struct source_file *any = NULL;
    for (size_t i = 0; i < sources->count; i++) {
        struct source_file *driver = sources->files[i];
        if (!is_driver(sources, driver))
            continue;
        any = driver;
        struct source_file *student_main = find_student_main(sources, driver, NULL, NULL);
        if (student_main && is_allowed(driver->recipe, allowed) &&
            (!selection->main || (student_main->recipe == driver->recipe &&
                                  selection->student_main->recipe != selection->recipe)))
            *selection = (struct selection){
                .recipe = driver->recipe, .main = driver, .student_main = student_main};
    }
    return any;
}

static bool teacher_has_entry(const struct source_set *sources, const struct recipe *recipe)
{
    for (size_t i = 0; i < sources->count; i++) {
        const struct source_file *file = sources->files[i];
        if (file->from_teacher && file->recipe == recipe && file->has_entry)
            return true;
    }
    return false;
}

/* A driver may hold nothing that looks like a program: only its import, and a few assertions. */
static void mark_importing_drivers(struct source_set *sources)
{
    for (size_t i = 0; i < sources->count; i++) {
        struct source_file *file = sources->files[i];
        if (file->from_teacher && !file->is_helper && file->recipe &&
            recipe_value(file->recipe, RECIPE_IMPORT) &&
            code_has_word(file->references, SOURCE_ALIAS) &&
            !teacher_has_entry(sources, file->recipe))
            file->has_entry = true;
    }
}

static void choose_alone(struct selection *selection, const struct source_set *sources,
                         const struct string_list *allowed)
{
    selection->main = selection->student_main = find_student_main(sources, NULL, allowed, NULL);
    if (!selection->main)
        return;
    selection->recipe = selection->main->recipe;
    struct source_file *next = find_student_main(sources, NULL, allowed, selection->main);
    if (next && next->has_entry && !is_test(next) && !is_used(sources, next))
        selection->other_program = next;
}

bool selection_make(struct selection *selection, struct source_set *sources,
                    const struct recipe_set *recipes, const struct string_list *allowed,
                    bool is_called, struct refusal *refusal)
{
    *selection = (struct selection){.is_called = is_called};
    mark_importing_drivers(sources);
    const struct source_file *driver = is_called ? NULL : match_driver(selection, sources, allowed);
    if (!driver)
        choose_alone(selection, sources, allowed);
    if (selection->main)
        return true;
    const struct source_file *student_main = find_student_main(sources, NULL, NULL, NULL);
    if (!student_main)
        return identify_refuse(sources, recipes, refusal);
    return refusal_set(refusal, VERDICT_UNSUPPORTED, "the language of %s is %s, %s",
                       student_main->name, student_main->recipe->name,
                       is_allowed(student_main->recipe, allowed)
                           ? "and the teacher gave no driver in that language"
                           : "which is not allowed here");
}

bool selection_has_driver(const struct selection *selection)
{
    return selection->main != selection->student_main;
}

static bool same_text(const char *a, const char *b)
{
    return strcmp(a ? a : "", b ? b : "") == 0;
}

/* Hanoi.java and Hanoi-1.java are two versions of one class, and cannot both be compiled. */
static bool repeats_chosen(const struct source_set *sources, const struct source_file *file)
{
    for (size_t i = 0; i < sources->count; i++) {
        const struct source_file *other = sources->files[i];
        if (!other->chosen || !same_text(other->namespace, file->namespace))
            continue;
        for (size_t n = 0; n < file->names.count; n++)
            if (string_list_has(&other->names, file->names.items[n]))
                return true;
    }
    return false;
}

/* The teacher's files come first in a set, so their versions are the ones taken. */
static void mark_used(struct source_set *sources, struct source_file *user)
{
    user->chosen = true;
    for (size_t i = 0; i < sources->count; i++) {
        struct source_file *file = sources->files[i];
        if (!file->chosen && !file->dropped && source_uses(user, file) &&
            !repeats_chosen(sources, file))
            mark_used(sources, file);
    }
}

static bool is_beside(const struct source_file *file, const struct source_file *other)
{
    char *path = source_beside(other, source_base(file));
    bool same = strcmp(path, file->name) == 0;
    free(path);
    return same;
}

static bool is_part(const struct selection *selection, const struct source_file *file)
{
    if (!file->recipe || file->dropped || file->included || !source_fits(file, selection->recipe))
        return false;
    if (recipe_has_word(selection->recipe, RECIPE_SOURCES, "beside") &&
        !is_beside(file, selection->main))
        return false;
    /* Beginners call any file test.c, so that name does not mean a test. */
    bool wanted = file->from_teacher || !is_test(file) || strncasecmp(file->name, "test.", 5) == 0;
    return file == selection->student_main || (wanted && !file->has_entry);
}

void selection_mark_sources(const struct selection *selection, struct source_set *sources)
{
    if (recipe_has_word(selection->recipe, RECIPE_SOURCES, "used")) {
        mark_used(sources, selection->main);
        if (!selection->student_main->chosen && !repeats_chosen(sources, selection->student_main))
            mark_used(sources, selection->student_main);
        return;
    }
    for (size_t i = 0; i < sources->count; i++)
        sources->files[i]->chosen = is_part(selection, sources->files[i]);
    selection->main->chosen = true;
}
