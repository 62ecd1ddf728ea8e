#include "export/gradescope/gradescope.h"

#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

#include "base/memory.h"
#include "base/text.h"
#include "exercise/plan.h"
#include "submission/filename.h"
#include "system/embedded.h"
#include "wire/value.h"

/* Gradescope's defaults, and what compiling and judging may take besides the tests. */
enum { TIMEOUT_SECONDS = 600, SPARE_SECONDS = 60, MEMORY_MIB = 768, SPARE_MIB = 128 };

extern const struct embedded_file gradescope_archive[];

/* Reading takes off spaces, a comment and one pair of quotes, so such a value needs a pair. */
static void add_setting(struct buffer *out, const char *name, const char *value)
{
    bool fragile = value[0] && (strchr(" \t\"'", value[0]) ||
                                strchr(" \t", value[strlen(value) - 1]) || strpbrk(value, "#;"));
    const char *quote = !strchr(value, '"') ? "\"" : !strchr(value, '\'') ? "'" : "";
    quote = fragile ? quote : "";
    buffer_printf(out, "%s = %s%s%s\n", name, quote, value, quote);
}

static void add_group(struct buffer *out, const struct assignment_group *group)
{
    buffer_printf(out,
                  "\n[test %s]\npoints = %.2f\nscoring = %s\nsolved-share = %.2f%%\nhidden = %s\n",
                  group->name, group->points, assignment_scoring_names[group->scoring],
                  group->solved_share, group->hidden ? "yes" : "no");
    const char *name;
    const json_t *value;
    json_object_foreach (group->settings, name, value) {
        bool personal = group->personal && strcmp(name, "random") == 0;
        const char *text = personal ? "student" : json_string_value(value);
        char *folder = strcmp(name, "expect-from") == 0 ? filename_expect_from_folder(text) : NULL;
        add_setting(out, name, folder ? folder : text);
        free(folder);
    }
}

/* Written afresh, since the teacher's file names paths and a time zone that only they have. */
static void add_assignment(struct package *package)
{
    const struct assignment *assignment = &package->assignment;
    const json_t *languages = assignment->languages, *each;
    struct buffer text = {0};
    size_t i;
    buffer_printf(&text, "[assignment]\nname = %s\nreveal = %s\n", assignment->name,
                  reveal_names[assignment->reveal]);
    json_array_foreach (languages, i, each)
        buffer_printf(&text, "%s%s%s", i ? ", " : "languages = ", json_string_value(each),
                      i + 1 == json_array_size(languages) ? "\n" : "");
    if (json_array_size(assignment->with) > 0)
        buffer_append_string(&text, "with = with\n");
    for (i = 0; i < assignment->group_count; i++)
        add_group(&text, &assignment->groups[i]);
    package_add_text(package, "assignment.ini", &text);
}

/* The programs of `expect-from` stay out of with/, which students' programs are given. */
static void add_teachers_files(struct package *package)
{
    size_t i;
    const json_t *file;
    json_array_foreach (package->source.with.files, i, file) {
        const char *name = value_text(file, "name");
        char *path =
            memory_printf("%s%s", text_starts_with(name, FILENAME_EXPECTED) ? "" : "with/", name);
        package_add(package, path, value_text(file, "data"),
                    json_string_length(json_object_get(file, "data")),
                    value_flag(file, "executable"));
        free(path);
    }
}

/* Each student's own start comes from this. */
static bool add_secret(struct package *package, struct error *error)
{
    uint64_t words[2];
    if (getentropy(words, sizeof words) < 0)
        return error_from_errno(error, "cannot make a secret");
    struct buffer text = {0};
    buffer_printf(&text, "%016jx%016jx\n", (uintmax_t)words[0], (uintmax_t)words[1]);
    package_add_text(package, "secret", &text);
    return true;
}

static void warn_of_limits(struct package *package)
{
    uint64_t seconds = SPARE_SECONDS;
    for (size_t i = 0; i < package->assignment.group_count; i++) {
        const struct assignment_group *group = &package->assignment.groups[i];
        struct plan plan;
        struct error unused;
        plan_init(&plan, group->settings, &unused);
        seconds += plan_seconds(&plan);
        if ((plan.memory_bytes >> 20) + SPARE_MIB > MEMORY_MIB)
            package_warn(package,
                         "The memory-limit needs more than Gradescope's usual %d MB: "
                         "raise that in the autograder's settings.",
                         MEMORY_MIB);
    }
    if (seconds > TIMEOUT_SECONDS)
        package_warn(package,
                     "A slow program could take %ju minutes, and Gradescope usually stops "
                     "at %d: raise its timeout.",
                     (uintmax_t)(seconds + 59) / 60, TIMEOUT_SECONDS / 60);
}

bool gradescope_fill(struct package *package, struct error *error)
{
    package_add_asset(package, "setup.sh", "gradescope/setup.sh");
    package_add_asset(package, "run_autograder", "gradescope/run_autograder");
    package_add_asset(package, "autograder.py", "gradescope/autograder.py");
    package_add(package, gradescope_archive->name, gradescope_archive->bytes,
                gradescope_archive->length, false);
    add_assignment(package);
    add_teachers_files(package);
    package_warn_of_deadlines(package, "Gradescope");
    warn_of_limits(package);
    return add_secret(package, error);
}
