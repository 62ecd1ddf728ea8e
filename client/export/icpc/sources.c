#include "export/icpc/sources.h"

#include <stdlib.h>

#include "base/memory.h"
#include "system/embedded.h"

#define INCLUDE "#include \""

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

/* False if it was already there. */
static bool add_file(struct package *package, const char *folder, const struct embedded_file *file)
{
    char *path = path_of(folder, file);
    bool is_new = !json_object_get(package->files, path);
    struct buffer text = {0};
    buffer_printf(&text, "%s%s", path[strlen(path) - 1] == 'c' ? macros : "", file->bytes);
    for (char *at = buffer_string(&text); (at = strstr(at, INCLUDE));) {
        at += strlen(INCLUDE);
        flatten(at, strcspn(at, "\""));
    }
    package_add_text(package, path, &text);
    free(path);
    return is_new;
}

void sources_add_checker(struct package *package, const char *folder)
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

void sources_add_model(struct package *package, const char *folder)
{
    for (const struct embedded_file *file = sources_of_model; file->name; file++)
        add_with_needs(package, folder, file);
}
