#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "languages/recipe.h"
#include "unit.h"

static bool load(struct recipe_set *set, const char *site, struct error *error)
{
    char path[] = "/tmp/hanoi-recipes-XXXXXX";
    int fd = mkstemp(path);
    ck_assert_int_eq(write(fd, site, strlen(site)), (ssize_t)strlen(site));
    close(fd);
    bool loaded = recipe_set_init(set, path, error);
    unlink(path);
    return loaded;
}

START_TEST(a_site_adds_languages_after_ours)
{
    struct recipe_set set;
    struct error error;
    require(load(&set, "[One Two]\nrun = a \"b c\"\nrun = d\n[two]\nrun = e\n[ONE]\nrun += f\n",
                 &error),
            "%s", error.message);
    const struct recipe *one = &set.recipes[set.count - 2], *two = one + 1;
    ck_assert_str_eq(one->name, "one");
    struct string_list words = recipe_words(one, RECIPE_RUN);
    ck_assert_uint_eq(words.count, 4);
    ck_assert_str_eq(words.items[1], "b c");
    ck_assert_str_eq(words.items[3], "f");
    ck_assert_str_eq(recipe_value(two, RECIPE_RUN), "e");
    ck_assert_ptr_null(recipe_line(two, RECIPE_RUN, 1));
    ck_assert_ptr_null(recipe_value(two, RECIPE_COMPILE));
    string_list_deinit(&words);
    recipe_set_deinit(&set);
}
END_TEST

static const char *const java_settings[] = {
    "/etc/java-17-openjdk", /* Debian */
    "/etc/java17-openjdk",  /* Arch */
    "/etc/java",            /* Fedora, whose java.security also reads the next */
    "/etc/crypto-policies",
};

START_TEST(java_may_read_its_settings_on_each_system)
{
    struct recipe_set set;
    struct error error;
    require(load(&set, "", &error), "%s", error.message);
    const struct recipe *java = set.recipes;
    while (strcmp(java->name, "java") != 0)
        java++;
    struct string_list mounts = recipe_words(java, RECIPE_MOUNTS);
    bool mounted = false;
    for (size_t i = 0; i < mounts.count; i++)
        mounted |= fnmatch(mounts.items[i], java_settings[_i], FNM_PATHNAME) == 0;
    ck_assert(mounted);
    string_list_deinit(&mounts);
    recipe_set_deinit(&set);
}
END_TEST

/* The search for a like name reads every row, so a key that lacks its row fails here. */
START_TEST(a_misspelt_key_is_named)
{
    struct recipe_set set;
    struct error error;
    ck_assert(!load(&set, "[c]\ncompil = cc\n", &error));
    require(strstr(error.message, "did you mean 'compile'"), "%s", error.message);
    recipe_set_deinit(&set);
}
END_TEST

void unit_add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, java_may_read_its_settings_on_each_system, 0,
                        LENGTH_OF(java_settings));
    tcase_add_test(tests, a_site_adds_languages_after_ours);
    tcase_add_test(tests, a_misspelt_key_is_named);
}
