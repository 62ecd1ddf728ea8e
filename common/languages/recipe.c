#include "languages/recipe.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/suggest.h"
#include "base/text.h"
#include "languages/regexp.h"
#include "system/embedded.h"
#include "system/io.h"
#include "text/ini.h"

/* The build makes this from languages.ini. */
extern const struct embedded_file recipe_files[];

enum { MAX_FILE_BYTES = 1 << 20, MAX_COMPILE_SECONDS = 600 };

enum kind { KIND_TEXT, KIND_EXPRESSION, KIND_RULE, KIND_SECONDS, KIND_CHOICE };

static const struct key {
    const char *name;
    enum kind kind;
    const char *choices; /* an expression */
} keys[RECIPE_KEY_COUNT] = {
    [RECIPE_AIDS] = {.name = "aids"},
    [RECIPE_ARGUMENT] = {.name = "argument", .kind = KIND_RULE},
    [RECIPE_AS_HELPER] = {.name = "as-helper", .kind = KIND_RULE},
    [RECIPE_CACHE_AT_ONCE] = {.name = "cache-at-once", .kind = KIND_CHOICE, .choices = "yes|no"},
    [RECIPE_CACHE_BUILD] = {.name = "cache-build"},
    [RECIPE_CACHE_IF] = {.name = "cache-if", .kind = KIND_EXPRESSION},
    [RECIPE_CACHE_USE] = {.name = "cache-use"},
    [RECIPE_CACHE_WATCH] = {.name = "cache-watch"},
    [RECIPE_CALL_COMPILE] = {.name = "call-compile"},
    [RECIPE_CALL_RUN] = {.name = "call-run"},
    [RECIPE_CALLER] = {.name = "caller"},
    [RECIPE_CALLEE] = {.name = "callee", .kind = KIND_RULE},
    [RECIPE_CALLER_FILE] = {.name = "caller-file"},
    [RECIPE_CLAIMS] = {.name = "claims"},
    [RECIPE_COMMENTS] = {.name = "comments"},
    [RECIPE_COMPILE] = {.name = "compile"},
    [RECIPE_COMPILE_AIDS] = {.name = "compile-aids"},
    [RECIPE_COMPILE_SECONDS] = {.name = "compile-seconds", .kind = KIND_SECONDS},
    [RECIPE_CONVERT] = {.name = "convert"},
    [RECIPE_CONVERT_FROM] = {.name = "convert-from", .kind = KIND_EXPRESSION},
    [RECIPE_CRASH_LINES] = {.name = "crash-lines"},
    [RECIPE_DRIVER_OPTIONS] = {.name = "driver-options"},
    [RECIPE_END_OF_INPUT] = {.name = "end-of-input", .kind = KIND_EXPRESSION},
    [RECIPE_ENTRY] = {.name = "entry", .kind = KIND_EXPRESSION},
    [RECIPE_ENTRY_REQUIRED] = {.name = "entry-required", .kind = KIND_CHOICE, .choices = "yes|no"},
    [RECIPE_ENVIRONMENT] = {.name = "environment"},
    [RECIPE_ERROR_MESSAGE] = {.name = "error-message", .kind = KIND_EXPRESSION},
    [RECIPE_EXCEPTION] = {.name = "exception", .kind = KIND_RULE},
    [RECIPE_EXTENSIONS] = {.name = "extensions"},
    [RECIPE_FILE_NAME] = {.name = "file-name", .kind = KIND_EXPRESSION},
    [RECIPE_FUNCTION_NAMES] = {.name = "function-names"},
    [RECIPE_HEADERS] = {.name = "headers"},
    [RECIPE_IMPORT] = {.name = "import", .kind = KIND_EXPRESSION},
    [RECIPE_IMPORTS] = {.name = "imports"},
    [RECIPE_INCLUDE] = {.name = "include", .kind = KIND_EXPRESSION},
    [RECIPE_INNERMOST_FRAME] = {.name = "innermost-frame",
                                .kind = KIND_CHOICE,
                                .choices = "first|last"},
    [RECIPE_LINE_NUMBER] = {.name = "line-number", .kind = KIND_EXPRESSION},
    [RECIPE_LIST_TYPE] = {.name = "list-type", .kind = KIND_EXPRESSION},
    [RECIPE_MAGIC] = {.name = "magic"},
    [RECIPE_MOUNTS] = {.name = "mounts"},
    [RECIPE_NAMESPACE] = {.name = "namespace", .kind = KIND_EXPRESSION},
    [RECIPE_NEEDS] = {.name = "needs"},
    [RECIPE_NO_MAIN] = {.name = "no-main", .kind = KIND_EXPRESSION},
    [RECIPE_NUMBER_TYPE] = {.name = "number-type", .kind = KIND_EXPRESSION},
    [RECIPE_OUT_OF_MEMORY] = {.name = "out-of-memory", .kind = KIND_EXPRESSION},
    [RECIPE_OUTLINE] = {.name = "outline"},
    [RECIPE_PACKAGE] = {.name = "package"},
    [RECIPE_PARAMETER] = {.name = "parameter", .kind = KIND_RULE},
    [RECIPE_BANNER] = {.name = "banner", .kind = KIND_CHOICE, .choices = "yes|no"},
    [RECIPE_PROJECT_FILES] = {.name = "project-files"},
    [RECIPE_QUIET_FAILURE] = {.name = "quiet-failure", .kind = KIND_EXPRESSION},
    [RECIPE_RECURSION_PROBE] = {.name = "recursion-probe"},
    [RECIPE_RENAME] = {.name = "rename", .kind = KIND_RULE},
    [RECIPE_RESULT] = {.name = "result", .kind = KIND_RULE},
    [RECIPE_REWRITE] = {.name = "rewrite", .kind = KIND_RULE},
    [RECIPE_RUN] = {.name = "run"},
    [RECIPE_SAMPLE] = {.name = "sample"},
    [RECIPE_SECOND_CHOICE] = {.name = "second-choice", .kind = KIND_CHOICE, .choices = "yes|no"},
    [RECIPE_SIGNATURE] = {.name = "signature", .kind = KIND_EXPRESSION},
    [RECIPE_SOURCES] = {.name = "sources", .kind = KIND_CHOICE, .choices = "all|beside|used"},
    [RECIPE_STARTS_PROGRAM] = {.name = "starts-program", .kind = KIND_EXPRESSION},
    [RECIPE_SUPPLY] = {.name = "supply", .kind = KIND_RULE},
    [RECIPE_SYNTAX_ERROR] = {.name = "syntax-error", .kind = KIND_EXPRESSION},
    [RECIPE_TEXT_TYPE] = {.name = "text-type", .kind = KIND_EXPRESSION},
    [RECIPE_TOO_DEEP] = {.name = "too-deep", .kind = KIND_EXPRESSION},
    [RECIPE_UNCAUGHT] = {.name = "uncaught", .kind = KIND_EXPRESSION},
    [RECIPE_UNDER_CALL] = {.name = "under-call", .kind = KIND_RULE},
    [RECIPE_UNDER_DRIVER] = {.name = "under-driver", .kind = KIND_RULE},
    [RECIPE_UNIT] = {.name = "unit", .kind = KIND_EXPRESSION},
    [RECIPE_UNSUPPORTED] = {.name = "unsupported", .kind = KIND_RULE},
    [RECIPE_WARNING] = {.name = "warning", .kind = KIND_RULE},
    [RECIPE_WARNINGS] = {.name = "warnings"},
    [RECIPE_WRAP] = {.name = "wrap", .kind = KIND_RULE},
    [RECIPE_WRAP_PROGRAM] = {.name = "wrap-program", .kind = KIND_RULE},
};

