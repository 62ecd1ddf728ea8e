#include "program/identify.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "languages/recipe.h"
#include "program/code.h"
#include "program/refusal.h"
#include "puzzle/advice.h"
#include "submission/clutter.h"

static const struct {
    const char *extensions;
    const char *advice;
} other_files[] = {
    {"zip rar 7z tar gz tgz xz", "is an archive: unpack it, and judge the folder"},
    {"pdf", "is a PDF: hand in the program's source file"},
    {"doc docx odt rtf pages ppt pptx", "is a document: hand in the program's source file"},
    {"png jpg jpeg gif bmp heic", "is a picture: hand in the program's source file"},
    {"s asm", "is not MIPS assembly, the only kind that the judge runs"},
    {"exe", "is a Windows program: hand in its source file"},
    {"class jar pyc o obj", "is compiled code: hand in its source file"},
    {"sln vcxproj cbp dev", "is only a project file: hand in the source files too"},
    {"h hpp", "is only a header: hand in the rest" ADVICE_DRIVER},
    {"txt", "is not a program: `hanoi check` reads a list of moves"},
};

typedef bool recipe_test(const struct recipe *recipe, struct source_file *file);

static const struct recipe *find_recipe(const struct recipe_set *recipes, recipe_test *test,
                                        struct source_file *file)
{
    /* The latest wins, so that a site's language can take an extension from one of ours. */
    for (size_t i = recipes->count; i-- > 0;)
        if (test(&recipes->recipes[i], file))
            return &recipes->recipes[i];
    return NULL;
}

static bool has_extension(const struct recipe *recipe, struct source_file *file)
{
    return recipe_has_word(recipe, RECIPE_EXTENSIONS, source_extension(file));
}

static bool is_header(const struct recipe *recipe, struct source_file *file)
{
    return recipe_has_word(recipe, RECIPE_HEADERS, source_extension(file));
}

/* A #! line settles the matter on its own. */
static bool has_signature(const struct recipe *recipe, struct source_file *file)
{
    char *code = source_shebang(file);
    if (!code)
        code = code_mask(buffer_string(&file->data), recipe_value(recipe, RECIPE_COMMENTS));
    bool found = recipe_matches(recipe, RECIPE_SIGNATURE, code);
    free(code);
    return found;
}

static bool claims(const struct recipe *recipe, struct source_file *file)
{
    return recipe_has_word(recipe, RECIPE_CLAIMS, source_extension(file)) &&
           has_signature(recipe, file);
}

/* An extension that a recipe has and also claims, such as .pl, is shared with other languages. */
static bool owns(const struct recipe *recipe, struct source_file *file)
{
    return has_extension(recipe, file) &&
           !recipe_has_word(recipe, RECIPE_CLAIMS, source_extension(file));
}

static bool has_magic(const struct recipe *recipe, struct source_file *file)
{
    enum { LONGEST = 8 };
    char hex[2 * LONGEST + 1];
    for (size_t i = 0; i < file->data.length && i < LONGEST; i++) {
        snprintf(hex + 2 * i, 3, "%02x", (unsigned char)file->data.data[i]);
        if (recipe_has_word(recipe, RECIPE_MAGIC, hex))
            return true;
    }
    return false;
}

/* Object files and libraries begin as programs do. */
static bool is_library(const struct source_file *file)
{
    return code_has_word("o so", source_extension(file));
}

static void set_extension(struct source_set *sources, struct source_file *file,
                          const char *extension)
{
    char *stem = source_stem(file), *base = memory_printf("%s.%s", stem, extension);
    text_lower(base + strlen(stem));
    source_set_rename(sources, file, base);
    free(stem);
    free(base);
}

static void identify_as(struct source_set *sources, struct source_file *file,
                        const struct recipe *recipe)
{
    struct string_list extensions = recipe_words(recipe, RECIPE_EXTENSIONS);
    if (has_extension(recipe, file))
        set_extension(sources, file, source_extension(file));
    else if (extensions.count > 0)
        set_extension(sources, file, extensions.items[0]);
    string_list_deinit(&extensions);
    file->recipe = recipe;
    file->executable |= recipe_value(recipe, RECIPE_MAGIC) != NULL;
    source_scan(file);
}

static bool is_txt_or_bare(const struct source_file *file)
{
    return !source_extension(file)[0] || strcasecmp(source_extension(file), "txt") == 0;
}

