#include "fixes/dialect.h"

#include <string.h>

#include "base/memory.h"

static const struct dialect dialects[] = {
    {.language = "c",
     .base_case = "if ($1 == 0) $2",
     .swap = "if ($1 % 2 == 0) { int swapped = $2; $2 = $3; $3 = swapped; }",
     .collect = {"$1 += $2"}},
    {.language = "cpp",
     .base_case = "if ($1 == 0) $2",
     .swap = "if ($1 % 2 == 0) { auto swapped = $2; $2 = $3; $3 = swapped; }",
     .collect = {"$1 += $2", "for (auto step : $2) $1.push_back(step)"},
     .empty = "{}",
     .joiner = "<<"},
    {.language = "python",
     .is_indented = true,
     .base_case = "if $1 == 0:\n\t$2",
     .swap = "if $1 % 2 == 0:\n\t$2, $3 = $3, $2",
     .collect = {"$1 += $2"},
     .delegate = "yield from $2",
     .empty = "[]",
     .string_prefix = "f"},
    {.language = "java",
     .base_case = "if ($1 == 0) $2",
     .swap = "if ($1 % 2 == 0) { var swapped = $2; $2 = $3; $3 = swapped; }",
     .collect = {"$1.addAll($2)", "$1 += $2"},
     .empty = "new ArrayList<>()",
     .joiner = "+"},
    {.language = "javascript",
     .base_case = "if ($1 <= 0) $2",
     .swap = "if ($1 % 2 === 0) [$2, $3] = [$3, $2];",
     .collect = {"$1.push(...$2)", "$1 += $2"},
     .delegate = "yield* $2",
     .empty = "[]",
     .joiner = "+"},
    {.language = "go",
     .base_case = "if $1 == 0 {\n\t$2\n}",
     .swap = "if $1%2 == 0 {\n\t$2, $3 = $3, $2\n}",
     .collect = {"$1 = append($1, $2...)", "$1 += $2"},
     .empty = "nil",
     .joiner = "+"},
    {.language = "rust",
     .base_case = "if $1 == 0 {\n\t$2\n}",
     .swap = "let ($2, $3) = if $1 % 2 == 0 { ($3, $2) } else { ($2, $3) };",
     .collect = {"$1.extend($2)", "$1 += $2"},
     .empty = "Vec::new()"},
};

const struct dialect *dialect_find(const char *language)
{
    for (size_t i = 0; i < LENGTH_OF(dialects); i++)
        if (strcmp(dialects[i].language, language) == 0)
            return &dialects[i];
    return &dialects[0];
}
