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

static void print_changes(const json_t *changes)
{
    size_t i;
    const json_t *change;
    if (json_array_size(changes) > 0)
        puts("Changed (the cell held another score):");
    json_array_foreach (changes, i, change)
        printf("  %s: %s -> %s\n", value_text(change, "name"), value_text(change, "old"),
               value_text(change, "new"));
}

static void print_review(const json_t *review)
{
    size_t i;
    const json_t *entry;
    if (json_array_size(review) > 0)
        puts("To review:");
    json_array_foreach (review, i, entry)
        printf("  %s: %s. %s\n", value_text(entry, "name"), value_text(entry, "code"),
               value_text(entry, "message"));
}

static void print_comments(const json_t *comments)
{
    json_int_t filled = value_integer(comments, "filled");
    printf("Wrote %lld comment%s.\n", filled, text_plural((uint64_t)filled));
    print_names("These have a comment from a person, which was kept:",
                json_object_get(comments, "kept"));
}

void gradebook_text_print_filling(const json_t *filling, const char *path)
{
    char line[PATH_MAX];
    json_int_t filled = value_integer(filling, "filled");
    puts(text_format(line, sizeof line, "Wrote %lld score%s into the column '%s' of %s.", filled,
                     text_plural((uint64_t)filled), value_text(filling, "column"), path));
    if (value_has(filling, "comments"))
        print_comments(json_object_get(filling, "comments"));
    print_changes(json_object_get(filling, "changed"));
    print_review(json_object_get(filling, "review"));
    print_names("Missing (in the gradebook, but without a score here):",
                json_object_get(filling, "missing"));
    print_names("Unmatched (with work here, but not found in the gradebook):",
                json_object_get(filling, "unmatched"));
    print_names("Warnings:", json_object_get(filling, "warnings"));
}
