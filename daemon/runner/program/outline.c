/*
 * The command prints a line of Universal Ctags' JSON for each function. It reads a student's text,
 * so it runs in a sandbox, and nothing that it prints is trusted.
 */
#include "program/outline.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/slice.h"
#include "base/text.h"
#include "languages/regexp.h"
#include "program/code.h"
#include "program/tool.h"
#include "wire/value.h"

enum {
    MAX_FUNCTIONS = 256,
    MAX_PARAMETERS = 32,
    MAX_CALLS = 16,
    LONGEST_BODY = 32 * 1024,
    LONGEST_CALL = 512,
    KEPT_OUTPUT = 4 << 20,
};

static char *copy_trimmed(const char *text, size_t length)
{
    struct slice trimmed = slice_trim((struct slice){text, length});
    return memory_string(trimmed.bytes, trimmed.length);
}

static char *copy(const char *text)
{
    return copy_trimmed(text, strlen(text));
}

/* How far it is to one of `stops` outside all brackets and quotes, or to the end. */
static size_t span_to(const char *text, const char *stops)
{
    const char *at = text;
    for (int depth = 0; *at && (depth > 0 || !strchr(stops, *at)); at++) {
        const char *close = *at == '"' ? strchr(at + 1, '"') : NULL;
        bool is_arrow = *at == '>' && at > text && strchr("-=", at[-1]);
        if (close)
            at = close;
        else if (strchr("([{<", *at))
            depth++;
        else if (strchr(")]}>", *at) && !is_arrow && depth > 0)
            depth--;
    }
    return (size_t)(at - text);
}

struct string_list outline_split(const char *text)
{
    struct string_list parts = {0};
    while (*(text += strspn(text, " \t\n"))) {
        size_t length = span_to(text, ",");
        string_list_take(&parts, copy_trimmed(text, length));
        text += length + (text[length] == ',');
    }
    return parts;
}

static void add_parameter(struct function *function, const struct recipe *recipe, const char *text)
{
    size_t length = span_to(text, "=");
    char *declared = copy_trimmed(text, length);
    char *parts = recipe_apply_first(recipe, RECIPE_PARAMETER, declared); /* "NAME : TYPE" */
    const char *name = parts ? parts : declared, *colon = strstr(name, " :");
    if (name[0])
        function->parameters[function->parameter_count++] = (struct parameter){
            .name = copy_trimmed(name, colon ? (size_t)(colon - name) : strlen(name)),
            .type = copy(colon ? colon + strlen(" :") : ""),
            .preset = text[length] ? copy(text + length + 1) : NULL,
        };
    free(parts);
    free(declared);
}

/* As in `a, b, c string`. */
static void copy_shared_types(struct function *function)
{
    for (size_t i = function->parameter_count; i-- > 1;) {
        struct parameter *before = &function->parameters[i - 1];
        if (!before->type[0]) {
            free(before->type);
            before->type = copy(function->parameters[i].type);
        }
    }
}

static void read_parameters(struct function *function, const struct recipe *recipe,
                            const char *signature)
{
    const char *inside = signature + span_to(signature, "("); /* past any generic types */
    inside += *inside == '(';
    char *list = memory_string(inside, span_to(inside, ")"));
    struct string_list parts = outline_split(list);
    function->parameters = memory_new(parts.count + 1, sizeof *function->parameters);
    for (size_t i = 0; i < parts.count && i < MAX_PARAMETERS; i++)
        add_parameter(function, recipe, parts.items[i]);
    copy_shared_types(function);
    string_list_deinit(&parts);
    free(list);
}

static const char *last_part(const char *scope)
{
    const char *at = scope + strlen(scope);
    while (at > scope && !strchr(".:", at[-1]))
        at--;
    return at;
}

const char *outline_class(const struct function *function)
{
    return last_part(function->scope);
}

static struct outline_file *find_file(struct outline *outline, const char *name)
{
    const struct program *program = &outline->build.program;
    text_skip_prefix(&name, "./");
    for (size_t i = 0; i < outline->file_count; i++)
        if (strcmp(outline->files[i].name, name) == 0)
            return &outline->files[i];
    for (size_t i = 0; i < program->file_count; i++) {
        if (strcmp(program->files[i].name, name) != 0)
            continue;
        const char *text = buffer_string(&program->files[i].data);
        outline->files[outline->file_count] =
            (struct outline_file){program->files[i].name, memory_strdup(text),
                                  code_mask(text, recipe_value(program->recipe, RECIPE_COMMENTS))};
        return &outline->files[outline->file_count++];
    }
    return NULL;
}

