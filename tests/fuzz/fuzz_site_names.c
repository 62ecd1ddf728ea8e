/*
 * The input is a line with a receipt's text, and then the paths of a download, one on each line.
 * Whatever is said to be a student's name, number or file lies within its path.
 */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/string_list.h"
#include "fuzz.h"
#include "submissions/site_names.h"

static bool is_within(const char *path, const char *part, size_t length)
{
    return part >= path && part + length <= path + strlen(path);
}

static void match_path(const struct site_scheme *scheme, const char *path)
{
    struct site_names_match match;
    if (!site_names_match(scheme, path, &match))
        return;
    insist(match.name_length > 0 && is_within(path, match.name, match.name_length));
    insist(!match.id_length || is_within(path, match.id, match.id_length));
    insist(!match.attempt_length || is_within(path, match.attempt, match.attempt_length));
    free(site_names_without_repeat_mark(match.file));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct input input = {(const char *)data, size};
    char *receipt = input_line(&input);
    SCOPED(string_list) paths = {0};
    while (input.length > 0)
        string_list_take(&paths, input_line(&input));
    struct site_scheme scheme = site_names_detect((const char *const *)paths.items, paths.count);
    if (paths.count > 0 && scheme.site == SITE_BLACKBOARD)
        site_names_learn_title(&scheme, paths.items[0], receipt);
    for (size_t i = 0; i < paths.count; i++)
        match_path(&scheme, paths.items[i]);
    free(receipt);
    return 0;
}
