#include "puzzle/report.h"

#include <stdarg.h>
#include <string.h>

#include "base/text.h"

bool report_has_reason(const struct report *report, const char *reason)
{
    return report->reason && strcmp(report->reason, reason) == 0;
}

bool report_is_about_format(const struct report *report)
{
    return report_has_reason(report, "wrong-total") || report_has_reason(report, "wrong-format") ||
           report_has_reason(report, "missing-case") || report_has_reason(report, "extra-case");
}

void report_add_note(struct report *report, const char *format, ...)
{
    if (report->note_count == REPORT_MAX_NOTES)
        return;
    va_list arguments;
    va_start(arguments, format);
    text_vformat(report->notes[report->note_count++], REPORT_TEXT_SIZE, format, arguments);
    va_end(arguments);
}

void report_add_doubt(struct report *report, enum review_code code, const char *format, ...)
{
    char sentence[REPORT_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    text_vformat(sentence, REPORT_TEXT_SIZE, format, arguments);
    va_end(arguments);
    report_add_note(report, "%s", sentence);
    review_add(&report->review, code, "%s", sentence);
}

void report_overrule(struct report *report, enum verdict verdict, const char *reason,
                     const char *format, ...)
{
    report->verdict = verdict;
    report->reason = reason;
    report->rule = 0;
    report->at_move = report->at_line = 0;
    va_list arguments;
    va_start(arguments, format);
    text_vformat(report->message, REPORT_TEXT_SIZE, format, arguments);
    va_end(arguments);
}
