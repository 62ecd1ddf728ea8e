#pragma once

#include <stddef.h>
#include <string.h>

/*
 * A file that embed.py built into the program. A table of them ends with a NULL name, and its user
 * declares it: `extern const struct embedded_file SYMBOL[];`.
 */
struct embedded_file {
    const char *name;
    const char *bytes; /* followed by a NUL, which `length` does not count */
    size_t length;
};

/* NULL if the table has no such file. */
static inline const struct embedded_file *embedded_find(const struct embedded_file *table,
                                                        const char *name)
{
    while (table->name && strcmp(table->name, name) != 0)
        table++;
    return table->name ? table : NULL;
}
