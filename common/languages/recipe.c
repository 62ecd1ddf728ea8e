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
} keys[] = {
    {.name = "aids"},
    {.name = "claims"},
    {.name = "comments", .kind = KIND_CHOICE, .choices = "//|#"},
    {.name = "compile"},
    {.name = "compile-seconds", .kind = KIND_SECONDS},
    {.name = "end-of-input", .kind = KIND_EXPRESSION},
    {.name = "entry", .kind = KIND_EXPRESSION},
    {.name = "entry-required", .kind = KIND_CHOICE, .choices = "yes|no"},
    {.name = "environment"},
    {.name = "extensions"},
    {.name = "file-name", .kind = KIND_EXPRESSION},
    {.name = "headers"},
    {.name = "import", .kind = KIND_EXPRESSION},
    {.name = "include", .kind = KIND_EXPRESSION},
    {.name = "magic"},
    {.name = "mounts"},
    {.name = "namespace", .kind = KIND_EXPRESSION},
    {.name = "needs"},
    {.name = "no-main", .kind = KIND_EXPRESSION},
    {.name = "out-of-memory", .kind = KIND_EXPRESSION},
    {.name = "package"},
    {.name = "rename", .kind = KIND_RULE},
    {.name = "rewrite", .kind = KIND_RULE},
    {.name = "run"},
    {.name = "sample"},
    {.name = "signature", .kind = KIND_EXPRESSION},
    {.name = "sources", .kind = KIND_CHOICE, .choices = "all|beside|used"},
    {.name = "supply", .kind = KIND_RULE},
    {.name = "too-deep", .kind = KIND_EXPRESSION},
    {.name = "under-driver", .kind = KIND_RULE},
    {.name = "unit", .kind = KIND_EXPRESSION},
    {.name = "unsupported", .kind = KIND_RULE},
};

struct loader {
    json_t *all;
    json_t *current; /* the recipes of the latest heading */
    json_t *seen;    /* the keys set since that heading */
    bool checks;     /* compiling every expression of our own would slow each job */
};

static json_t *split_words(json_t *words, const char *line)
{
    while (*(line += strspn(line, " \t"))) {
        bool quoted = *line == '"';
        line += quoted;
        size_t length = strcspn(line, quoted ? "\"" : " \t");
        json_array_append_new(words, json_stringn_nocheck(line, length));
        line += length + (quoted && line[length]);
    }
    return words;
}

static const struct key *find_key(const char *name, struct error *error)
{
    struct suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < LENGTH_OF(keys); i++) {
        if (strcmp(keys[i].name, name) == 0)
            return &keys[i];
        suggest_consider(&suggestion, keys[i].name);
    }
    if (suggestion.best)
        error_set(error, ERROR_USAGE, "unknown key '%s'; did you mean '%s'?", name,
                  suggestion.best);
    else
        error_set(error, ERROR_USAGE, "unknown key '%s'", name);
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

static void open_recipe(struct loader *loader, const char *heading)
{
    char *name = memory_string(heading, strlen(heading));
    for (char *at = name; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    if (!json_object_get(loader->all, name))
        json_object_set_new(loader->all, name, json_pack("{s:[s]}", "name", name));
    json_array_append(loader->current, json_object_get(loader->all, name));
    free(name);
}

static bool read_heading(struct loader *loader, const char *heading, struct error *error)
{
    if (regexp_find("^[A-Za-z0-9][A-Za-z0-9 +#._-]*$", heading) != 0)
        return error_set(error, ERROR_USAGE, "'%s' cannot be the name of a language", heading);
    json_array_clear(loader->current);
    json_object_clear(loader->seen);
    json_t *names = split_words(json_array(), heading);
    for (size_t i = 0; i < json_array_size(names); i++)
        open_recipe(loader, json_string_value(json_array_get(names, i)));
    json_decref(names);
    return true;
}

/* The first `key =` under a heading replaces what was there. Later ones, and `key +=`, add. */
static void store(struct loader *loader, const char *key, const char *value, bool adds)
{
    adds = adds || json_object_get(loader->seen, key);
    json_object_set_new(loader->seen, key, json_true());
    for (size_t i = 0; i < json_array_size(loader->current); i++) {
        json_t *recipe = json_array_get(loader->current, i);
        if (!adds || !json_object_get(recipe, key))
            json_object_set_new(recipe, key, json_array());
        if (value[0])
            json_array_append_new(json_object_get(recipe, key), json_string_nocheck(value));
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
    store(loader, key->name, value, adds);
    return true;
}

static bool check_complete(json_t *all, const char *path, struct error *error)
{
    for (void *at = json_object_iter(all); at; at = json_object_iter_next(all, at))
        if (!recipe_value(json_object_iter_value(at), "run"))
            return error_set(error, ERROR_USAGE, "%s: [%s] needs a 'run' command", path,
                             json_object_iter_key(at));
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
              check_complete(loader->all, path, error);
    buffer_deinit(&text);
    return ok;
}

json_t *recipe_load_all(const char *path, struct error *error)
{
    const struct embedded_file *ours = embedded_find(recipe_files, "languages.ini");
    struct loader loader = {.all = json_object(), .current = json_array(), .seen = json_object()};
    bool ok = ini_read(ours->name, ours->bytes, ours->length, read_line, &loader, error) &&
              load_site(&loader, path, error);
    json_decref(loader.current);
    json_decref(loader.seen);
    if (ok)
        return loader.all;
    json_decref(loader.all);
    return NULL;
}

const char *recipe_line(const json_t *recipe, const char *key, size_t index)
{
    return json_string_value(json_array_get(json_object_get(recipe, key), index));
}

const char *recipe_value(const json_t *recipe, const char *key)
{
    return recipe_line(recipe, key, 0);
}

json_t *recipe_words(const json_t *recipe, const char *key)
{
    json_t *words = json_array();
    const char *line;
    for (size_t i = 0; (line = recipe_line(recipe, key, i)); i++)
        split_words(words, line);
    return words;
}

bool recipe_has_word(const json_t *recipe, const char *key, const char *word)
{
    json_t *words = recipe_words(recipe, key);
    bool found = false;
    for (size_t i = 0; i < json_array_size(words) && !found; i++)
        found = strcasecmp(json_string_value(json_array_get(words, i)), word) == 0;
    json_decref(words);
    return found;
}

bool recipe_matches(const json_t *recipe, const char *key, const char *text)
{
    const char *expression;
    for (size_t i = 0; (expression = recipe_line(recipe, key, i)); i++)
        if (regexp_find(expression, text) >= 0)
            return true;
    return false;
}

char *recipe_split_rule(const char *rule, const char **right)
{
    const char *arrow = strstr(rule, " =>");
    size_t length = arrow ? (size_t)(arrow - rule) : strlen(rule);
    *right = arrow ? arrow + strlen(" =>") : rule + length;
    *right += strspn(*right, " ");
    return memory_string(rule, length);
}
