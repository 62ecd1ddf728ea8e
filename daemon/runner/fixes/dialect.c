#include "fixes/dialect.h"

#include "base/memory.h"
#include "program/code.h"

static const struct dialect dialects[] = {
    {.languages = "c",
     .base_case = "if ($1 == 0) $2",
     .swap = "if ($1 % 2 == 0) { int swapped = $2; $2 = $3; $3 = swapped; }",
     .collect = {"$1 += $2"}},
    {.languages = "cpp",
     .base_case = "if ($1 == 0) $2",
     .swap = "if ($1 % 2 == 0) { auto swapped = $2; $2 = $3; $3 = swapped; }",
     .collect = {"$1 += $2", "for (auto step : $2) $1.push_back(step)"},
     .empty = "{}",
     .joiner = "<<"},
    {.languages = "python",
     .is_indented = true,
     .base_case = "if $1 == 0:\n\t$2",
     .swap = "if $1 % 2 == 0:\n\t$2, $3 = $3, $2",
     .collect = {"$1 += $2"},
     .delegate = "yield from $2",
     .empty = "[]",
     .string_prefix = "f"},
    {.languages = "java",
     .base_case = "if ($1 == 0) $2",
     .swap = "if ($1 % 2 == 0) { var swapped = $2; $2 = $3; $3 = swapped; }",
     .collect = {"$1.addAll($2)", "$1 += $2"},
     .empty = "new ArrayList<>()",
     .joiner = "+"},
    {.languages = "javascript",
     .base_case = "if ($1 <= 0) $2",
     .swap = "if ($1 % 2 === 0) [$2, $3] = [$3, $2];",
     .collect = {"$1.push(...$2)", "$1 += $2"},
     .delegate = "yield* $2",
     .empty = "[]",
     .joiner = "+"},
    {.languages = "go",
     .base_case = "if $1 == 0 {\n\t$2\n}",
     .swap = "if $1%2 == 0 {\n\t$2, $3 = $3, $2\n}",
     .collect = {"$1 = append($1, $2...)", "$1 += $2"},
     .empty = "nil",
     .joiner = "+"},
    {.languages = "rust",
     .base_case = "if $1 == 0 {\n\t$2\n}",
     .swap = "let ($2, $3) = if $1 % 2 == 0 { ($3, $2) } else { ($2, $3) };",
     .collect = {"$1.extend($2)", "$1 += $2"},
     .empty = "Vec::new()"},
};

const struct dialect *dialect_find(const char *language)
{
    for (size_t i = 0; i < LENGTH_OF(dialects); i++)
        if (code_has_word(dialects[i].languages, language))
            return &dialects[i];
    return &dialects[0];
}
