#include "base/setting.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"

bool setting_flag(const char *name, const char *text, bool *flag, struct error *error)
{
    static const char *const words[] = {"no", "yes", "false", "true", "off", "on", "0", "1"};
    *flag = true;
    for (size_t i = 0; i < LENGTH_OF(words); i++) {
        if (strcasecmp(text, words[i]) == 0) {
            *flag = i % 2;
            return true;
        }
    }
    return !text[0] || error_set(error, ERROR_USAGE, "%s must be yes or no, not '%s'", name, text);
}

bool setting_choice(const char *name, const char *text, const char *const *choices, int *choice,
                    struct error *error)
{
    SCOPED(buffer) listed = {0};
    for (int i = 0; choices[i]; i++) {
        *choice = i;
        if (strcasecmp(text, choices[i]) == 0)
            return true;
    }
    for (int i = 0; choices[i]; i++)
        buffer_printf(&listed, "%s%s", !i ? "" : choices[i + 1] ? ", " : " or ", choices[i]);
    return error_set(error, ERROR_USAGE, "%s must be %s, not '%.60s'", name, buffer_string(&listed),
                     text);
}

bool setting_integer(const char *name, const char *text, uint64_t least, uint64_t most,
                     uint64_t *integer, struct error *error)
{
    return (text_to_number(text, most, integer) && *integer >= least) ||
           error_set(error, ERROR_USAGE, "%s takes a whole number from %ju to %ju, not '%s'", name,
                     (uintmax_t)least, (uintmax_t)most, text);
}

bool setting_amount(const char *name, const char *text, const char *unit, double least, double most,
                    double *amount, struct error *error)
{
    char *end;
    *amount = strtod(text, &end);
    bool plain = end > text && end <= text + strspn(text, "0123456789.");
    end += strspn(end, " ");
    if (plain && (!*end || strcasecmp(end, unit) == 0) && *amount >= least && *amount <= most)
        return true;
    return error_set(error, ERROR_USAGE, "%s takes a number from %.10g to %.10g%s%s, not '%s'",
                     name, least, most, unit[0] ? " " : "", unit, text);
}

static bool store_amount(const struct option_spec *option, const char *text, uint64_t *field,
                         struct error *error)
{
    enum { MIB = 1 << 20, MOST_SECONDS = 3600, MOST_MIB = 1 << 20 };
    bool is_time = option->kind == OPTION_SECONDS;
    double amount;
    if (!setting_amount(option->name, text, is_time ? "s" : "MiB", 0.01,
                        is_time ? MOST_SECONDS : MOST_MIB, &amount, error))
        return false;
    *field = (uint64_t)(amount * (is_time ? 1000 : MIB));
    return true;
}

bool setting_store(const struct option_spec *option, const char *text, void *fields,
                   struct error *error)
{
    void *field = (char *)fields + option->offset;
    if (!text)
        return true;
    if (option->kind == OPTION_FLAG)
        return setting_flag(option->name, text, field, error);
    if (option->kind == OPTION_SECONDS || option->kind == OPTION_MEBIBYTES)
        return store_amount(option, text, field, error);
    assert(option->kind == OPTION_TEXT);
    *(const char **)field = text;
    return true;
}
