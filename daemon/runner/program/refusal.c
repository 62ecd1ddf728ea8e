#include "program/refusal.h"

#include <stdarg.h>
#include <string.h>

#include "base/text.h"

bool refusal_set(struct refusal *refusal, enum verdict verdict, const char *format, ...)
{
    char message[REPORT_TEXT_SIZE]; /* an argument may be the old message */
    va_list arguments;
    va_start(arguments, format);
    text_vformat(message, sizeof message, format, arguments);
    va_end(arguments);
    *refusal = (struct refusal){.verdict = verdict};
    memcpy(refusal->message, message, sizeof message);
    return false;
}

bool refusal_no_main(struct refusal *refusal)
{
    *refusal = (struct refusal){.verdict = VERDICT_COMPILE_ERROR, .mistake = MISTAKE_NO_MAIN};
    mistake_describe(refusal->mistake, NULL, refusal->message);
    return false;
}

bool refusal_not_called(struct refusal *refusal, const char *function, const char *reason)
{
    return refusal_set(refusal, VERDICT_UNSUPPORTED,
                       "the judge could not call %s, so it cannot tell whether that is right: %.*s",
                       function, (int)strcspn(reason, "\n"), reason);
}