struct loader {
    struct recipe_set *set;
    struct string_list heading;  /* the names in the latest one */
    bool seen[RECIPE_KEY_COUNT]; /* since that heading */
    bool checks;                 /* only a site's values: checking ours would slow each job */
};

static void split_words(struct string_list *words, const char *line)
{
    while (*(line += strspn(line, " \t"))) {
        bool quoted = *line == '"';
        line += quoted;
        size_t length = strcspn(line, quoted ? "\"" : " \t");
        string_list_take(words, memory_string(line, length));
        line += length + (quoted && line[length]);
    }
}

static const struct key *find_key(const char *name, struct error *error)
{
    for (size_t i = 0; i < LENGTH_OF(keys); i++)
        if (strcmp(keys[i].name, name) == 0)
            return &keys[i];
    /* A loop of its own, since it is slow and every job reads all the recipes. */
    struct suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < LENGTH_OF(keys); i++)
        suggest_consider(&suggestion, keys[i].name);
    suggest_refuse(&suggestion, "key", error);
    return NULL;
}

static bool check_rule(const char *rule, struct error *error)
{
    if (!strstr(rule, " =>"))
        return error_set(error, ERROR_USAGE, "expected 'EXPRESSION => TEXT'");
    const char *right;
    char *expression = recipe_split_rule(rule, &right);
    bool ok = regexp_check(expression, error);
    free(expression);
    return ok;
}

