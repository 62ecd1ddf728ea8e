#pragma once

#include "base/error.h"
#include "base/string_list.h"

/* docs/recipes.md says what each key means. */
enum recipe_key {
    RECIPE_AIDS,
    RECIPE_ARGUMENT,
    RECIPE_AS_HELPER,
    RECIPE_CACHE_AT_ONCE,
    RECIPE_CACHE_BUILD,
    RECIPE_CACHE_IF,
    RECIPE_CACHE_USE,
    RECIPE_CACHE_WATCH,
    RECIPE_CALL_COMPILE,
    RECIPE_CALL_RUN,
    RECIPE_CALLER,
    RECIPE_CALLEE,
    RECIPE_CALLER_FILE,
    RECIPE_CLAIMS,
    RECIPE_COMMENTS,
    RECIPE_COMPILE,
    RECIPE_COMPILE_AIDS,
    RECIPE_COMPILE_SECONDS,
    RECIPE_CONVERT,
    RECIPE_CONVERT_FROM,
    RECIPE_CRASH_LINES,
    RECIPE_DRIVER_OPTIONS,
    RECIPE_END_OF_INPUT,
    RECIPE_ENTRY,
    RECIPE_ENTRY_REQUIRED,
    RECIPE_ENVIRONMENT,
    RECIPE_ERROR_MESSAGE,
    RECIPE_EXCEPTION,
    RECIPE_EXTENSIONS,
    RECIPE_FILE_NAME,
    RECIPE_FUNCTION_NAMES,
    RECIPE_HEADERS,
    RECIPE_IMPORT,
    RECIPE_IMPORTS,
    RECIPE_INCLUDE,
    RECIPE_INNERMOST_FRAME,
    RECIPE_LINE_NUMBER,
    RECIPE_LIST_TYPE,
    RECIPE_MAGIC,
    RECIPE_MOUNTS,
    RECIPE_NAMESPACE,
    RECIPE_NEEDS,
    RECIPE_NO_MAIN,
    RECIPE_NUMBER_TYPE,
    RECIPE_OUT_OF_MEMORY,
    RECIPE_OUTLINE,
    RECIPE_PACKAGE,
    RECIPE_PARAMETER,
    RECIPE_PROJECT_FILES,
    RECIPE_QUIET_FAILURE,
    RECIPE_BANNER,
    RECIPE_RECURSION_PROBE,
    RECIPE_RENAME,
    RECIPE_RESULT,
    RECIPE_REWRITE,
    RECIPE_RUN,
    RECIPE_SAMPLE,
    RECIPE_SECOND_CHOICE,
    RECIPE_SIGNATURE,
    RECIPE_SOURCES,
    RECIPE_STARTS_PROGRAM,
    RECIPE_SUPPLY,
    RECIPE_SYNTAX_ERROR,
    RECIPE_TEXT_TYPE,
    RECIPE_TOO_DEEP,
    RECIPE_UNCAUGHT,
    RECIPE_UNDER_CALL,
    RECIPE_UNDER_DRIVER,
    RECIPE_UNIT,
    RECIPE_UNSUPPORTED,
    RECIPE_WARNING,
    RECIPE_WARNINGS,
    RECIPE_WRAP,
    RECIPE_WRAP_PROGRAM,
    RECIPE_KEY_COUNT,
};

/* How one language is recognised, built and run. */
struct recipe {
    char *name;
    struct string_list lines[RECIPE_KEY_COUNT];
};

struct recipe_set {
    struct recipe *recipes; /* in the order of their first headings */
    size_t count;
};

/* Loads our recipes, then the site's from `path`, which need not exist. Deinit either way. */
bool recipe_set_init(struct recipe_set *set, const char *path, struct error *error);
void recipe_set_deinit(struct recipe_set *set);

/* One line of a key. NULL past the last. */
const char *recipe_line(const struct recipe *recipe, enum recipe_key key, size_t index);

/* The first line of a key, or NULL. */
const char *recipe_value(const struct recipe *recipe, enum recipe_key key);

/* A new list of the words on all lines of a key. Double quotes keep a word together. */
struct string_list recipe_words(const struct recipe *recipe, enum recipe_key key);

bool recipe_has_word(const struct recipe *recipe, enum recipe_key key, const char *word);

/* Whether any line of a key, as a regular expression, matches the text. */
bool recipe_matches(const struct recipe *recipe, enum recipe_key key, const char *text);

/* Whether it says how to call a function. */
bool recipe_can_call(const struct recipe *recipe);

/* Cuts "LEFT => RIGHT" at its first arrow. Returns a copy of LEFT; `right` points into `rule`. */
char *recipe_split_rule(const char *rule, const char **right);

/* The text of the first rule of a key that matches, or NULL. The caller frees it. */
char *recipe_apply_first(const struct recipe *recipe, enum recipe_key key, const char *text);
