#include "export/icpc/programs.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "puzzle/options.h"
#include "system/embedded.h"
#include "wire/value.h"

/*
 * Our own C, as a package carries it. DOMjudge drops a program's subfolders and Kattis passes no
 * flags, so base/text.h becomes base-text.h, and each .c file defines the macros that it needs.
 */

#define INCLUDE "#include \""

enum { USUAL_CODE_KIB = 128 }; /* the format's limit on the size of a submission */

extern const struct embedded_file sources_of_checker[], sources_of_model[];

static const char macros[] = "#define _GNU_SOURCE 1\n"
                             "#define HANOI_NO_ICONV 1\n"
                             "#define HANOI_VERSION \"" HANOI_VERSION "\"\n";

/* As an #include names it: without client/ or common/. */
static const char *name_of(const struct embedded_file *file)
{
    return strchr(file->name, '/') + 1;
}

static void flatten(char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        text[i] = text[i] == '/' ? '-' : text[i];
}

static char *path_of(const char *folder, const struct embedded_file *file)
{
    char *path = memory_printf("%s/%s", folder, name_of(file));
    flatten(path + strlen(folder) + 1, strlen(name_of(file)));
    return path;
}

/* A tab takes less of a host's limit on a submission's size than four spaces. */
static void add_with_tabs(struct buffer *out, const char *text)
{
    while (*text) {
        while (text_skip_prefix(&text, "    "))
            buffer_append_string(out, "\t");
        size_t length = strcspn(text, "\n");
        length += text[length] == '\n';
        buffer_append(out, text, length);
        text += length;
    }
}

/* False if it was already there. */
static bool add_file(struct package *package, const char *folder, const struct embedded_file *file)
{
    char *path = path_of(folder, file);
    bool is_new = !json_object_get(package->files, path);
    struct buffer text = {0};
    buffer_append_string(&text, path[strlen(path) - 1] == 'c' ? macros : "");
    add_with_tabs(&text, file->bytes);
    for (char *at = buffer_string(&text); (at = strstr(at, INCLUDE));) {
        at += strlen(INCLUDE);
        flatten(at, strcspn(at, "\""));
    }
    package_add_text(package, path, &text);
    free(path);
    return is_new;
}

static void add_checker_sources(struct package *package, const char *folder)
{
    for (const struct embedded_file *file = sources_of_checker; file->name; file++)
        add_file(package, folder, file);
}

/* Hosts limit a submission's size, so this takes only the headers included and their .c files. */
static void add_with_needs(struct package *package, const char *folder,
                           const struct embedded_file *file)
{
    if (!add_file(package, folder, file))
        return;
    for (const char *at = file->bytes; (at = strstr(at, INCLUDE));) {
        at += strlen(INCLUDE);
        size_t stem = strcspn(at, ".") + 1;
        for (const struct embedded_file *other = sources_of_checker; other->name; other++)
            if (strncmp(name_of(other), at, stem) == 0)
                add_with_needs(package, folder, other);
    }
}

/* All of the model solution but its table of tests. */
static void add_model_sources(struct package *package, const char *folder)
{
    for (const struct embedded_file *file = sources_of_model; file->name; file++)
        add_with_needs(package, folder, file);
}

#define CHECKER "output_validators/hanoi"
#define VALIDATOR "input_validators/form"
#define MODEL "submissions/accepted/model"

static json_t *settings_of(const json_t *cases, size_t index)
{
    return json_object_get(json_array_get(cases, index), "settings");
}

static bool are_alike(const json_t *cases)
{
    for (size_t i = 1; i < json_array_size(cases); i++)
        if (!json_equal(settings_of(cases, i), settings_of(cases, 0)))
            return false;
    return true;
}

static void add_shell_word(struct buffer *out, const char *text, size_t length)
{
    buffer_append_string(out, "'");
    for (size_t i = 0; i < length; i++)
        buffer_append(out, text[i] == '\'' ? "'\\''" : text + i, text[i] == '\'' ? 4 : 1);
    buffer_append_string(out, "'");
}

static void add_call(struct buffer *out, json_t *settings)
{
    const char *name;
    const json_t *value;
    buffer_append_string(out, "exec \"$checker\" icpc");
    json_object_foreach (settings, name, value) {
        size_t length = json_string_length(value);
        buffer_printf(out, " --%s%s", name, length ? "=" : "");
        if (length)
            add_shell_word(out, json_string_value(value), length);
    }
    buffer_append_string(out, " \"$@\"");
}

static void add_choice(struct buffer *out, const json_t *cases)
{
    buffer_append_string(out, "# The tests differ in their rules, and are known by their input.\n"
                              "case $(cat \"$1\") in\n");
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const char *input = value_text(json_array_get(cases, i), "input");
        size_t length = strlen(input);
        while (length > 0 && input[length - 1] == '\n')
            length--;
        add_shell_word(out, input, length);
        buffer_append_string(out, ") ");
        add_call(out, settings_of(cases, i));
        buffer_append_string(out, " ;;\n");
    }
    buffer_append_string(out, "esac\n"
                              "echo \"$0 has no line for the test $1\" >&2\n"
                              "exit 3");
}

