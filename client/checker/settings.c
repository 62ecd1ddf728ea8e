#include "checker/settings.h"

#include <string.h>

#include "base/memory.h"

const char **settings_field(struct settings *settings, const char *name, bool *is_flag)
{
    const struct {
        const char *name;
        const char **field;
        bool is_flag;
    } fields[] = {
        {"labels", &settings->labels, false},     {"notation", &settings->notation, false},
        {"encoding", &settings->encoding, false}, {"strict", &settings->strict, true},
        {"input", &settings->input, false},       {"any-length", &settings->any_length, true},
        {"last", &settings->last, true},          {"total", &settings->total, false},
        {"exact", &settings->exact, true},
    };
    for (size_t i = 0; i < LENGTH_OF(fields); i++) {
        *is_flag = fields[i].is_flag;
        if (strcmp(fields[i].name, name) == 0)
            return fields[i].field;
    }
    /* The size comes from the test's input. */
    const struct option_spec *option = puzzle_options_find(name);
    *is_flag = false;
    return option && option != puzzle_options ? &settings->puzzle[option - puzzle_options] : NULL;
}
