/*
 * A folder that a tool made always goes. Other files go only while the submission is past a limit,
 * since a program may read them: first those that the runner would ignore and packages, then
 * the others that are no source. If that is not enough, the limit refuses the submission as it
 * would have.
 */
#include "submissions/selection.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "submission/clutter.h"
#include "submission/filename.h"
#include "submission/size_limits.h"
#include "wire/value.h"

struct selection {
    const struct collect *collected;
    bool *gone; /* for each file */
    size_t kept;
    struct selection_size *planned;
    json_t *names; /* the keys are what was left out */
};

struct candidate {
    size_t index;
    uint64_t weight;
};

/* An archive's members are counted when it is opened. */
static struct selection_size size_of(const struct collect_file *file)
{
    if (collect_is_archive(file))
        return (struct selection_size){0};
    uint64_t bytes = file->item->size, far_too_many = UINT32_MAX;
    return (struct selection_size){1, bytes < far_too_many ? bytes : far_too_many};
}

/* The note names it by the first `length` bytes of its name. */
static void leave_out(struct selection *selection, size_t index, size_t length)
{
    const struct collect_file *file = &selection->collected->files[index];
    struct selection_size size = size_of(file);
    char *name = memory_string(file->name, length);
    json_object_set_new_nocheck(selection->names, name, json_true());
    free(name);
    selection->gone[index] = file->item->done = true;
    selection->kept--;
    selection->planned->files -= size.files;
    selection->planned->bytes -= size.bytes;
}

/*
 * Keyed by folder. One that has sources right in it is the student's own: `cmake .` marks it too.
 */
static json_t *find_tool_folders(const struct collect *collected)
{
    json_t *folders = json_object();
    for (size_t i = 0; i < collected->count; i++) {
        const char *name = collected->files[i].name, *base = filename_base(name);
        char *folder = memory_string(name, (size_t)(base - name));
        if (filename_is_source(base))
            json_object_set_new_nocheck(folders, folder, json_false());
        else if (clutter_marks_folder(base) && !value_has(folders, folder))
            json_object_set_new_nocheck(folders, folder, json_true());
        free(folder);
    }
    return folders;
}

/* The length of the tool's folder that holds a file, or 0. */
static size_t length_of_tool_folder(const json_t *folders, const char *name)
{
    for (const char *slash = name; (slash = strchr(slash, '/')); slash++) {
        size_t length = (size_t)(slash + 1 - name);
        char *folder = memory_string(name, length);
        bool found = value_flag(folders, folder);
        free(folder);
        if (found)
            return length;
    }
    return 0;
}

static void leave_out_tool_folders(struct selection *selection)
{
    json_auto_t *folders = find_tool_folders(selection->collected);
    for (size_t i = 0; i < selection->collected->count; i++) {
        size_t length = length_of_tool_folder(folders, selection->collected->files[i].name);
        if (!selection->gone[i] && length > 0)
            leave_out(selection, i, length);
    }
}

static bool is_over(const struct selection *selection, bool by_count)
{
    return by_count ? selection->planned->files > LIMIT_SUBMISSION_FILES
                    : selection->planned->bytes > LIMIT_SUBMISSION_BYTES;
}

static void leave_out_clutter(struct selection *selection, enum clutter_kind kind)
{
    for (size_t i = 0; i < selection->collected->count; i++) {
        const char *name = selection->collected->files[i].name;
        const char *part = selection->gone[i] ? NULL : clutter_find(name, kind);
        if (part && !filename_leads_outside(name))
            leave_out(selection, i, (size_t)(part - name) + strcspn(part, "/"));
    }
}

static int compare_candidates(const void *one, const void *other)
{
    const struct candidate *left = one, *right = other;
    if (left->weight != right->weight)
        return left->weight > right->weight ? -1 : 1;
    return left->index < right->index ? -1 : 1;
}

/* The largest go first, or those of the commonest type: a source that we do not know is neither. */
static void leave_out_others(struct selection *selection, bool by_count)
{
    const struct collect *collected = selection->collected;
    struct candidate *candidates = memory_new(collected->count + 1, sizeof *candidates);
    json_auto_t *types = json_object();
    size_t count = 0;
    for (size_t i = 0; i < collected->count; i++)
        value_count(types, filename_extension(collected->files[i].name));
    for (size_t i = 0; i < collected->count; i++) {
        const struct collect_file *file = &collected->files[i];
        uint64_t alike = (uint64_t)value_integer(types, filename_extension(file->name));
        if (!selection->gone[i] && !filename_is_source(file->name) && !collect_is_archive(file))
            candidates[count++] = (struct candidate){i, by_count ? alike : file->item->size};
    }
    qsort(candidates, count, sizeof *candidates, compare_candidates);
    for (size_t i = 0; i < count && selection->kept > 1 && is_over(selection, by_count); i++)
        leave_out(selection, candidates[i].index,
                  strlen(collected->files[candidates[i].index].name));
    free(candidates);
}

static void add_note(const struct selection *selection, struct file_set *set)
{
    SCOPED(buffer) list = {0};
    collect_list_keys(selection->names, COLLECT_NAMES_SHOWN, &list);
    if (list.length > 0)
        file_set_add_note(set, "these are not source code, and were left out: %s",
                          buffer_string(&list));
}

static void count_files(struct selection *selection)
{
    for (size_t i = 0; i < selection->collected->count; i++) {
        const struct collect_file *file = &selection->collected->files[i];
        selection->gone[i] = S_ISDIR(file->item->mode);
        if (!selection->gone[i]) {
            struct selection_size size = size_of(file);
            selection->kept++;
            selection->planned->files += size.files;
            selection->planned->bytes += size.bytes;
        }
    }
}

struct collect selection_make(const struct collect *collected, struct selection_size *planned,
                              struct file_set *set)
{
    json_auto_t *names = json_object();
    struct selection selection = {.collected = collected,
                                  .gone = memory_new(collected->count + 1, sizeof(bool)),
                                  .planned = planned,
                                  .names = names};
    count_files(&selection);
    leave_out_tool_folders(&selection);
    if (is_over(&selection, false) || is_over(&selection, true)) {
        leave_out_clutter(&selection, CLUTTER_NOT_BUILT);
        leave_out_clutter(&selection, CLUTTER_PACKAGES);
        leave_out_others(&selection, false);
        leave_out_others(&selection, true);
    }
    add_note(&selection, set);
    struct collect kept = {0};
    for (size_t i = 0; i < collected->count; i++)
        if (!selection.gone[i])
            collect_add(&kept, collected->files[i]);
    free(selection.gone);
    return kept;
}
