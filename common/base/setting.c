#include "base/setting.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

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
    return !text[0] || error_set(error, ERROR_USAGE, "%s is yes or no, not '%s'", name, text);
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
