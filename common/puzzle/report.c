#include "puzzle/report.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

__attribute__((format(printf, 2, 0))) static void
write_sentence(char out[REPORT_TEXT_SIZE], const char *format, va_list arguments)
{
    char raw[2 * REPORT_TEXT_SIZE];
    vsnprintf(raw, sizeof raw, format, arguments);
    text_clean(out, REPORT_TEXT_SIZE, raw, strlen(raw));
}

bool report_has_reason(const struct report *report, const char *reason)
{
    return report->reason && strcmp(report->reason, reason) == 0;
}

bool report_faults_printing(const struct report *report)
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
    write_sentence(report->notes[report->note_count++], format, arguments);
    va_end(arguments);
}

void report_add_doubt(struct report *report, enum review_code code, const char *format, ...)
{
    char sentence[REPORT_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    write_sentence(sentence, format, arguments);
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
    write_sentence(report->message, format, arguments);
    va_end(arguments);
}