static bool check_choice(const struct key *key, const char *value, struct error *error)
{
    char *whole = memory_printf("^(%s)$", key->choices);
    bool ok = regexp_find(whole, value) == 0;
    free(whole);
    return ok || error_set(error, ERROR_USAGE, "%s is one of %s", key->name, key->choices);
}

static bool check_value(const struct key *key, const char *value, struct error *error)
{
    uint64_t seconds;
    switch (key->kind) {
    case KIND_EXPRESSION:
        return regexp_check(value, error);
    case KIND_RULE:
        return check_rule(value, error);
    case KIND_CHOICE:
        return check_choice(key, value, error);
    case KIND_SECONDS:
        return (text_to_number(value, MAX_COMPILE_SECONDS, &seconds) && seconds > 0) ||
               error_set(error, ERROR_USAGE, "%s is a number from 1 to %d", key->name,
                         MAX_COMPILE_SECONDS);
    default:
        return true;
    }
}

static struct recipe *find_or_add(struct recipe_set *set, const char *name)
{
    for (size_t i = 0; i < set->count; i++)
        if (strcasecmp(set->recipes[i].name, name) == 0)
            return &set->recipes[i];
    set->recipes = memory_resize(set->recipes, set->count + 1, sizeof *set->recipes);
    struct recipe *recipe = &set->recipes[set->count++];
    *recipe = (struct recipe){.name = memory_strdup(name)};
    text_lower(recipe->name);
    return recipe;
}

static bool read_heading(struct loader *loader, const char *heading, struct error *error)
{
    if (regexp_find("^[A-Za-z0-9][A-Za-z0-9 +#._-]*$", heading) != 0)
        return error_set(error, ERROR_USAGE, "'%s' cannot be the name of a language", heading);
    memset(loader->seen, 0, sizeof loader->seen);
    string_list_deinit(&loader->heading);
    split_words(&loader->heading, heading);
    for (size_t i = 0; i < loader->heading.count; i++)
        find_or_add(loader->set, loader->heading.items[i]);
    return true;
}

/* The first `key =` under a heading replaces what was there. Later ones, and `key +=`, add. */
static void store(struct loader *loader, enum recipe_key key, const char *value, bool adds)
{
    adds = adds || loader->seen[key];
    loader->seen[key] = true;
    for (size_t i = 0; i < loader->heading.count; i++) {
        struct recipe *recipe = find_or_add(loader->set, loader->heading.items[i]);
        if (!adds)
            string_list_deinit(&recipe->lines[key]);
        if (value[0])
            string_list_add(&recipe->lines[key], value);
    }
}

static bool read_line(void *context, const char *section, const char *name, const char *value,
                      int line, struct error *error)
{
    (void)line;
    struct loader *loader = context;
    if (!name)
        return read_heading(loader, section, error);
    if (!section[0])
        return error_set(error, ERROR_USAGE, "'%s' needs a [language] heading above it", name);
    size_t length = strlen(name);
    bool adds = name[length - 1] == '+';
    for (length -= adds; length > 0 && isblank((unsigned char)name[length - 1]);)
        length--;
    char *bare = memory_string(name, length);
    const struct key *key = find_key(bare, error);
    free(bare);
    if (!key || (loader->checks && value[0] && !check_value(key, value, error)))
        return false;
    store(loader, (enum recipe_key)(key - keys), value, adds);
    return true;
}

