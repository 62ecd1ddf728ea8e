#include <stdlib.h>

#include "base/memory.h"
#include "languages/recipe.h"
#include "submission/clutter.h"
#include "submission/filename.h"
#include "unit.h"

static const struct {
    const char *path;
    bool sent, built;
} paths[] = {
    {"src/hanoi.c", true, true},
    {"venv.py", true, true},
    {"hw/__MACOSX/hanoi.c", false, false},
    {"hw/._hanoi.c", false, false},
    {".git/config", false, false},
    {"node_modules/x/index.js", true, true},
    {".gitignore", true, false},
    {"hanoi.c~", true, false},
    {"cmake-build-debug/main.c", true, false},
    {"a/../b.c", true, false},
    {"/b.c", true, false},
};

START_TEST(clutter_is_left_out_by_client_or_runner)
{
    ck_assert_int_eq(!clutter_find(paths[_i].path, CLUTTER_NOT_SENT), paths[_i].sent);
    ck_assert_int_eq(!clutter_find(paths[_i].path, CLUTTER_NOT_BUILT), paths[_i].built);
}
END_TEST

START_TEST(only_whole_folders_are_shared)
{
    struct shared_folder shared = {0};
    filename_share_folder(&shared, "hw/src/main.c");
    ck_assert_uint_eq(shared.length, 7);
    filename_share_folder(&shared, "hw/src2/main.c");
    ck_assert_uint_eq(shared.length, 3);
    filename_share_folder(&shared, "hw.c");
    ck_assert_uint_eq(shared.length, 0);
}
END_TEST

START_TEST(a_parent_or_the_root_leads_outside)
{
    static const char *const outside[] = {"..", "../a", "a/..", "a/../", "a/../b", "/a", NULL};
    static const char *const inside[] = {"", "a", "..a", "a../b", "a/...", "a/..b/c", NULL};
    for (const char *const *path = outside; *path; path++)
        ck_assert_msg(filename_leads_outside(*path), "%s", *path);
    for (const char *const *path = inside; *path; path++)
        ck_assert_msg(!filename_leads_outside(*path), "%s", *path);
}
END_TEST

static void check_are_sources(const struct recipe *recipe, enum recipe_key key)
{
    SCOPED(string_list) extensions = recipe_words(recipe, key);
    for (size_t i = 0; i < extensions.count; i++) {
        char *name = memory_printf("a.%s", extensions.items[i]);
        ck_assert_msg(filename_is_source(name), "%s", name);
        free(name);
    }
}

START_TEST(the_client_knows_every_recipes_sources)
{
    SCOPED(recipe_set) set = {0};
    struct error error;
    ck_assert(recipe_set_init(&set, "/nonexistent", &error));
    ck_assert_uint_gt(set.count, 0);
    for (size_t i = 0; i < set.count; i++) {
        check_are_sources(&set.recipes[i], RECIPE_EXTENSIONS);
        check_are_sources(&set.recipes[i], RECIPE_HEADERS);
    }
}
END_TEST

void unit_add_tests(TCase *tests)
{
    tcase_add_test(tests, the_client_knows_every_recipes_sources);
    tcase_add_loop_test(tests, clutter_is_left_out_by_client_or_runner, 0, LENGTH_OF(paths));
    tcase_add_test(tests, only_whole_folders_are_shared);
    tcase_add_test(tests, a_parent_or_the_root_leads_outside);
}