/* Notepad, and course sites that take only text, turn solver.c into solver.c.txt. */
static void drop_txt(struct source_set *sources, struct source_file *file,
                     const struct recipe_set *recipes)
{
    struct source_file inner = {.name = source_stem(file)};
    if (find_recipe(recipes, has_extension, &inner) || find_recipe(recipes, is_header, &inner))
        source_set_rename(sources, file, inner.name);
    free(inner.name);
}

static void identify_by_name(struct source_set *sources, struct source_file *file,
                             const struct recipe_set *recipes)
{
    if (is_txt_or_bare(file))
        drop_txt(sources, file, recipes);
    const struct recipe *recipe = find_recipe(recipes, has_extension, file);
    if (recipe || find_recipe(recipes, is_header, file))
        file->is_text = code_normalize(&file->data);
    if (!recipe || !file->is_text)
        return;
    if ((recipe = find_recipe(recipes, claims, file)) ||
        (recipe = find_recipe(recipes, owns, file)))
        identify_as(sources, file, recipe);
    else
        file->is_text = false;
}

static void identify_by_content(struct source_set *sources, struct source_file *file,
                                const struct recipe_set *recipes)
{
    if (is_library(file) || find_recipe(recipes, owns, file))
        return;
    bool is_script = text_starts_with(buffer_string(&file->data), "#!");
    file->is_text = (is_txt_or_bare(file) || is_script) && code_normalize(&file->data);
    const struct recipe *recipe = file->is_text ? find_recipe(recipes, has_signature, file) : NULL;
    if (recipe || (recipe = find_recipe(recipes, has_magic, file)))
        identify_as(sources, file, recipe);
}

static bool is_in_package(const struct source_file *file)
{
    return clutter_find(file->name, CLUTTER_PACKAGES) != NULL;
}

/* Contents are consulted last, so that a README or a stale a.out never stands in for the source. */
void identify_files(struct source_set *sources, const struct recipe_set *recipes)
{
    bool found = false;
    for (size_t i = 0; i < sources->count; i++) {
        if (sources->files[i]->converted_to || sources->files[i]->convert_error ||
            is_in_package(sources->files[i]))
            continue;
        identify_by_name(sources, sources->files[i], recipes);
        found |= sources->files[i]->is_text && !sources->files[i]->from_teacher;
    }
    for (size_t i = 0; i < sources->count; i++) {
        struct source_file *file = sources->files[i];
        if (is_in_package(file))
            continue;
        if (file->converted_to && (file->is_text = code_normalize(&file->data)))
            identify_as(sources, file, file->converted_to);
        else if (!found && !file->from_teacher && !file->convert_error)
            identify_by_content(sources, file, recipes);
    }
}

static const char *advice_for(struct source_file *file, const struct recipe_set *recipes)
{
    if (find_recipe(recipes, owns, file))
        return "is not plain text of at most 1 MiB, as a source file must be";
    char extension[16];
    snprintf(extension, sizeof extension, "%s", source_extension(file));
    text_lower(extension);
    for (size_t i = 0; i < LENGTH_OF(other_files); i++)
        if (code_has_word(other_files[i].extensions, extension))
            return other_files[i].advice;
    return NULL;
}

bool identify_refuse(const struct source_set *sources, const struct recipe_set *recipes,
                     struct refusal *refusal)
{
    const struct source_file *largest = NULL;
    const char *advice = NULL;
    for (size_t i = 0; i < sources->count; i++) {
        struct source_file *file = sources->files[i];
        if (file->convert_error)
            return refusal_set(refusal, VERDICT_UNSUPPORTED, "%s %s", file->name,
                               file->convert_error);
        if (!file->from_teacher && (!largest || file->data.length > largest->data.length)) {
            largest = file;
            advice = advice_for(file, recipes);
        }
    }
    if (!largest)
        return refusal_set(refusal, VERDICT_UNSUPPORTED, "the submission holds no source files");
    if (advice)
        return refusal_set(refusal, VERDICT_UNSUPPORTED, "%s %s", largest->name, advice);
    struct buffer names = {0};
    for (size_t i = 0; i < recipes->count; i++)
        buffer_printf(&names, "%s%s", names.length ? ", " : "", recipes->recipes[i].name);
    refusal_set(refusal, VERDICT_UNSUPPORTED, "%s is in none of this judge's languages: %s",
                largest->name, buffer_string(&names));
    buffer_deinit(&names);
    return false;
}
