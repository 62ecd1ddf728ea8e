#include "views/text/gradebook_text.h"

#include <limits.h>
#include <stdio.h>

#include "base/text.h"
#include "wire/value.h"

static void print_names(const char *heading, const json_t *names)
{
    size_t i;
    const json_t *name;
    char clean[512];
    if (json_array_size(names) > 0)
        puts(heading);
    json_array_foreach (names, i, name)
        printf("  %s\n", text_format(clean, sizeof clean, "%s", json_string_value(name)));
}

void gradebook_text_print_filling(const json_t *filling, const char *path)
{
    char line[PATH_MAX];
    json_int_t filled = value_integer(filling, "filled");
    puts(text_format(line, sizeof line, "Wrote %lld score%s into the column '%s' of %s.", filled,
                     text_plural((uint64_t)filled), value_text(filling, "column"), path));
    print_names("Missing (in the gradebook, but without a score here):",
                json_object_get(filling, "missing"));
    print_names("Unmatched (with a score here, but not found in the gradebook):",
                json_object_get(filling, "unmatched"));
    print_names("Warnings:", json_object_get(filling, "warnings"));
}
