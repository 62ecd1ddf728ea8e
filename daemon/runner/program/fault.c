#include "program/fault.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

bool fault_set(struct program_fault *fault, enum verdict verdict, const char *format, ...)
{
    char message[2 * REPORT_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    *fault = (struct program_fault){.verdict = verdict};
    text_clean(fault->message, sizeof fault->message, message, strlen(message));
    return false;
}

bool fault_no_main(struct program_fault *fault)
{
    fault_set(fault, VERDICT_COMPILE_ERROR,
              "there is no main function; if the exercise asks for none, add a driver with --with");
    fault->diagnosis_code = "no-main";
    return false;
}