static int read_line_number(const json_t *tag, const char *key)
{
    json_int_t number = value_integer(tag, key);
    return number > 0 && number < INT32_MAX ? (int)number : 0;
}

static bool is_function(const json_t *tag)
{
    return value_string(tag, "signature") && value_text(tag, "name")[0] &&
           read_line_number(tag, "line") &&
           !code_has_word("prototype macro methodSpec", value_text(tag, "kind"));
}

static void add_function(struct outline *outline, const json_t *tag)
{
    const struct outline_file *file = find_file(outline, value_text(tag, "path"));
    if (!file || outline->count == MAX_FUNCTIONS)
        return;
    const char *returns = value_text(tag, "typeref"), *kind = value_text(tag, "scopeKind");
    text_skip_prefix(&returns, "typename:");
    struct function *function = &outline->functions[outline->count++];
    *function = (struct function){
        .name = copy(value_text(tag, "name")),
        .word = copy(value_text(tag, value_text(tag, "word")[0] ? "word" : "name")),
        .scope = copy(strcmp(kind, "package") == 0 ? "" : value_text(tag, "scope")),
        .file = memory_strdup(file->name),
        .returns = copy(returns),
        .callee = copy(value_text(tag, "callee")),
        .is_nested = code_has_word("function method func", kind),
        .line = read_line_number(tag, "line"),
        .last_line = read_line_number(tag, "end"),
    };
    read_parameters(function, outline->build.program.recipe, value_text(tag, "signature"));
}

/* A language that does not write its calls as f(a, b) gives a text that does, line for line. */
static void respell_file(struct outline *outline, const json_t *tag)
{
    struct outline_file *file = find_file(outline, value_text(tag, "path"));
    if (!file)
        return;
    free(file->text);
    free(file->code);
    file->text = memory_strdup(value_text(tag, "text"));
    file->code = code_mask(file->text, "//");
}

static void read_tags(struct outline *outline, const char *output)
{
    for (size_t length; *output; output += length + (output[length] == '\n')) {
        length = strcspn(output, "\n");
        json_auto_t *tag = json_loadb(output, length, 0, NULL);
        if (is_function(tag))
            add_function(outline, tag);
        else if (value_string(tag, "text"))
            respell_file(outline, tag);
        else if (recipe_value(outline->build.program.recipe, RECIPE_CALLER))
            types_add_tag(&outline->types, tag);
    }
}

static int guess_last_line(const struct outline *outline, const struct function *function,
                           const char *start)
{
    int last = function->line;
    for (const char *at = start; (at = strchr(at, '\n')) && *++at;)
        last++;
    for (size_t i = 0; i < outline->count; i++) {
        const struct function *next = &outline->functions[i];
        if (strcmp(next->file, function->file) == 0 && next->line > function->line &&
            next->line <= last && !next->is_nested)
            last = next->line - 1;
    }
    return last;
}

static void read_body(struct outline *outline, struct function *function)
{
    const char *start =
        code_find_line(find_file(outline, function->file)->code, (uint64_t)function->line);
    if (function->last_line < function->line)
        function->last_line = guess_last_line(outline, function, start);
    int lines = function->last_line - function->line + 1;
    size_t length = (size_t)(code_find_line(start, (uint64_t)lines + 1) - start);
    function->body = memory_string(start, length < LONGEST_BODY ? length : LONGEST_BODY);
}

static void expand_types(const struct outline *outline, struct function *function)
{
    function->types = &outline->types;
    types_expand(function->types, &function->returns);
    for (size_t i = 0; i < function->parameter_count; i++)
        types_expand(function->types, &function->parameters[i].type);
}

static void free_function(struct function *function)
{
    for (size_t i = 0; i < function->parameter_count; i++) {
        free(function->parameters[i].name);
        free(function->parameters[i].type);
        free(function->parameters[i].preset);
    }
    free(function->parameters);
    free(function->name);
    free(function->word);
    free(function->scope);
    free(function->file);
    free(function->returns);
    free(function->callee);
    free(function->body);
}

/* In Java a method may have the name of its class too, as a solver often does. */
static bool is_constructor(const struct function *function)
{
    return strcmp(function->name, outline_class(function)) == 0 &&
           !outline_calls(function, function);
}