/* Not every host has flags for each test, and all of them split flags at spaces. */
static void add_checker(struct package *package, const json_t *cases)
{
    struct buffer script = {0};
    buffer_append_string(&script, "#!/bin/sh\nchecker=$(dirname \"$0\")/hanoi-checker\n");
    if (are_alike(cases))
        add_call(&script, settings_of(cases, 0));
    else
        add_choice(&script, cases);
    buffer_append_string(&script, "\n");
    package_add_text(package, CHECKER "/run", &script);
    package_add_asset(package, CHECKER "/build", "icpc/assets/build");
    add_checker_sources(package, CHECKER);
}

static void add_validator(struct package *package, const json_t *cases)
{
    json_auto_t *forms = json_array();
    for (size_t i = 0; i < json_array_size(cases); i++) {
        json_auto_t *one = json_pack("[O]", json_object_get(json_array_get(cases, i), "form"));
        value_extend_distinct(forms, one);
    }
    char *text = json_dumps(forms, JSON_INDENT(2));
    package_add(package, VALIDATOR "/forms.json", text, strlen(text), false);
    free(text);
    package_add_asset(package, VALIDATOR "/main.py", "icpc/assets/validate.py");
}

static void add_c_string(struct buffer *out, const char *text)
{
    buffer_append_string(out, "\"");
    for (; *text; text++) {
        bool plain = isprint((unsigned char)*text) && !strchr("\"\\?", *text);
        if (*text == '\n')
            buffer_append_string(out, "\\n");
        else
            buffer_printf(out, plain ? "%c" : "\\%03o", (unsigned char)*text);
    }
    buffer_append_string(out, "\"");
}

static void add_model_settings(struct buffer *out, json_t *settings)
{
    const char *name;
    const json_t *value;
    json_object_foreach (settings, name, value) {
        const struct option_spec *option = puzzle_options_find(name);
        if (strcmp(name, "any-length") == 0) /* the one whose field has another name */
            continue;
        if (option)
            buffer_printf(out, ", .settings.puzzle[%td] = ", option - puzzle_options);
        else
            buffer_printf(out, ", .settings.%s = ", name);
        add_c_string(out, json_string_value(value));
    }
    buffer_append_string(out, "},\n");
}

static void add_model_test(struct buffer *out, const json_t *test)
{
    buffer_append_string(out, "    {.input = ");
    add_c_string(out, value_text(test, "input"));
    if (!value_flag(test, "is_value")) {
        add_model_settings(out, json_object_get(test, "settings"));
        return;
    }
    buffer_append_string(out, ", .answer = ");
    add_c_string(out, value_text(test, "answer"));
    buffer_append_string(out, "},\n");
}

static bool has_values(const json_t *cases)
{
    for (size_t i = 0; i < json_array_size(cases); i++)
        if (value_flag(json_array_get(cases, i), "is_value"))
            return true;
    return false;
}

static void add_model(struct package *package, const json_t *cases)
{
    struct buffer table = {0};
    size_t count = are_alike(cases) && !has_values(cases) ? 0 : json_array_size(cases);
    buffer_append_string(&table, "#include \"export-icpc-model.h\"\n\n"
                                 "const struct model_test model_tests[] = {\n");
    for (size_t i = 0; i < count; i++)
        add_model_test(&table, json_array_get(cases, i));
    buffer_append_string(&table, "    {.input = 0");
    add_model_settings(&table, has_values(cases) ? NULL : settings_of(cases, 0));
    buffer_append_string(&table, "};\n");
    package_add_text(package, MODEL "/tests.c", &table);
    add_model_sources(package, MODEL);
}

/* Its table holds every value that is expected, so it may be of any size. */
static void warn_of_model_size(struct package *package)
{
    size_t bytes = 0;
    const char *path;
    const json_t *file;
    json_object_foreach (package->files, path, file)
        if (text_starts_with(path, MODEL "/"))
            bytes += json_string_length(json_object_get(file, "data"));
    if (bytes > USUAL_CODE_KIB << 10)
        package_warn(package,
                     "The solution in " MODEL " has %zu KiB, and a host may take only %d. Replace "
                     "it with one of your own.",
                     (bytes + 1023) >> 10, USUAL_CODE_KIB);
}

void programs_add(struct package *package, const json_t *cases)
{
    add_checker(package, cases);
    add_validator(package, cases);
    add_model(package, cases);
    warn_of_model_size(package);
    if (has_values(cases)) {
        package_add_asset(package, "submissions/wrong_answer/silent.c", "icpc/assets/silent.c");
        return;
    }
    package_add_asset(package, "submissions/wrong_answer/same_peg.c", "icpc/assets/same_peg.c");
    package_add_asset(package, "submissions/wrong_answer/there_and_back.c",
                      "icpc/assets/there_and_back.c");
}
