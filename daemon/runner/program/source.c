#include "program/source.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "languages/recipe.h"
#include "languages/regexp.h"
#include "program/code.h"
#include "submission/clutter.h"
#include "submission/filename.h"

enum { MAX_NAMES = 64 };

static void free_scan(struct source_file *file)
{
    free(file->code);
    free(file->references);
    free(file->namespace);
    string_list_deinit(&file->names);
}

void source_set_deinit(struct source_set *sources)
{
    for (size_t i = 0; i < sources->count; i++) {
        free_scan(sources->files[i]);
        free(sources->files[i]->name);
        buffer_deinit(&sources->files[i]->data);
        free(sources->files[i]);
    }
    free(sources->files);
}

struct source_file *source_set_add(struct source_set *sources, const char *name, const char *bytes,
                                   size_t length)
{
    struct source_file *file = memory_new(1, sizeof *file);
    file->name = memory_strdup(name);
    buffer_append(&file->data, bytes, length);
    buffer_string(&file->data);
    sources->files =
        memory_resize(sources->files, sources->count + 1, sizeof(struct source_file *));
    return sources->files[sources->count++] = file;
}

/* The name of the folder that holds everything, "test 2" for one, says nothing about any file. */
static void strip_shared_folder(struct source_file **files, size_t count)
{
    struct shared_folder shared = {0};
    for (size_t i = 0; i < count; i++)
        filename_share_folder(&shared, files[i]->name);
    size_t length = shared.length;
    for (size_t i = 0; i < count; i++)
        memmove(files[i]->name, files[i]->name + length, strlen(files[i]->name + length) + 1);
}

void source_set_add_all(struct source_set *sources, const struct source_uploads *uploads,
                        bool from_teacher)
{
    size_t first = sources->count;
    for (size_t i = 0; i < uploads->count; i++) {
        const struct source_upload *upload = &uploads->files[i];
        const char *name = upload->name;
        while (text_skip_prefix(&name, "./"))
            continue;
        bool is_helper = from_teacher && text_skip_prefix(&name, FILENAME_HELPERS);
        if (clutter_find(name, CLUTTER_NOT_BUILT))
            continue;
        struct source_file *file = source_set_add(sources, name, upload->bytes, upload->length);
        file->executable = upload->executable;
        file->converted_to = upload->converted_to;
        file->convert_error = upload->convert_error;
        file->uploaded_name = from_teacher ? NULL : upload->name;
        file->from_teacher = from_teacher;
        file->is_helper = is_helper;
    }
    if (!from_teacher && sources->count > first)
        strip_shared_folder(sources->files + first, sources->count - first);
}

struct source_file *source_set_find(const struct source_set *sources, const char *name)
{
    for (size_t i = 0; i < sources->count; i++)
        if (!sources->files[i]->dropped && strcmp(sources->files[i]->name, name) == 0)
            return sources->files[i];
    return NULL;
}

bool source_set_rename(struct source_set *sources, struct source_file *file, const char *base)
{
    char *name = source_beside(file, base);
    const struct source_file *holder = source_set_find(sources, name);
    bool vacant = base[0] && base[0] != '.' && !strchr(base, '/') && (!holder || holder == file);
    free(vacant ? file->name : name);
    if (vacant)
        file->name = name;
    return vacant;
}

/* Where code is made of named units, as in Java, any mention of a unit is a use of its file. */
static void scan_units(struct source_file *file, const char *unit)
{
    char *top_level = code_top_level(file->code);
    struct regexp_search search;
    regexp_begin(&search, unit, top_level);
    while (file->names.count < MAX_NAMES && regexp_next(&search))
        string_list_take(&file->names, regexp_capture(&search));
    regexp_end(&search);
    free(top_level);
    file->references = memory_strdup(file->code);
}

static void scan_imports(struct source_file *file, const char *text)
{
    string_list_take(&file->names, source_stem(file));

    struct buffer lines = {0};
    struct regexp_search search;
    for (regexp_begin(&search, recipe_value(file->recipe, RECIPE_IMPORT), text);
         regexp_next(&search);) {
        regmatch_t match = search.groups[0];
        if (file->code[match.rm_so] == text[match.rm_so])
            buffer_printf(&lines, "%.*s\n", (int)(match.rm_eo - match.rm_so), text + match.rm_so);
    }
    regexp_end(&search);
    file->references = buffer_string(&lines);
}

void source_scan(struct source_file *file)
{
    const struct recipe *recipe = file->recipe;
    const char *text = file->is_text ? buffer_string(&file->data) : "";
    free_scan(file);
    file->code = code_mask(text, recipe_value(recipe, RECIPE_COMMENTS));
    file->has_entry = !file->is_helper && (!recipe_value(recipe, RECIPE_ENTRY) ||
                                           recipe_matches(recipe, RECIPE_ENTRY, file->code));
    file->namespace = regexp_first_capture(recipe_value(recipe, RECIPE_NAMESPACE), file->code);
    if (recipe_value(recipe, RECIPE_UNIT))
        scan_units(file, recipe_value(recipe, RECIPE_UNIT));
    else
        scan_imports(file, text);
}

bool source_uses(const struct source_file *user, const struct source_file *used)
{
    if (user == used || !user->recipe || user->recipe != used->recipe)
        return false;
    for (size_t i = 0; i < used->names.count; i++)
        if (code_has_word(user->references, used->names.items[i]))
            return true;
    return false;
}

bool source_fits(const struct source_file *file, const struct recipe *recipe)
{
    const char *extension = source_extension(file);
    return file->recipe == recipe ||
           (file->is_text && (recipe_has_word(recipe, RECIPE_CLAIMS, extension) ||
                              recipe_has_word(recipe, RECIPE_HEADERS, extension)));
}

const char *source_base(const struct source_file *file)
{
    return filename_base(file->name);
}

const char *source_extension(const struct source_file *file)
{
    const char *dot = strrchr(source_base(file), '.');
    return dot ? dot + 1 : "";
}

char *source_shebang(struct source_file *file)
{
    const char *text = buffer_string(&file->data);
    return text_starts_with(text, "#!") ? memory_string(text, strcspn(text, "\n")) : NULL;
}

char *source_stem(const struct source_file *file)
{
    const char *base = source_base(file), *dot = strrchr(base, '.');
    return memory_string(base, dot ? (size_t)(dot - base) : strlen(base));
}

char *source_beside(const struct source_file *file, const char *base)
{
    return memory_printf("%.*s%s", (int)(source_base(file) - file->name), file->name, base);
}

void source_sample_init(struct source_sample *sample, const struct recipe *recipe)
{
    *sample = (struct source_sample){0};
    SCOPED(string_list) extensions = recipe_words(recipe, RECIPE_EXTENSIONS);
    buffer_append_string(&sample->name, "sample");
    if (extensions.count)
        buffer_printf(&sample->name, ".%s", extensions.items[0]);
    const char *line;
    for (size_t i = 0; (line = recipe_line(recipe, RECIPE_SAMPLE, i)); i++)
        buffer_printf(&sample->text, "%s\n", line);
    sample->file = (struct source_upload){.name = buffer_string(&sample->name),
                                          .bytes = buffer_string(&sample->text),
                                          .length = sample->text.length};
}

void source_sample_deinit(struct source_sample *sample)
{
    buffer_deinit(&sample->name);
    buffer_deinit(&sample->text);
}
