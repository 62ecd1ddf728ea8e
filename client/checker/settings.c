#include "checker/settings.h"

#include <stddef.h>
#include <string.h>

#include "base/memory.h"

/* What an output is held to, as bits. */
enum { MOVES = 1, EXPECT = 2, COMPARE = 4 };

#define AT(field) offsetof(struct settings, field)

static const struct field {
    const char *name;
    size_t offset;
    bool is_flag;
    unsigned serves;
    const char *refusal; /* why it serves none */
} fields[] = {
    {"labels", AT(labels), .serves = MOVES | EXPECT},
    {"input", AT(input), .serves = MOVES | EXPECT},
    {"notation", AT(notation), .serves = MOVES},
    {"encoding", AT(encoding), .serves = MOVES},
    {"total", AT(total), .serves = MOVES},
    {"strict", AT(strict), .is_flag = true, .serves = MOVES},
    {"last", AT(last), .is_flag = true, .serves = MOVES},
    {"any-length", AT(any_length), .is_flag = true, .serves = MOVES},
    {"exact", AT(exact), .is_flag = true, .serves = MOVES | EXPECT | COMPARE},
    {"expect", AT(expect), .serves = EXPECT},
    {"compare", AT(compare), .is_flag = true, .serves = COMPARE},
    {"step", AT(step),
     .refusal = "it reads the step from the test's input, after the size or at {step} in --input"},
    {"cases", AT(cases),
     .refusal = "it cannot tell where each case's answer ends; put all the answers in the jury's "
                "file, and use --compare"},
    {"expect-from", AT(expect_from),
     .refusal = "it runs no program; put your program's output in the jury's file, and use "
                "--compare"},
};

const char **settings_field(struct settings *settings, const char *name, bool *is_flag)
{
    for (size_t i = 0; i < LENGTH_OF(fields); i++) {
        *is_flag = fields[i].is_flag;
        if (strcmp(fields[i].name, name) == 0)
            return (const char **)((char *)settings + fields[i].offset);
    }
    /* The size comes from the test's input. */
    const struct option_spec *option = puzzle_options_find(name);
    *is_flag = false;
    return option && option != puzzle_options ? &settings->puzzle[option - puzzle_options] : NULL;
}

static bool refuse_pair(const struct settings *settings, const char *name, struct error *error)
{
    return error_set(error, ERROR_USAGE, "--%s cannot be used with %s", name,
                     settings->compare ? "--compare, which looks only at the jury's answer"
                                       : "--expect, which asks for a value and not for moves");
}

bool settings_check(const struct settings *settings, struct error *error)
{
    unsigned asked = settings->compare ? COMPARE : settings->expect ? EXPECT : MOVES;
    for (const struct field *field = fields; field < fields + LENGTH_OF(fields); field++) {
        if (field->serves & asked ||
            !*(const char *const *)((const char *)settings + field->offset))
            continue;
        return field->refusal ? error_set(error, ERROR_USAGE, "a checker cannot take --%s: %s",
                                          field->name, field->refusal)
                              : refuse_pair(settings, field->name, error);
    }
    for (size_t i = 0; i < PUZZLE_OPTION_COUNT; i++)
        if (settings->compare && settings->puzzle[i])
            return refuse_pair(settings, puzzle_options[i].name, error);
    return true;
}