static bool check_complete(const struct recipe_set *set, const char *path, struct error *error)
{
    for (size_t i = 0; i < set->count; i++)
        if (!recipe_value(&set->recipes[i], RECIPE_RUN))
            return error_set(error, ERROR_USAGE, "%s: [%s] needs a 'run' command", path,
                             set->recipes[i].name);
    return true;
}

static bool load_site(struct loader *loader, const char *path, struct error *error)
{
    if (!path || (access(path, F_OK) != 0 && errno == ENOENT))
        return true;
    struct buffer text = {0};
    loader->checks = true;
    bool ok = io_read_file(path, &text, MAX_FILE_BYTES, error) &&
              ini_read(path, text.data, text.length, read_line, loader, error) &&
              check_complete(loader->set, path, error);
    buffer_deinit(&text);
    return ok;
}

bool recipe_set_init(struct recipe_set *set, const char *path, struct error *error)
{
    const struct embedded_file *ours = embedded_find(recipe_files, "languages.ini");
    *set = (struct recipe_set){0};
    struct loader loader = {.set = set};
    bool ok = ini_read(ours->name, ours->bytes, ours->length, read_line, &loader, error) &&
              load_site(&loader, path, error);
    string_list_deinit(&loader.heading);
    return ok;
}

void recipe_set_deinit(struct recipe_set *set)
{
    for (size_t i = 0; i < set->count; i++) {
        free(set->recipes[i].name);
        for (int key = 0; key < RECIPE_KEY_COUNT; key++)
            string_list_deinit(&set->recipes[i].lines[key]);
    }
    free(set->recipes);
    *set = (struct recipe_set){0};
}

const char *recipe_line(const struct recipe *recipe, enum recipe_key key, size_t index)
{
    return index < recipe->lines[key].count ? recipe->lines[key].items[index] : NULL;
}

const char *recipe_value(const struct recipe *recipe, enum recipe_key key)
{
    return recipe_line(recipe, key, 0);
}

struct string_list recipe_words(const struct recipe *recipe, enum recipe_key key)
{
    struct string_list words = {0};
    for (size_t i = 0; i < recipe->lines[key].count; i++)
        split_words(&words, recipe->lines[key].items[i]);
    return words;
}

bool recipe_has_word(const struct recipe *recipe, enum recipe_key key, const char *word)
{
    struct string_list words = recipe_words(recipe, key);
    bool found = string_list_has_any_case(&words, word);
    string_list_deinit(&words);
    return found;
}

bool recipe_matches(const struct recipe *recipe, enum recipe_key key, const char *text)
{
    const char *expression;
    for (size_t i = 0; (expression = recipe_line(recipe, key, i)); i++)
        if (regexp_find(expression, text) >= 0)
            return true;
    return false;
}

bool recipe_can_call(const struct recipe *recipe)
{
    return recipe_value(recipe, RECIPE_CALL_RUN) || recipe_value(recipe, RECIPE_CALLER);
}

char *recipe_split_rule(const char *rule, const char **right)
{
    const char *arrow = strstr(rule, " =>");
    size_t length = arrow ? (size_t)(arrow - rule) : strlen(rule);
    *right = arrow ? arrow + strlen(" =>") : rule + length;
    *right += strspn(*right, " ");
    return memory_string(rule, length);
}

char *recipe_apply_first(const struct recipe *recipe, enum recipe_key key, const char *text)
{
    const char *rule, *replacement;
    char *result = NULL;
    for (size_t i = 0; !result && (rule = recipe_line(recipe, key, i)); i++) {
        char *expression = recipe_split_rule(rule, &replacement);
        result = regexp_first_replacement(expression, text, replacement);
        free(expression);
    }
    return result;
}
