#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

bool error_set(struct error *error, const char *code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vformat(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    text_clean(error->code, sizeof error->code, code, strlen(code));
    return false;
}

bool error_from_errno(struct error *error, const char *format, ...)
{
    const char *cause = strerror(errno);
    char context[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
    return error_set(error, "system", "%s: %s", context, cause);
}

bool error_prefix(struct error *error, const char *format, ...)
{
    struct error inner = *error;
    char context[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
    return error_set(error, inner.code, "%s: %s", context, inner.message);
}

bool error_is(const struct error *error, const char *code)
{
    return strcmp(error->code, code) == 0;
}