/* They were needed until now, to tell where other functions end. */
static void drop_mains_and_constructors(struct outline *outline)
{
    size_t kept = 0;
    for (size_t i = 0; i < outline->count; i++) {
        struct function *function = &outline->functions[i];
        if (code_has_word("main Main unused_main unusedMain", function->name) ||
            is_constructor(function))
            free_function(function);
        else
            outline->functions[kept++] = *function;
    }
    outline->count = kept;
}

/* A failure is only noted: if a file cannot be read, the compiler will say why. */
static bool run_command(struct outline *outline, struct buffer *output)
{
    struct build *build = &outline->build;
    SCOPED(buffer) errors = {0};
    struct tool tool = {.command = &build->program.run,
                        .output = output,
                        .errors = &errors,
                        .most_bytes = KEPT_OUTPUT};
    struct error error;
    if (!build->program.run.count)
        return true;
    if (!tool_run(&tool, &build->program, &build->sandbox, &error))
        return build_fail(build, &error);
    const char *said = buffer_string(&errors);
    if (!tool_succeeded(&tool))
        text_format(outline->failure, sizeof outline->failure,
                    "the command that lists its functions failed%s%.*s", said[0] ? ": " : "",
                    (int)strcspn(said, "\n"), said);
    return true;
}

bool outline_init(struct outline *outline, const struct program_request *request, bool confined,
                  struct refusal *refusal)
{
    *outline = (struct outline){0};
    struct program_request listing = *request;
    listing.purpose = PROGRAM_OUTLINE;
    SCOPED(buffer) output = {0};
    if (!build_init(&outline->build, &listing, confined) || !run_command(outline, &output)) {
        *refusal = outline->build.refusal;
        return false;
    }
    outline->files = memory_new(outline->build.program.file_count, sizeof *outline->files);
    outline->functions = memory_new(MAX_FUNCTIONS, sizeof *outline->functions);
    read_tags(outline, buffer_string(&output));
    for (size_t i = 0; i < outline->count; i++) {
        read_body(outline, &outline->functions[i]);
        expand_types(outline, &outline->functions[i]);
    }
    drop_mains_and_constructors(outline);
    return true;
}

void outline_deinit(struct outline *outline)
{
    for (size_t i = 0; i < outline->count; i++)
        free_function(&outline->functions[i]);
    for (size_t i = 0; i < outline->file_count; i++) {
        free(outline->files[i].text);
        free(outline->files[i].code);
    }
    free(outline->functions);
    free(outline->files);
    types_deinit(&outline->types);
    build_deinit(&outline->build);
}

/* Just past the opening bracket of the next call of that name, from `at` on; or NULL. */
static const char *find_call(const char *code, const char *at, const char *name)
{
    while ((at = code_find_word(code, at, name))) {
        at += strlen(name);
        at += strspn(at, " \t");
        if (*at == '(')
            return at + 1;
    }
    return NULL;
}

bool outline_calls(const struct function *user, const struct function *used)
{
    const char *heading = code_find_word(user->body, user->body, user->word);
    return find_call(user->body, heading ? heading + strlen(user->word) : user->body, used->word);
}

static void add_calls_in(struct string_list *calls, const struct outline_file *file,
                         const struct function *function)
{
    bool is_home = strcmp(file->name, function->file) == 0;
    const char *start = code_find_line(file->code, (uint64_t)function->line),
               *end = code_find_line(file->code, (uint64_t)function->last_line + 1),
               *at = file->code;
    while (calls->count < MAX_CALLS && (at = find_call(file->code, at, function->word))) {
        if (is_home && at > start && at <= end)
            continue;
        const char *rest = file->text + (at - file->code);
        char *text = memory_string(rest, strnlen(rest, LONGEST_CALL));
        text[span_to(text, ")")] = '\0';
        string_list_take(calls, text);
    }
}

struct string_list outline_find_calls(const struct outline *outline,
                                      const struct function *function)
{
    struct string_list calls = {0};
    for (size_t i = 0; i < outline->file_count; i++)
        add_calls_in(&calls, &outline->files[i], function);
    return calls;
}

void outline_write(const struct function *function, struct buffer *out)
{
    buffer_printf(out, "%s(", function->name);
    for (size_t i = 0; i < function->parameter_count; i++)
        buffer_printf(out, "%s%s", i ? ", " : "", function->parameters[i].name);
    buffer_append_string(out, ")");
}
