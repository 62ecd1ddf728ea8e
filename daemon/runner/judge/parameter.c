#include "judge/parameter.h"

#include <stdlib.h>

#include "base/memory.h"
#include "languages/regexp.h"
#include "program/code.h"

static const char *const role_words[] = {
    [ARGUMENT_DISKS] =
        "n num number disk disks disc discs discos ring rings plates height size level "
        "levels amount",
    [ARGUMENT_SOURCE] =
        "from frm fr fro source src sour start starting begin beg origin orig ori init "
        "initial origen origem inicio depart quelle von",
    [ARGUMENT_TARGET] = "to target tgt tar destination dest des dst end ending goal final finish "
                        "destino arrivee ziel nach",
    [ARGUMENT_SPARE] =
        "spare aux auxiliary auxillary auxilary auxiliar via temp tmp temporary helper "
        "help buffer buf inter intermediate other using with extra by through work free "
        "transit hilf",
    [ARGUMENT_STEP] = "k kth m t i idx index nth move moves step steps turn",
    [ARGUMENT_LIST] = "moves steps result results res ret out output log ans answer path acc sb "
                      "solution history",
    [ARGUMENT_NUMBER] = "count counter cnt step total depth indent",
};

bool parameter_is_named(const struct parameter *parameter, enum argument_role role)
{
    return code_name_has(parameter->name, role_words[role]);
}

enum argument_role parameter_named_peg(const struct parameter *parameter)
{
    enum argument_role found = ARGUMENT_DEFAULT;
    int count = 0;
    for (enum argument_role role = ARGUMENT_SOURCE; role <= ARGUMENT_SPARE; role++) {
        if (parameter_is_named(parameter, role)) {
            found = role;
            count++;
        }
    }
    return count == 1 ? found : ARGUMENT_DEFAULT;
}

enum parameter_type parameter_type_of(const struct outline *outline,
                                      const struct parameter *parameter)
{
    const struct recipe *recipe = outline->build.program.recipe;
    if (!parameter->type[0])
        return TYPE_UNKNOWN;
    if (recipe_matches(recipe, RECIPE_LIST_TYPE, parameter->type))
        return TYPE_LIST;
    if (recipe_matches(recipe, RECIPE_TEXT_TYPE, parameter->type))
        return TYPE_TEXT;
    return recipe_matches(recipe, RECIPE_NUMBER_TYPE, parameter->type) ? TYPE_NUMBER : TYPE_OBJECT;
}

bool parameter_is_followed_by(const struct function *function, const struct parameter *parameter,
                              const char *pattern)
{
    char *expression = memory_printf("(^|[^[:alnum:]_])%s\\s*(%s)", parameter->name, pattern);
    bool found = regexp_find(expression, function->body) >= 0;
    free(expression);
    return found;
}
